"""Hand-made motion: tweens and following."""
