"""`python -m fansolve`."""

import sys

from fansolve.cli import main

sys.exit(main())
