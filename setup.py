"""Compiles the hot path with mypyc. Without a C compiler the same files run interpreted."""

import os
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

# A module is on the hot path if it uses mypyc's native integers.
sources = sorted(Path("solver").rglob("*.py"))
hot = [str(path) for path in sources if "from mypy_extensions import" in path.read_text("utf-8")]
# Libraries are absent from the build environment, and the hot path reads none of their types.
options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", "--no-site-packages"]
os.environ["MYPYPATH"] = os.pathsep.join(["solver", "models"])
extensions = mypycify(
    [*options, f"--cache-dir={os.devnull}", *hot], group_name="fansolve.kernel.compiled", debug_level="0"
)
for extension in extensions:
    extension.optional = True
    if sys.platform == "linux":
        # Otherwise GCC inlines little between the functions of a shared library.
        inlining = ["-fno-semantic-interposition", "-fno-plt", "--param=max-inline-insns-auto=100"]
        inlining += ["--param=inline-unit-growth=70"]
        extension.extra_compile_args = [*extension.extra_compile_args, *inlining]
setup(ext_modules=extensions)
