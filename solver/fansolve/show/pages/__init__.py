"""Results as whole pages that need no other file."""
