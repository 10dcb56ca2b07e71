"""The census: every concealed winning hand, counted by form, fan and total."""
