"""A player's and a referee's questions: which tiles win, for how much, why not, and how far off."""
