import json

import pytest

from fansolve.tables import asking, sources


@pytest.fixture
def batch(cli, tmp_path, monkeypatch):
    """Runs the command on a file with this content, and gives its code, rows and error output.

    That output is without the lines that say what was read.
    """
    monkeypatch.chdir(tmp_path)

    def run(content, *options, name="in.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        code, output, errors = cli("batch", name, "--json", *options)
        notes = ("fansolve: columns read", "fansolve: left out")
        errors = "".join(line for line in errors.splitlines(True) if not line.startswith(notes))
        return code, [json.loads(line) for line in output.split("\n") if line], errors

    return run


@pytest.fixture(params=[1, 1 << 22], ids=["small batches", "whole"])
def any_batch_size(request, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK", request.param)
    monkeypatch.setattr(sources, "MOST_TITLE_LINES", 2)
    monkeypatch.setattr(asking, "_GROWTH", min(request.param, 32))
