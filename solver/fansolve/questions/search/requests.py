"""The arguments of `find` and `maximum`, each as words and as a literal of the model."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Integral
from typing import NamedTuple, TypedDict

from ortools.sat.python.cp_model import Domain

from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.notation.parsing import read_kinds, read_text, read_tile
from fansolve.questions.fan_names import FansGiven, fans_named
from fansolve.questions.search.model import HandModel, stated
from fansolve_models import situation as facts
from fansolve_models.constraints.instances import SETS
from fansolve_models.constraints.whole_hand.logic import Literal, total
from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.hands import PlainHand
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import name_of, times_text
from fansolve_models.rulesets.common import KONGS, MELDED_SETS
from fansolve_models.signatures import (
    Declared,
    Flag,
    Flowers,
    HandGiven,
    Replacement,
    Seasons,
    Text,
    Way,
    Whole,
    Wind,
)
from fansolve_models.situation import Situation, flag
from fansolve_models.tiles import HAND_SIZE, KINDS, NAMES, write_tiles
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.tile_classes import TileClass, kinds_of
from fansolve_models.vocabulary.words import BonusTiles, Fact

_BONUS_FACTS = facts.OWN_FLOWER | facts.OWN_SEASON | facts.ALL_FLOWERS | facts.ALL_SEASONS
_COUNTED = {"kongs": KONGS, "melds": MELDED_SETS}
_FAR = 2**60  # past any total


Amount = int | range | str | None  # 2, range(2, 5), "2-4" or "2+"


class Request(NamedTuple):
    text: str
    literal: Literal


class Requests(TypedDict, total=False):
    """What `find`, `maximum` and `minimum` can be asked for. None leaves it free."""

    has: FansGiven
    lacks: FansGiven
    min_points: Whole
    max_points: Whole
    legal: Flag
    holding: HandGiven | None
    within: HandGiven | None
    concealed: Flag
    kongs: Amount
    melds: Amount
    waits: Amount
    winning: Text
    notation: Text
    by: Way
    seat: Wind
    prevailing: Wind
    last_of_wall: Flag
    replacement: Replacement
    last_tile: Flag
    flowers: Flowers
    seasons: Seasons
    first_turn: Flag
    declared: Declared


def requests_of(model: HandModel, given: Requests) -> list[Request]:
    known = Requests.__annotations__
    for name in given:
        if name in ("count", "limit", "n"):
            raise HandError(
                _("there is no request {name!r}; for a number of hands, use find(...).take(5)").format(
                    name=name
                )
            )
        if name not in known:
            raise HandError(
                _("there is no request {name!r}; {hint}").format(name=name, hint=nearest(name, known))
            )
    has, lacks, holding, notation = map(given.get, ("has", "lacks", "holding", "notation"))
    situation = {name: given.get(name) for name in vars(Situation())}
    wanted = Counter(fans_named(model.rules, "has", has))
    unwanted = dict.fromkeys(fans_named(model.rules, "lacks", lacks))
    logic = model.whole.logic
    return [
        *(
            Request(times_text(name_of(item), times), logic.at_least(model.times[item.key], times))
            for item, times in wanted.items()
        ),
        *(
            Request(_("lacking {fan}").format(fan=name_of(item)), ~model.fans[item.key])
            for item in unwanted
            if item.key in model.fans
        ),
        *_points(model, given.get("min_points"), given.get("max_points"), given.get("legal")),
        *_holding(model, holding, notation),
        *_tiles(model, given.get("within"), given.get("concealed"), given.get("winning"), notation, holding),
        *_amounts(model, given),
        *_situation(model, situation, any(map(_needs_bonus_tiles, wanted))),
    ]


def _points(model: HandModel, least: object, most: object, legal: object) -> Iterator[Request]:
    logic = model.whole.logic
    if least is not None:
        yield Request(
            _("at least {least} points").format(least=least),
            logic.at_least(model.points, whole_number("min_points", least)),
        )
    if most is not None:
        yield Request(
            _("at most {most} points").format(most=most),
            ~logic.at_least(model.points, whole_number("max_points", most) + 1),
        )
    if legal is not None:
        enough = logic.at_least(model.basic, model.rules.minimum)
        yield (
            Request(_("a legal win"), enough)
            if flag("legal", legal)
            else Request(_("an illegal win"), ~enough)
        )


def whole_number(name: str, value: object, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise HandError(
            _("{name} must be a whole number of {least} or more, not {value!r:.40}").format(
                name=name, least=least, value=value
            )
        )
    return min(int(value), _FAR)


def _amounts(model: HandModel, given: Requests) -> Iterator[Request]:
    for name, number in (("kongs", model.kongs), ("melds", model.melds), ("waits", None)):
        if (amount := given.get(name)) is not None:
            least, most = _span(name, amount)
            if number is not None:
                # True anyway, but the solver takes a minute to see that the fans count the same sets.
                model.cp.add(number == model.whole.reading.count(_COUNTED[name].admits))
            said = (
                str(least)
                if least == most
                else (_("{least} or more") if most == _FAR else _("{least} to {most}")).format(
                    least=least, most=most
                )
            )
            literal = (
                model.waits(least, most)
                if number is None
                else model.whole.logic.among(number, Domain(least, most))
            )
            count = 1 if said == "1" else 2
            things = {
                "kongs": ngettext("{amount} kong", "{amount} kongs", count),
                "melds": ngettext("{amount} meld", "{amount} melds", count),
                "waits": ngettext("{amount} wait", "{amount} waits", count),
            }
            yield Request(things[name].format(amount=said), literal)


def _span(name: str, amount: object) -> tuple[int, int]:
    least, most = 0, -1
    if isinstance(amount, range) and amount.step == 1:
        least, most = amount.start, amount.stop - 1
    elif isinstance(amount, Integral) and not isinstance(amount, bool):
        least = most = int(amount)
    elif isinstance(amount, str) and (
        match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9})|(\+))?", amount.strip())
    ):
        least, most = int(match[1]), _FAR if match[3] else int(match[2] or match[1])
    if not 0 <= least <= most:
        raise HandError(
            _("{name} must be a whole number, or a range such as 2-4 or 2+, not {amount!r:.40}").format(
                name=name, amount=amount
            )
        )
    return min(least, _FAR), min(most, _FAR)


def _holding(model: HandModel, holding: object, notation: object) -> Iterator[Request]:
    """Sets in brackets are declared so. The other tiles are held beside them, loose or in other sets."""
    if holding is None:
        return
    if isinstance(holding := _joined(holding), str):
        tiles = Tiles()
        if said := read_text(tiles, holding, notation):
            raise HandError(
                _("holding takes only tiles; give {names} as requests of their own").format(
                    names=", ".join(said)
                )
            )
        holding = Hand(*tiles.parts())
    if not isinstance(holding, PlainHand):
        raise HandError(_("holding is tiles as text or a Hand, not {holding!r:.40}").format(holding=holding))
    if len(holding.kinds) > HAND_SIZE + SETS:
        raise HandError(
            _("holding has {count} tiles; a hand has at most 18, with four kongs").format(
                count=len(holding.kinds)
            )
        )
    logic, hand = model.whole.logic, model.whole.hand
    for group, number in Counter(holding.declared).items():
        yield Request(
            _("holding {tiles}").format(tiles=str(group) * number),
            logic.at_least(hand.declared[group], number),
        )
    if holding.loose:
        copies = Counter(holding.kinds)
        held = logic.all_of(logic.at_least(hand.owned[kind], copies[kind]) for kind in holding.loose)
        yield Request(_("holding {tiles}").format(tiles=write_tiles(holding.loose)), held)


def _joined(tiles: object) -> object:
    """Results give tiles as a tuple of names, so those are taken back."""
    named = isinstance(tiles, list | tuple | set | frozenset) and all(isinstance(each, str) for each in tiles)
    return " ".join(tiles) if named else tiles  # type: ignore[arg-type]


def _kinds(tiles: object, notation: object, holding: object) -> Iterable[int]:
    """Tiles in any notation, or a class such as "m honours", as the census and rule files take."""
    try:
        return read_kinds(tiles, notation, holding)
    except HandError:
        if isinstance(tiles, str) and not TileClass(tiles).variables:
            with suppress(RulesError):
                return kinds_of(tiles)
        raise


def _tiles(
    model: HandModel, within: object, concealed: object, winning: object, notation: object, holding: object
) -> Iterator[Request]:
    logic, hand = model.whole.logic, model.whole.hand
    if within is not None:
        kinds = sorted(set(_kinds(_joined(within), notation, holding)))
        outside = (logic.at_least(hand.owned[kind], 1) for kind in range(KINDS) if kind not in kinds)
        yield Request(
            _("only tiles from {tiles}").format(tiles=write_tiles(kinds)) if kinds else _("no tiles"),
            ~logic.any_of(outside),
        )
    if concealed is not None:
        hidden = flag("concealed", concealed)
        yield Request(_("no melded set"), ~hand.melded) if hidden else Request(_("a melded set"), hand.melded)
    if winning is not None:
        kind = read_tile(winning, notation, holding)
        yield Request(_("winning on {tile}").format(tile=NAMES[kind]), hand.winning[kind])


def _situation(model: HandModel, arguments: dict[str, object], needs_bonus: bool) -> Iterator[Request]:
    """What is not given is free, but bonus tiles are left out unless they are given or wanted."""
    given = stated(arguments)
    logic, unknown = model.whole.logic, model.whole.hand.situation
    counted = isinstance(given.get("flowers"), int)
    for name, value in given.items():
        if name == "flowers" and isinstance(value, int):
            # A count leaves open which they are. As in `score`, seasons that are listed come on top.
            number = unknown.bonus_tiles - total(unknown.seasons if "seasons" in given else ())
            yield Request(f"flowers={value}", logic.among(number, [value]))
        else:
            yield Request(f"{name}={value!r}", unknown.has(logic, name, value))
    unstated = {name: none for name, none in (("flowers", 0), ("seasons", ())) if name not in given}
    if unstated and not (needs_bonus or counted):
        # A request like any other, so that a proof which leans on it says so.
        yield Request(
            _("the default of no flowers") if "flowers" in unstated else _("the default of no seasons"),
            model.situation(**unstated),
        )


def _needs_bonus_tiles(item: Item) -> bool:
    words = (*item.when, *(word for case in item.cases for word in case.when))
    asks = any(isinstance(word, Fact) and word.facts & _BONUS_FACTS and not word.absent for word in words)
    return asks or isinstance(item.per, BonusTiles)
