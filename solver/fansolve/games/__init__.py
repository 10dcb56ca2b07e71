"""Whole games: the state of a table, records, replay, review, self-play and the score sheet."""
