"""What only shows in a whole process: imports, signals, threads, forks and the interpreted build."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fansolve as fs
import fansolve_models
from support.wins import sample

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

# Rules that no stored answer fits, so that the solver fills misses while the hands are scored.
EDITED = """
from dataclasses import replace
from itertools import islice
import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve_models.rulesets.mcr import MCR
base = MCR.switched({"mixed_kongs_points": 5})
tripled = replace(base, items=tuple(replace(item, points=3 * item.points) for item in base.items))
wins = list(islice(Sampler(MCR, 3), 400))
def fans(win, rules=tripled):
    return [(fan.key, fan.times) for fan in fs.score(win[0], rules=rules, **win[1]).fans]
def expected(wins):
    return [fans(win, base) for win in wins]
"""


def python(script, **options):
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("rules", ["mcr", "classical"])
def test_the_built_in_rules_start_without_a_heavy_import(rules):
    script = f"""
import sys
from fansolve.cli import main
main(["score", "123456789m CCC PP", "--rules", "{rules}"])
print(sorted(sys.modules.keys() & {{"ortools", "constraint", "numpy", "pandas", "pyarrow", "tomlkit"}}))
"""
    assert python(script).endswith("[]")


@posix
def test_ctrl_c_still_raises_after_a_live_solve():
    script = """
import os, signal, time, fansolve as fs
fs.score("[CCC] 12356789p WW 7p", engine="solver")
try:
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(30)
except KeyboardInterrupt:
    print("interrupted")
"""
    assert python(script) == "interrupted"


def test_threads_agree_while_the_solver_fills_misses():
    script = """
import sys
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(6) as pool:
    print(list(pool.map(fans, wins * 2)) == expected(wins * 2), "ortools" in sys.modules)
"""
    assert python(EDITED + script) == "True True"


@posix
def test_a_fork_agrees_though_another_thread_is_solving():
    script = """
import multiprocessing, threading
thread = threading.Thread(target=lambda: [fans(win) for win in wins])
thread.start()
thread.join(0.2)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(fans, wins) == expected(wins))
thread.join()
"""
    assert python(EDITED + script) == "True"


def test_the_interpreted_build_gives_the_same_fans(tmp_path):
    for package in (fs, fansolve_models):
        ignored = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__, ignore=ignored)
    calls = [(str(hand), {**situation, "rules": rules}) for rules in ("mcr", "guobiao", "classical")
             for hand, situation in sample(500, seed=4, rules=rules)]  # fmt: skip
    script = """
import ast, sys, fansolve as fs, fansolve.version
calls = ast.literal_eval(sys.stdin.read())
print(fansolve.version.build(), [str(fs.score(hand, **rest)) for hand, rest in calls])
"""
    here = [str(fs.score(hand, **rest)) for hand, rest in calls]
    assert python(script, input=repr(calls), cwd=tmp_path) == f"interpreted {here}"
