"""`pairs`: which two fans can be scored in one hand."""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from fansolve.progress import progress_bar
from fansolve.questions.fan_names import in_play
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve.questions.search.model import HandModel
from fansolve.questions.search.results import OutOfTimeError
from fansolve.questions.search.running import TIME_LIMIT, Clock
from fansolve.rules.resolve import resolve
from fansolve.shown import Shown, shown
from fansolve_models.constraints.instances import instances_of
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules

# Hands that show every possible pair of `mcr`. `python -m fansolve.search` writes them again.
STORED = Path(__file__).with_name("pairs.gz")

_ORDINARY = Situation().arguments()
_Keys = frozenset[str]


class Pair(NamedTuple):
    """`status` is "possible", with an `example`, "impossible", which is proved, or "undecided"."""

    first: Item
    second: Item
    status: str
    example: Score | None

    def to_dict(self) -> dict[str, Any]:
        return dict(shown(self, "data"))

    def __str__(self) -> str:
        return str(shown(self, "text"))


@dataclass(frozen=True, repr=False)
class Pairs(Shown):
    """The pairs that were asked about, in the rule set's order. `asked` are the fans that were named."""

    all: tuple[Pair, ...]
    asked: tuple[Item, ...] = ()

    def __iter__(self) -> Iterator[Pair]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, index: int) -> Pair:
        return self.all[index]

    def partners(self, key: str, status: str) -> list[Item]:
        """The fans whose pair with this one has a status."""
        both = ((pair.first, pair.second) for pair in self if pair.status == status)
        return [b if a.key == key else a for a, b in both if key in (a.key, b.key)]

    def __repr__(self) -> str:
        return f"<Pairs: {sum(pair.status == 'possible' for pair in self)} of {len(self)} are possible>"


def pairs(
    *fans: str | int,
    rules: RulesGiven = "mcr",
    afresh: bool = False,
    time_limit: float | None = TIME_LIMIT,
    progress: bool | None = None,
) -> Pairs:
    """Every pair of fans, every pair with the one fan named, or the pairs among several.

    The answers for `mcr` ship with the package; `afresh` works them out again. `time_limit` is for each fan.
    """
    resolved = resolve(rules)[0]
    Clock(time_limit)  # refuses a bad limit even where the answers are stored
    asked = tuple(dict.fromkeys(in_play(resolved, resolved.item(name)) for name in fans))
    if len(asked) < len(fans):
        raise HandError(_("a pair is of two different fans; to have one fan twice, name it twice to find"))
    if len(asked) == 1:
        wanted = [(asked[0], other) for other in resolved.enabled if other != asked[0]]
    else:
        wanted = list(combinations(asked or resolved.enabled, 2))
    stored = None if afresh else stored_hands(resolved)
    examples = _shown_by(stored or ())
    undecided = set() if stored else _work_out(resolved, wanted, examples, time_limit, progress)

    def pair(first: Item, second: Item) -> Pair:
        keys = frozenset((first.key, second.key))
        status = "possible" if keys in examples else "undecided" if keys in undecided else "impossible"
        return Pair(first, second, status, _plainest(examples[keys], keys) if keys in examples else None)

    return Pairs(tuple(pair(*each) for each in wanted), asked)


def _plainest(example: Score, keys: _Keys) -> Score:
    """The same hand, less whatever in its situation these fans do not need."""
    hand, situation = example.hand, example.situation.arguments()
    for name, ordinary in reversed(_ORDINARY.items()):
        if situation[name] != ordinary:
            with suppress(HandError):
                plainer = score(hand, rules=example.rules, **situation | {name: ordinary})
                if keys <= {fan.key for fan in plainer.fans}:
                    example, situation[name] = plainer, ordinary
    return example


def _shown_by(hands: Iterable[Score]) -> dict[_Keys, Score]:
    """For each pair, the plainest hand that has it."""
    return {
        frozenset(keys): hand
        for hand in sorted(hands, key=lambda hand: (-len(hand.fans), -hand.points))
        for keys in combinations([fan.key for fan in hand.fans], 2)
    }


def _work_out(
    rules: Rules,
    wanted: Sequence[tuple[Item, Item]],
    examples: dict[_Keys, Score],
    time_limit: object,
    progress: bool | None,
) -> set[_Keys]:
    """Adds to `examples`, and gives the pairs for which time ran out.

    A fan is asked to go with any partner that it still lacks, so one proof settles all that it cannot have.
    """
    undecided: set[_Keys] = set()
    partners: dict[str, list[str]] = {}
    for first, second in wanted:
        partners.setdefault(first.key, []).append(second.key)
    with progress_bar(progress, total=len(wanted), unit=_(" pairs"), delay=1) as bar:
        for key, others in partners.items():
            model = HandModel(rules)
            done = bar.n + len(others)
            with Clock(time_limit).running() as clock:
                while left := [other for other in others if frozenset((key, other)) not in examples]:
                    bar.update(done - len(left) - bar.n)
                    partner = model.whole.logic.any_of(model.fans[other] for other in left)
                    try:
                        solution = model.search(clock, None, [model.fans[key], partner])
                    except OutOfTimeError:
                        undecided.update(frozenset((key, other)) for other in left)
                        break
                    if solution is None:
                        break
                    examples |= _shown_by([solution.score]) | examples
            bar.update(done - bar.n)
    return undecided


def stored_hands(rules: Rules) -> list[Score] | None:
    """They are kept under the content of the rules, so no change to a rule can leave a stale answer."""
    stored = json.loads(gzip.decompress(STORED.read_bytes()))
    if stored["rules"] != _content(rules):
        return None
    return [score(hand, rules=rules, **situation) for hand, situation in stored["hands"]]


def store_pairs(rules: Rules) -> None:
    examples: dict[_Keys, Score] = {}
    _work_out(rules, list(combinations(rules.enabled, 2)), examples, None, None)
    hands = [
        (str(hand.hand), {name: v for name, v in hand.situation.arguments().items() if v != _ORDINARY[name]})
        for hand in dict.fromkeys(examples.values())
    ]
    text = json.dumps({"rules": _content(rules), "hands": hands}, separators=(",", ":"))
    STORED.write_bytes(gzip.compress(text.encode(), mtime=0))


def _content(rules: Rules) -> str:
    """A digest of all that scoring depends on."""
    instances = instances_of(rules)
    clauses = [
        (c.item.key, c.when, c.item.per, c.points, c.doubles, c.alone, c.item.bonus, c.item.fallback)
        for c in instances.clauses
    ]
    forms = [(form.key, form.content) for form in rules.forms]
    content = (
        clauses,
        instances.conflicts,
        instances.absorbs,
        forms,
        rules.waits,
        rules.limit,
        rules.scheme.rounding,
    )
    return sha256(repr(content).encode()).hexdigest()
