"""The formats of table files, and the names that stand for them."""

from pathlib import Path
from typing import NamedTuple

from fansolve_models.errors import HandError
from fansolve_models.language import _

STANDARD_STREAM = "-"
WRITTEN = ("csv", "tsv", "jsonl", "json", "parquet", "xlsx")
READ = (*WRITTEN, "lines")

_BY_SUFFIX = {f".{name}": name for name in WRITTEN} | {".tab": "tsv", ".ndjson": "jsonl", ".pq": "parquet"}
# CSV under one of these names would fail in the next program that opens it.
_OTHERS = ".xls .xlsm .ods .numbers .feather .arrow .pkl .zip .bz2 .xz .zst .toml"


class Dialect(NamedTuple):
    """How a CSV file is written. `start` goes before the header: a byte-order mark, or title rows."""

    separator: str = ","
    newline: str = "\n"
    encoding: str = "UTF-8"
    start: str = ""
    replaces_input: bool = False


def is_gzip(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


def format_of(path: str | Path) -> str | None:
    """The format that a file's name states, if it states one."""
    suffix = Path(Path(path).stem if is_gzip(path) else path).suffix.lower()
    if suffix in _OTHERS.split():
        refusal = _("{path}: {suffix} files are neither read nor written; use CSV or .xlsx")
        raise HandError(refusal.format(path=path, suffix=suffix))
    return _BY_SUFFIX.get(suffix)
