"""The constraint models. Each imports its solver only when it is run."""
