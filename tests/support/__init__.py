"""Independent references and generators that several tests and the benchmarks share."""
