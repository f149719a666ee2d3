"""Seeded random machines, and checks of what must hold for all of them. See `python -m machines --help`."""
