"""Fuzzing of the parsers, and a soak test. See `python -m fuzz --help` and `python -m fuzz.soak --help`."""
