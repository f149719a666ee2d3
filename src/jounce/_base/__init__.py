"""Vectors, colours, errors and argument checks."""
