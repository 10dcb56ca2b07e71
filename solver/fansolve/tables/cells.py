"""From a cell, as people and programs fill it, to the argument that it means.

A value that means nothing is left as it is, so that the call it is passed to says what is wrong.
"""

import re
from decimal import Decimal
from unicodedata import normalize

from fansolve_models.situation import FLAGS
from fansolve_models.tiles import KINDS, NAMES

_EMPTY = ("", "-", "na", "n/a", "<na>", "nan", "none", "null")
TRUTH = dict.fromkeys(("true", "t", "yes", "y", "x", "on", "是", "1"), True)
TRUTH |= dict.fromkeys(("false", "f", "no", "n", "off", "否", "0"), False)
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})(?:[.,]0*)?(?:[eE][+-]?0+)?")
_NUMBER_LIST = re.compile(r"[\[(]?(?:\s*\d(?:[\s,;]|(?=[\])])|$))*\s*[\])]?", re.ASCII)


def cleaned(name: str, cell: object, numbered: bool = False) -> object:
    """None stands for an empty cell. With `numbered`, tiles and winds may be given by number."""
    value = _plain(cell)
    if isinstance(value, str) and name not in ("winning", "offered", "seen", "rules"):
        value = normalize("NFKC", value)  # a Chinese keyboard types wide letters and digits
        if whole := _WHOLE_NUMBER.fullmatch(value):
            value = int(whole[1])
        elif name in ("flowers", "seasons") and _NUMBER_LIST.fullmatch(value):
            value = tuple(map(int, re.findall(r"\d", value)))
    if name in (*FLAGS, "claims", "rivals", "replacement") and isinstance(value, str | int):
        value = TRUTH.get(str(value).lower(), value)
    if isinstance(value, int):
        if numbered and name in ("offered", "offered_by") and value < 0:
            return None
        if name == "replacement" and not value:
            return "none"
        if name == "seasons":
            return (value,) if value else ()
        if numbered and name in ("winning", "offered") and 0 <= value < KINDS:
            return NAMES[value]
        if not numbered and name in ("seat", "prevailing", "offered_by"):
            return str(value)  # to be refused: a club may count East as 1, where a program counts it as 0
    return value


def _plain(cell: object) -> object:
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    if isinstance(cell, str):
        return None if cell.strip().lower() in _EMPTY else cell.strip()
    if isinstance(cell, float | Decimal):
        # A column of whole numbers turns into floats as soon as it has a gap.
        return None if cell != cell else int(cell) if float(cell).is_integer() else cell
    return tuple(map(_plain, cell)) if isinstance(cell, list | tuple) else cell
