"""Particles: their kinds, their sources and the system that steps them."""
