"""Asking the solver for hands."""
