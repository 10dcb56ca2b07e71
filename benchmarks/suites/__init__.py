"""One module for each feature, with `measure(bench)` yielding its rows."""
