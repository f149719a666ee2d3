"""Scenes from drawings, in which the names of objects and layers give them their roles."""
