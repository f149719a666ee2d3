"""The `jounce` command."""
