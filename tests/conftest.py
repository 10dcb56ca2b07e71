import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fansolve.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture
def shared():
    """The folder of other people's cases and logs, which a clone may not have beside it."""
    if not SHARED.is_dir():
        pytest.skip("there is no shared folder")
    return SHARED


@pytest.fixture
def cases(shared):
    return lambda name: [
        json.loads(line) for line in (shared / "cases" / name).read_text("utf-8").splitlines()
    ]


@pytest.fixture
def cli(capsys):
    """Runs the command in this process, and gives its exit code, output and error output."""

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run
