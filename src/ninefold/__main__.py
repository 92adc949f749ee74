"""`python -m ninefold` is the `ninefold` command, for when that is not on the path."""

from ninefold.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
