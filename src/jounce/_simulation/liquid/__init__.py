"""Liquids, their taps, and the drops that artwork turns into."""
