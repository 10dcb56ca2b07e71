"""Scoring one hand: the calls, and the results that they give."""
