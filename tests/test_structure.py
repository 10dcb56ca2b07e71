"""Every public name is there, and every command's help is true."""

import shlex
from importlib import import_module
from pathlib import Path

import pytest

import fansolve as fs
from fansolve.cli.program import COMMANDS


def test_every_public_name_can_be_imported():
    assert [name for name in dir(fs) if getattr(fs, name, None) is None] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_each_help_run(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hands.csv").write_text("hand,by,seat\n[CCC] 12356789p WW 7p,self,S\n")
    Path("games.txt").write_text(fs.sample_log(3))
    if command == "serve":
        Path("club.toml").write_text('version = 1\nextends = "mcr"\n')
        monkeypatch.setattr(
            "fansolve.web.server.serve", lambda host, port, rules: fs.load_rules(*rules or ["mcr"])
        )
    code, help_text, _ = cli(command, "--help")
    examples = import_module(f"fansolve.cli.commands.{command.replace('-', '_')}").EXAMPLES
    assert code == 0
    assert examples
    for example in examples:
        assert example in help_text
        program, *arguments = shlex.split(example)
        code, _, errors = cli(*arguments)
        assert (program, code) == ("fansolve", 0), errors
