"""Everything stored is solved again."""

import gzip
from pathlib import Path

import fansolve as fs
from fansolve.kernel import store
from fansolve.questions.survey import writing
from fansolve.rules import layouts
from fansolve.rules.resolve import BUILT_IN, resolve
from fansolve_models.constraints.instances import instances_of
from support.wins import sample

FOLDER = Path(store.FOLDER)


def test_the_splits_are_the_models():
    assert store.suit_splits() == writing.encode_splits()


def test_the_layouts_are_the_models():
    shapes = {shape for name in BUILT_IN for shape in instances_of(resolve(name)[0]).shapes}
    assert gzip.decompress(Path(layouts.FILE).read_bytes()) == writing.encode_layouts(shapes)


def test_the_answers_are_the_models():
    sizes = [int(path.stem) for path in FOLDER.glob("answers/*.gz")]
    stored = {part: chosen for size in sizes for part, chosen in store.answers.__wrapped__(size).items()}
    assert len(stored) > 1000
    assert {part: store.solve(part) for part in stored} == stored


def test_fresh_hands_find_their_answers_stored(monkeypatch):
    solved = []
    monkeypatch.setattr(store, "solve", lambda part, solve=store.solve: solved.append(part) or solve(part))
    for rules in ("mcr", "guobiao", "classical", "british", "zung-jung"):
        for hand, situation in sample(3000, seed=99, rules=rules):
            fs.score(hand, rules=rules, **situation)
    assert solved == []
