"""The formats of table files, and the names that stand for them."""

from pathlib import Path

from fansolve_models.errors import HandError

STANDARD_STREAM = "-"
WRITTEN = ("csv", "tsv", "jsonl", "parquet")
READ = (*WRITTEN, "lines")

_BY_SUFFIX = {
    **{f".{name}": name for name in WRITTEN},
    **{".tab": "tsv", ".ndjson": "jsonl", ".json": "jsonl", ".pq": "parquet"},
}
_WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")


def is_gzip(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".gz"


def format_of(path: str | Path) -> str | None:
    """The format that a file's name states, if it states one."""
    suffix = Path(Path(path).stem if is_gzip(path) else path).suffix.lower()
    if suffix in _WORKBOOKS:
        raise HandError(f"{path}: {suffix} workbooks are neither read nor written; use CSV")
    return _BY_SUFFIX.get(suffix)
