"""The formats that hold shapes and keyframes."""
