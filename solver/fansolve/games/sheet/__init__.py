"""The score sheet of a whole game."""
