"""The library of Western special hands, which is read only when a rule file names a key that it may hold."""

import os
import tomllib
from functools import cache

from fansolve.rules.names import FOLDER, LIBRARY
from fansolve.rules.tables import Table


@cache
def library() -> Table:
    """Each hand's table, written as in a rule file, by its key."""
    path = os.path.join(FOLDER, f"{LIBRARY}.toml")
    with open(path, "rb") as file:
        return Table(tomllib.load(file), path).table("items")
