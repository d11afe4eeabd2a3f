"""`python -m citrusy` is the `citrusy` command."""

from citrusy.cli import main

if __name__ == "__main__":
    main()
