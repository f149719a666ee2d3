"""Lottie."""
