"""Imports run one way, and every command's help is true."""

import ast
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import fansolve as fs
from fansolve.cli.program import COMMANDS

ROOT = Path(__file__).parents[1]
# Lowest first. A package imports only from itself and from those before it, inside functions too.
LAYERS = [
    *("fansolve_models", "store", "rules", "reports", "pictures", "kernel", "version", "notation", "scoring"),
    *("questions", "sheets", "search", "counting", "tables", "logs", "compat", "survey", "cli", "__main__"),
    "__init__",
]
MODULES = sorted([*ROOT.glob("solver/**/*.py"), *ROOT.glob("models/**/*.py")])


def layer_of(module):
    package, _, rest = module.partition(".")
    return package if package == "fansolve_models" else rest.partition(".")[0] or "__init__"


def imports(node):
    """What is imported when the code runs, so not what only the type checker reads."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def test_imports_run_one_way():
    upward = []
    for path in MODULES:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts[1:])
        allowed = LAYERS[: LAYERS.index(layer_of(module)) + 1]
        ours = [name for name in imports(ast.parse(path.read_text("utf-8"))) if name.startswith("fansolve")]
        upward += [(module, name) for name in ours if layer_of(name) not in allowed]
    assert upward == []


def test_every_public_name_can_be_imported():
    assert [name for name in dir(fs) if getattr(fs, name, None) is None] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_each_help_run(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hands.csv").write_text("hand,by,seat\n[CCC] 12356789p WW 7p,self,S\n")
    Path("games.txt").write_text(fs.sample_log(3))
    code, help_text, _ = cli(command, "--help")
    examples = import_module(f"fansolve.cli.commands.{command}").EXAMPLES
    assert code == 0
    assert examples
    for example in examples:
        assert example in help_text
        program, *arguments = shlex.split(example)
        code, _, errors = cli(*arguments)
        assert (program, code) == ("fansolve", 0), errors
