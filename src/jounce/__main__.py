"""`python -m jounce` is the `jounce` command."""

from jounce._cli.main import main

if __name__ == "__main__":
    main()
