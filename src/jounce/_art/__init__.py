"""Art, and a reader for each of its sources."""
