"""The progress bar of every long job."""

import sys
from typing import Any

from tqdm import tqdm


def progress_bar(progress: bool | None, **style: object) -> Any:
    """A `tqdm` that leaves no trace. With None it shows only on a terminal or in a notebook."""
    shown = (sys.stderr.isatty() or "ipykernel" in sys.modules) if progress is None else progress
    return tqdm(leave=False, disable=not shown, **style)
