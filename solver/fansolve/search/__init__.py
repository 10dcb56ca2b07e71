"""Asking the solver for hands. Importing this package imports OR-Tools."""

from fansolve.search.items import unscorable as unscorable
