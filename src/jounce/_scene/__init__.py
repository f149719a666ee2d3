"""The simulation: scenes, bodies, joints, particles, tweens and events."""
