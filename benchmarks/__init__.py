"""Timings, as ratios from one run. `python -m benchmarks --help` says how to run them."""

import sys
from pathlib import Path

# The suites share the tests' adapter for the peer.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
