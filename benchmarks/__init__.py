"""Measures Schiri beside its peers: `python -m benchmarks`. It needs Linux and two cores."""
