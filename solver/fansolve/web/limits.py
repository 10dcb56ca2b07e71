"""What one request may ask of the server. All are our own choices, and docs/serve.md states them."""

from typing import Final

from fansolve.questions.nearest.goal import WORK_LIMIT

KB: Final = 1024
BODY_BYTES: Final = 64 * KB
SHEET_BYTES: Final = 2048 * KB
LOG_BYTES: Final = 8192 * KB
BODY_SECONDS: Final = 30  # to send it
ARRIVING_BYTES: Final = 8 * LOG_BYTES  # of all the bodies that are on their way
QUICK_BYTES: Final = 16 * KB  # a sheet of about a hundred deals; a longer request is a search

CONNECTIONS: Final = 256
SEARCHES: Final = 16  # running or waiting
LONG_JOBS: Final = 4
SEARCH_SECONDS: Final = 30
LONG_JOB_SECONDS: Final = 120

# The most that an argument may be.
MOST: Final = {"count": 20, "deals": 16, "effort": 10, "time_limit": 20, "work_limit": WORK_LIMIT}
