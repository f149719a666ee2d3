"""What is under a scene: a simulation and its systems. They take checked values, and know no handle."""
