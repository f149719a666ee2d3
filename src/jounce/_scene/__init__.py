"""The public front of a simulation: `Scene`, and the handles that check arguments and delegate."""
