"""Soft bodies in vector formats: paths that bend where they can, and a stretch where they cannot."""
