"""Cuts the work to its measured speed: a row may take a microsecond or a millisecond."""

from collections.abc import Iterator

import pyarrow as pa

from fansolve.tables.sources import Batch

# Our choices. Progress moves, and Ctrl-C takes effect, once a piece is done.
_PIECE_SECONDS = 0.25
_FIRST_ROWS = 32
_GROWTH = 32
# Below this many seconds a row, sending it to another process gains too little. Starting one takes a while.
_SLOW_ROW = 3e-6
_SLOW_SECONDS = 1.0


class Pace:
    def __init__(self) -> None:
        self.rows = _FIRST_ROWS
        self.slow_seconds = 0.0

    @property
    def is_slow(self) -> bool:
        """Whether other processes would repay their start."""
        return self.slow_seconds > _SLOW_SECONDS

    def note(self, rows: int, seconds: float) -> None:
        if rows >= self.rows // _GROWTH and rows:
            self.rows = max(1, int(min(_GROWTH * rows, _PIECE_SECONDS * rows / max(seconds, 1e-9))))
        if seconds > _SLOW_ROW * rows:
            self.slow_seconds += seconds

    def pieces(self, batches: Iterator[Batch]) -> Iterator[tuple[Batch, pa.Table | None]]:
        """With the last piece of each batch comes the batch's whole table."""
        for batch in batches:
            start, size = 0, batch.table.num_rows
            while True:
                stop = min(start + self.rows, size)
                rows = range(start, stop) if batch.faults else ()
                faults = {row - start: batch.faults[row] for row in rows if row in batch.faults}
                piece = Batch(batch.table[start:stop], batch.lines[start:stop], faults)
                yield piece, batch.table if stop == size else None
                if stop == size:
                    break
                start = stop
