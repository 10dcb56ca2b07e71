"""The whole hand as unknowns in CP-SAT. Start at `model.py`. Importing these modules imports OR-Tools."""
