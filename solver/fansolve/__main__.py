"""`python -m fansolve`."""

import sys

from fansolve.cli import main

# The server's workers load this module too.
if __name__ == "__main__":
    sys.exit(main())
