"""Immutable pictures of a scene: frames and recordings."""
