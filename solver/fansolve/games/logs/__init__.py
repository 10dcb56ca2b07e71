"""Botzone's game logs: files → the events of either format → a checked replay → rows → a table."""
