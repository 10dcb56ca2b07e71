"""Self-play: how strong `advise` is, and how honest. Run `python -m benchmarks.matches --help`."""
