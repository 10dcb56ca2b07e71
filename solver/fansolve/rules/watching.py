"""Notices when a rule file, or one that it extends, has been edited."""

import os
from time import monotonic

from fansolve.rules.files import Source, load, read, stamp_of
from fansolve_models.errors import RulesError

# Two edits within one tick of a file system's clock can leave the same stamp. A tick is at most
# 16 ms where stamps have fractions of a second, and 2 s where they have none.
_FINE_TICK = 0.05
_COARSE_TICK = 2.1


class WatchedFile:
    """The rules in a file. Their text is compared until a tick has passed, and after that only stamps."""

    def __init__(self, path: str) -> None:
        self.sources: list[Source] = []
        self.rules = load(path, self.sources)
        coarse = any(source.stamp[0] % 10**9 == 0 for source in self.sources)
        # By our own clock, because a file server's may be set differently.
        self.settles_at = monotonic() + (_COARSE_TICK if coarse else _FINE_TICK)
        self.settled = False

    def is_current(self) -> bool:
        try:
            if self.settled:
                for path, stamp, _ in self.sources:  # noqa: SIM110 (a generator would cost more than the stat)
                    if stamp_of(os.stat(path)) != stamp:
                        return False
                return True
            now = monotonic()
            unchanged = all(read(source.path) == source for source in self.sources)
        except (OSError, RulesError):
            return False
        self.settled = unchanged and now > self.settles_at
        return unchanged
