"""Results as text, plain data, pictures and sheets."""
