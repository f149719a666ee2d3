"""The sound of impacts."""
