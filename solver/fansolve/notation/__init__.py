"""Reading and writing hands as text."""
