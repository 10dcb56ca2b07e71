"""Judges each decision of a log by `advise`."""
