"""Every public name is there, and every command's help is true."""

import ast
import shlex
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import fansolve as fs
from fansolve.cli.program import COMMANDS

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def sources():
    paths = [*ROOT.glob("solver/fansolve/**/*.py"), *ROOT.glob("models/fansolve_models/**/*.py")]
    assert paths
    return {path: ast.parse(path.read_text("utf-8")).body for path in paths}


def test_no_two_classes_share_a_name(sources):
    names = Counter(node.name for body in sources.values() for node in body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_importing_the_survey_solves_and_writes_nothing(monkeypatch):
    monkeypatch.setattr("fansolve.questions.survey.writing.encode_splits", lambda: pytest.fail("it ran"))
    assert not hasattr(import_module("fansolve.survey"), "parts")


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
