"""Paths, outlines, tracing and convex pieces."""
