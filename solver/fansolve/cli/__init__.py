"""The `fansolve` command. Each sub-command is a module in `commands`, imported only when it is run."""

from fansolve.cli.program import main as main
