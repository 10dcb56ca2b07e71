"""Whole deals: the state of a table, replay, self-play and review."""
