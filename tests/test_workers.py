"""Worker processes, and the drafts of files, when things end badly."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count, repeat

import pytest

import fansolve as fs
from fansolve import workers
from fansolve.saving import save_file
from fansolve.workers import results_of

posix_only = pytest.mark.skipif(os.name != "posix", reason="signals and links")
# Each task is an expression, since a worker cannot import this module.
evaluated = partial(results_of, eval)
PID = "__import__('os').getpid()"


@pytest.fixture(autouse=True)
def workers_at_once(monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 0)


def test_results_keep_their_order():
    away = 0
    with evaluated((f"{number}, {PID}" for number in count()), 2) as results:
        for wanted, (number, pid) in enumerate(results):
            assert number == wanted
            if (away := away + (pid != os.getpid())) == 50:
                break


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [("1 / 0", ZeroDivisionError, "division"), ("__import__('os')._exit(3)", ChildProcessError, "status 3")],
)
def test_what_goes_wrong_in_a_worker_is_raised(fault, error, words):
    with (
        pytest.raises(error, match=words),
        evaluated(repeat(f"{PID} == {os.getpid()} or {fault}"), 2) as results,
    ):
        all(results)


@pytest.mark.parametrize("jobs", [0, 257, True, 1.5, "2"])
def test_jobs_are_a_small_whole_number(jobs):
    with pytest.raises(fs.HandError, match="jobs must be"):
        evaluated([], jobs)


UNGUARDED_SCRIPT = """
import itertools, os
from fansolve.saving import replacing
from fansolve.workers import results_of

task = f"__import__('os').getpid() == {os.getpid()} or open('busy', 'w') and __import__('time').sleep(600)"
with replacing("out.csv"), results_of(eval, itertools.repeat(task), 2) as results:
    all(results)
"""


@posix_only
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_workers_end_with_their_parent_and_no_draft_is_left(tmp_path, ending):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    with subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, stderr=subprocess.PIPE) as parent:
        try:
            while not (tmp_path / "busy").exists() and parent.poll() is None:
                time.sleep(0.02)
            parent.send_signal(getattr(signal, ending))
            parent.communicate(timeout=60)  # the workers hold this pipe too
        finally:
            parent.kill()
    assert parent.returncode == -getattr(signal, ending)
    if ending != "SIGKILL":
        assert sorted(os.listdir(tmp_path)) == ["busy", "script.py"]


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_not_replaced_under_another_name(tmp_path, link):
    (tmp_path / "in").write_text("kept")
    link(tmp_path / "in", tmp_path / "out")
    with pytest.raises(FileExistsError, match="one of the inputs"):
        save_file(tmp_path / "out", b"new", ["mcr", tmp_path / "in"])
    assert (tmp_path / "out").read_text() == "kept"
