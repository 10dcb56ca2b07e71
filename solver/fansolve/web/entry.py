"""A hand as it is tapped in. The page holds it as flat text, which is also its address."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final, Self

from fansolve.kernel.situations import last_tile_fact
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve.rules.resolve import resolve
from fansolve.show.pictures.tiles import FLOWERS, SEASONS
from fansolve_models.errors import HandError, NotAWinError
from fansolve_models.groups import MELDED, Group
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven
from fansolve_models.situation import FLAGS, MOST_BONUS_TILES, Circumstance, cleaned
from fansolve_models.tiles import COPIES, FIRST_WIND, HAND_SIZE, KIND_OF, KINDS, NAMES, WIND_LETTERS
from fansolve_models.vocabulary.rules import Rules

# What a tap on a key adds. A chow is tapped by its lowest tile.
SETS: Final = {"chow": (0, 1, 2), "pung": (0, 0, 0), "kong": (0, 0, 0, 0), "concealed": (0, 0, 0, 0)}
KEYS: Final = ("tile", *SETS, "seen", "offer")
_ORDINARY: Final = {"by": "discard", "seat": "E", "prevailing": "E"}
_REPLACEMENTS: Final = ("kong", "flower")


@dataclass(frozen=True)
class Tapped:
    """`last` is the latest loose tile, which wins if a meld completes the hand. `said` is the situation."""

    hand: Hand
    seen: tuple[int, ...]
    offered: int | None
    last: int | None
    said: dict[str, str]

    @property
    def in_view(self) -> Counter[int]:
        return Counter((*self.hand.kinds, *self.seen, *([] if self.offered is None else [self.offered])))

    def allowed(self) -> dict[str, list[str]]:
        in_view = self.in_view
        return {key: [NAMES[kind] for kind in range(KINDS) if self._way(key, kind, in_view)] for key in KEYS}

    def _way(self, key: str, kind: int, in_view: Counter[int]) -> str:
        """Whether a tap adds "new" tiles, declares those "held", or can do neither."""
        size = self.hand.size
        if key not in SETS:
            fits = {"tile": size < HAND_SIZE, "seen": True, "offer": size == HAND_SIZE - 1}[key]
            return "new" * (fits and (in_view[kind] < COPIES or (key != "seen" and kind == self.offered)))
        if key == "chow" and (kind >= FIRST_WIND or kind % 9 > 6):
            return ""
        needed = {kind + step: SETS[key].count(step) for step in SETS[key]}
        if size + 3 <= HAND_SIZE and all(in_view[each] + n <= COPIES for each, n in needed.items()):
            return "new"
        held = self._without_pung(key, kind).loose
        return "held" * all(
            held.count(each) >= min(n, 3) and in_view[each] + n - held.count(each) <= COPIES
            for each, n in needed.items()
        )

    def _without_pung(self, key: str, kind: int) -> Hand:
        """A melded kong may be made by adding to a melded pung."""
        if key == "kong":
            for group in self.hand.declared:
                if group.state == MELDED and group.kinds == (kind,) * 3:
                    return Hand((*self.hand.loose, *group.kinds), _less(self.hand.declared, group))
        return self.hand

    def added(self, key: str, kind: int) -> Self:
        """A tap that is not allowed does nothing, since taps can outrun the greying of the keys."""
        way, hand = self._way(key, kind, self.in_view), self.hand
        if not way:
            return self
        if key == "seen":
            return replace(self, seen=tuple(sorted((*self.seen, kind))))
        if key == "offer":
            return replace(self, offered=kind)
        if key == "tile":
            return replace(self, last=kind)._holding((*hand.loose, kind), hand.declared)
        group = Group.declare(tuple(kind + step for step in SETS[key]), key != "concealed")
        if way == "held":
            hand = self._without_pung(key, kind)
        loose = Counter(hand.loose) - Counter(group.kinds if way == "held" else ())
        return self._holding(tuple(loose.elements()), (*hand.declared, group))

    def without(self, place: str, name: str) -> Self:
        """`name` is a tile, or a declared set as it prints."""
        hand, kind = self.hand, KIND_OF.get(name)
        if place == "unsee":
            return replace(self, seen=_less(self.seen, kind))
        if place == "unoffer":
            return replace(self, offered=None)
        group = next((each for each in hand.declared if str(each) == name), None)
        return self._holding(_less(hand.loose, kind), _less(hand.declared, group))

    def _holding(self, loose: tuple[int, ...], declared: tuple[Group, ...]) -> Self:
        last = self.last if self.last in loose else None
        said = {name: value for name, value in self.said.items() if name != "claim"}
        return replace(self, hand=Hand(loose, declared, last), offered=None, last=last, said=said)

    def state(self) -> dict[str, str]:
        tiles = {
            "hand": self.hand.spaced,
            "seen": " ".join(NAMES[kind] for kind in self.seen),
            "offered": "" if self.offered is None else NAMES[self.offered],
            "last": "" if self.last is None or self.hand.size == HAND_SIZE else NAMES[self.last],
        }
        return {
            name: text for name, text in (tiles | self.said).items() if text not in ("", _ORDINARY.get(name))
        }

    def arguments(self) -> dict[str, Any]:
        said = _ORDINARY | self.said
        bonus, facts = said.get("bonus", "").split(","), list(filter(None, said.get("facts", "").split(",")))
        replaced = said["by"] in _REPLACEMENTS
        arguments = {
            "hand": str(self.hand),
            "seen": [NAMES[kind] for kind in self.seen],
            "by": "self" if replaced else said["by"],
            "replacement": said["by"] if replaced else None,
            "seat": said["seat"],
            "prevailing": said["prevailing"],
            "flowers": [n for n, name in enumerate(FLOWERS, 1) if name in bonus]
            or int(said.get("flowers") or 0),
            "seasons": [n for n, name in enumerate(SEASONS, 1) if name in bonus],
            "declared": [fact for fact in facts if fact not in FLAGS],
            **{fact: True for fact in facts if fact in FLAGS},
        }
        melded = [kind for group in self.hand.declared if group.melded for kind in group.kinds]
        if self.seen and self.hand.size == HAND_SIZE and said["by"] != "rob":
            shown = [*melded, *self.seen].count(self.hand.winning or 0)
            arguments["last_tile"] = arguments.get("last_tile") or bool(last_tile_fact(shown))
        return {name: value for name, value in arguments.items() if value}

    def why_no_win(self, rules: RulesGiven) -> str:
        scored = self._scored(rules) if self.hand.size == HAND_SIZE else None
        return str(scored) if isinstance(scored, NotAWinError) else ""

    def _scored(self, rules: RulesGiven) -> Score | HandError:
        arguments = {name: value for name, value in self.arguments().items() if name != "seen"}
        try:
            return score(rules=rules, **arguments)
        except HandError as error:
            return error

    def questions(self, rules: RulesGiven) -> Iterator[tuple[str, dict[str, Any]]]:
        """The commands that the page should ask, each with all that is known."""
        hand, arguments = self.hand, self.arguments()
        standing = {name: value for name, value in arguments.items() if name not in ("by", "replacement")}
        if self.offered is not None:
            giver = WIND_LETTERS[WIND_LETTERS.index(arguments["seat"]) - int(self.said.get("giver", 1))]
            robbed = {"by": "rob"} if arguments["by"] == "rob" else {}
            yield "advise", standing | robbed | {"offered": NAMES[self.offered], "offered_by": giver}
        elif hand.size == HAND_SIZE - 1:
            if resolve(rules)[0].scheme.losers_score:
                yield "loser", standing
            yield "waits", arguments
        elif hand.size == HAND_SIZE:
            scored = self._scored(rules)
            if isinstance(scored, NotAWinError):
                yield "advise", standing
                return
            yield "explain", arguments | ({"claim": self.said["claim"]} if "claim" in self.said else {})
            if not isinstance(scored, Score) or scored.legal:
                return
            if arguments["by"] == "self":
                yield "advise", arguments
            else:  # the tile is not the player's yet
                tile = hand.winning or 0
                yield from replace(self, hand=hand.minus(tile), offered=tile).questions(rules)


def entered(state: object, tap: object, tile: object, rules: RulesGiven = "mcr") -> Tapped:
    """The state after a tap. Its `hand` may be any text that was pasted, and then states what it can."""
    if not isinstance(state, dict) or not all(isinstance(each, str) for each in (*state.values(), tap, tile)):
        raise HandError(_("the state, the tap and the tile must be text"))
    text = state.get("hand", "").strip()
    parsed = Hand.parse(text, state.get("notation") or None) if text else Hand(())
    hand = Hand(parsed.loose, parsed.declared, parsed.winning)
    tapped = Tapped(
        hand,
        tuple(sorted(map(_kind, state.get("seen", "").split()))),
        _kind(state["offered"]) if state.get("offered") and hand.size == HAND_SIZE - 1 else None,
        KIND_OF.get(state.get("last", "")) if hand.winning is None else hand.winning,
        _situation(state, dict(parsed.stated), resolve(rules)[0]),
    )
    for kind, copies in tapped.in_view.items():
        if copies > COPIES:
            raise HandError(
                _("with the tiles seen there are more than four of {tile}").format(tile=NAMES[kind])
            )
    if tap in KEYS:
        return tapped.added(str(tap), _kind(str(tile)))
    return tapped.without(str(tap), str(tile)) if tap else tapped


def ticked_facts(rules: Rules) -> list[Circumstance]:
    """Those that the page has a check box for."""
    return [fact for fact in rules.facts if fact.argument == "declared" or fact.argument in FLAGS]


def _situation(state: dict[str, str], stated: dict[str, Any], rules: Rules) -> dict[str, str]:
    said = {name: state[name] for name in (*_ORDINARY, "bonus") if state.get(name)}
    # What belongs to another rule set has no control on this page, and so could never be taken back.
    said["facts"] = ",".join(
        fact.key for fact in ticked_facts(rules) if fact.key in state.get("facts", "").split(",")
    )
    if state.get("claim") in rules.keys:
        said["claim"] = state["claim"]
    if state.get("giver") in ("2", "3"):
        said["giver"] = state["giver"]
    if "bonus" not in said and state.get("flowers", "") in map(str, range(1, MOST_BONUS_TILES + 1)):
        said["flowers"] = state["flowers"]
    said |= {name: stated[name] for name in _ORDINARY if name in stated}
    if stated.get("replacement"):
        said["by"] = stated["replacement"]
    if stated.keys() & FLAGS.keys():
        said["facts"] = ",".join(name for name in FLAGS if stated.get(name))
    if stated.keys() & {"flowers", "seasons"}:
        flowers = stated.get("flowers", ())
        named = [] if isinstance(flowers, int) else [FLOWERS[n - 1] for n in flowers]
        said["bonus"] = ",".join([*named, *(SEASONS[n - 1] for n in stated.get("seasons", ()))])
        said["flowers"] = str(flowers) if isinstance(flowers, int) and flowers else ""
    for name in said.keys() & _ORDINARY.keys():
        if name != "by" or said[name] not in _REPLACEMENTS:
            said[name] = cleaned(name, said[name])
    return said


def _kind(name: str) -> int:
    if name not in KIND_OF:
        raise HandError(_("there is no tile {name}").format(name=f"{name!r:.20}"))
    return KIND_OF[name]


def _less(things: tuple[Any, ...], one: object) -> tuple[Any, ...]:
    rest = list(things)
    with suppress(ValueError):
        rest.remove(one)
    return tuple(rest)
