"""Many hands at once: tables in memory, and the files that hold them."""
