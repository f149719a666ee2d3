"""Jounce beside its peers, in one run. Start with `python -m benchmarks --help`."""
