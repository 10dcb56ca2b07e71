"""What `distance` gives."""

from collections.abc import Mapping
from itertools import groupby
from types import MappingProxyType
from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.notation.naming import tiles_as
from fansolve.questions.distance_targets import Target, targets_of
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.search import NO_SUCH_HAND, give_search, take_search
from fansolve.questions.seen import copies_left, seen_counts, seen_names
from fansolve.rules.resolve import portable
from fansolve.shown import shown
from fansolve_models.language import Language
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES, kinds_in, names_in
from fansolve_models.vocabulary.rules import Rules


@final
class Distance:
    """How far thirteen tiles are from a wait worth `points`. The targets are found when first read."""

    def __init__(
        self, engine: Engine, tiles: Tiles, seen: vec[i64], goal: Goal, exchanges: i64, useful: i64
    ) -> None:
        self._engine = engine
        self._tiles = tiles
        self._seen = seen
        self._goal = goal
        self._exchanges = exchanges
        self._useful = useful
        self._targets: tuple[Target, ...] | None = None

    @property
    def exchanges(self) -> int | None:
        """0 if the hand has such a wait already, and None if no exchanges can give it one."""
        return None if self._exchanges == NO_SUCH_HAND else int(self._exchanges)

    @property
    def useful(self) -> tuple[str, ...]:
        """Every tile that brings the hand one exchange nearer or, at 0, that wins for enough."""
        return names_in(self._useful)

    def useful_as(self, notation: str) -> tuple[Any, ...]:
        """The same tiles as a notation names them, or with "counts" as 34 numbers."""
        return tiles_as(self.useful, notation)

    @property
    def copies(self) -> dict[str, int]:
        """Of each useful tile, those that the player neither owns nor sees."""
        return {NAMES[kind]: copies_left(self._tiles, self._seen, kind) for kind in kinds_in(self._useful)}

    @property
    def left(self) -> int:
        """The copies left of all the useful tiles together."""
        return sum(self.copies.values())

    @property
    def targets(self) -> tuple[Target, ...]:
        """Every winning hand at that distance, in the order of `by_fan`."""
        targets = self._targets
        if targets is None:
            search = take_search(self._engine)
            found = (
                search.targets(self._tiles, self._seen, self._goal, self._exchanges) if self._useful else []
            )
            give_search(search)
            targets = self._targets = targets_of(self.hand, found)
        return targets

    @property
    def by_fan(self) -> Mapping[str, tuple[Target, ...]]:
        """The targets by the key of their main fan: the largest group first, and the best of each."""
        return MappingProxyType({key: tuple(run) for key, run in groupby(self.targets, _main_key)})

    @property
    def hand(self) -> Hand:
        return Hand(*self._tiles.parts())

    @property
    def points(self) -> int:
        return self._goal.points

    @property
    def by(self) -> str:
        return self._goal.by

    @property
    def claims(self) -> bool:
        return self._goal.claims

    @property
    def seat(self) -> str:
        return Situation.from_code(self._goal.situation).seat

    @property
    def prevailing(self) -> str:
        return Situation.from_code(self._goal.situation).prevailing

    @property
    def seen(self) -> tuple[str, ...]:
        return seen_names(self._seen)

    @property
    def rules(self) -> Rules:
        return self._engine.rules

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        return dict(shown(self, "data"))

    def to_text(self, language: Language | None = None) -> str:
        """What it prints, in English ("en") or Chinese ("zh")."""
        return str(shown(self, "text", language))

    def _repr_svg_(self) -> str:
        return str(shown(self, "svg"))

    def _identity(self) -> tuple[Any, ...]:
        return self.hand, self.seen, self._goal.situation, self.by, self.points, self.claims, self.rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distance) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        asked = self.hand, self.seen, self._goal.fields(), portable(self.rules)
        return restore_distance, (*asked, self._exchanges, self._useful)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Distance {shown(self, 'line')}>"


def restore_distance(
    hand: Hand,
    seen: tuple[str, ...],
    goal: tuple[int, int, int, bool, int],
    rules: object,
    exchanges: int,
    useful: int,
) -> Distance:
    tiles = Tiles()
    tiles.load(hand)
    return Distance(engine_for(rules), tiles, seen_counts(seen, tiles), Goal(*goal), exchanges, useful)


def _main_key(target: Target) -> str:
    return target.key
