"""EMA's and MIL's lists of penalties, and the table points of a game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from fansolve.games.sheet.record import MOST_TOTAL, Effect, PenaltyRecord, SheetError
from fansolve_models.errors import nearest
from fansolve_models.language import N_, _

OFFENCES: Final = {
    "too-few-points": N_("False win: too few points"),
    "wrong-tile": N_("False win: waiting on another tile"),
    "not-waiting": N_("False win: not waiting"),
    "dead-hand": N_("Win not shown, wrong number of tiles or false meld"),
    "false-kong": N_("False concealed kong"),
    "wrong-call": N_("Win called or counted in the wrong way"),
    "tile-not-taken": N_("Winning tile not taken"),
    "foul": N_("Small foul"),
    "early-draw": N_("Early draw or empty claim"),
    "late": N_("Late"),
    "absent": N_("Absent"),
    "obstruction": N_("Obstruction"),
    "wrecked-wall": N_("Wrecking the wall"),
    "misconduct": N_("Misconduct"),
    "cheating": N_("Cheating"),
    "other": N_("Other penalty"),
}
_FALSE_WINS: Final = ("too-few-points", "wrong-tile", "not-waiting")
PLACES: Final = (4, 2, 1, 0)


class Sanction(NamedTuple):
    """`steps` are the cost of a first offence, a second and so on. After the last it rises by `then`."""

    steps: tuple[float, ...] = (0,)
    effect: Effect = ""
    then: int = 0
    to_each: bool = False  # the cost is paid to each opponent
    in_table_points: bool = False
    stated: tuple[int, int] | None = None  # the referee states the cost, within these bounds


class PenaltyList(NamedTuple):
    sanctions: Mapping[str, Sanction]
    lateness: tuple[tuple[int, int], ...]  # up to so many minutes, so many points; any later is absent
    substitutes: bool  # someone plays for an absent player, and takes a place in the ranking


_DEAD: Final = Sanction(effect="dead hand")
_EMA_FOUL: Final = Sanction((0, 5, 10), then=10)
_COMMON: Final = {
    "dead-hand": _DEAD,
    "tile-not-taken": Sanction((10,)),
    "late": Sanction(),
    "cheating": Sanction(effect="no table points"),
    "other": Sanction(stated=(1, MOST_TOTAL)),
}
LISTS: Final = {
    "ema": PenaltyList(
        _COMMON
        | {
            "too-few-points": Sanction((10,), "dead hand", to_each=True),
            "wrong-tile": Sanction((20,), "dead hand", to_each=True),
            "not-waiting": Sanction((20,), "dead hand", to_each=True),
            "false-kong": _DEAD,
            "wrong-call": _DEAD,
            "foul": _EMA_FOUL,
            "early-draw": _EMA_FOUL,
            "absent": Sanction(effect="no table points"),
            "obstruction": Sanction(stated=(10, 60)),
        },
        lateness=((10, 10), (15, 20)),
        substitutes=True,
    ),
    "mil": PenaltyList(
        _COMMON
        | {
            "too-few-points": Sanction((40,), "dead hand"),
            "wrong-tile": Sanction((40,), "dead hand"),
            "not-waiting": Sanction((80,), "dead hand"),
            "false-kong": Sanction((40,), "dead hand"),
            "wrong-call": Sanction(effect="drawn"),
            "foul": Sanction((0, 10)),
            "early-draw": Sanction((0, 10, 20, 40)),
            "absent": Sanction((80,), "no table points"),
            "wrecked-wall": Sanction((80,), "replayed"),
            "misconduct": Sanction((0.5, 1), then=1, in_table_points=True),
        },
        lateness=((5, 10), (10, 20), (15, 40)),
        substitutes=False,
    ),
}


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value.__index__() <= most:
        raise SheetError(
            _("{name} must be a whole number from {least} to {most}, not {value}").format(
                name=name, least=least, most=f"{most:,}", value=f"{value!r:.40}"
            )
        )
    return int(value.__index__())


def charged(
    list_name: str, deal: int, player: int, offence: object, points: object, minutes: object, to_each: bool
) -> PenaltyRecord:
    """The penalty for a first offence."""
    penalties = LISTS[list_name]
    key = "-".join(str(offence).lower().replace("_", " ").split())
    if key not in penalties.sanctions:
        hint = nearest(key, _FALSE_WINS if key == "false-win" else penalties.sanctions)
        raise SheetError(
            _("{list}'s list has no offence {offence}; {hint}").format(
                list=list_name.upper(), offence=f"{offence!r:.40}", hint=hint
            )
        )
    sanction = penalties.sanctions[key]
    takes = {"points": sanction.stated, "minutes": key == "late", "to_each": key == "other"}
    for name, value in {"points": points, "minutes": minutes, "to_each": to_each or None}.items():
        if value is not None and not takes[name]:
            raise SheetError(_("the offence {offence} takes no {name}").format(offence=key, name=name))
        if value is None and takes[name] and name != "to_each":
            raise SheetError(_("the offence {offence} needs its {name}").format(offence=key, name=name))
    if sanction.stated:
        sanction = Sanction((whole_number("points", points, *sanction.stated),), to_each=to_each)
    elif key == "late":
        late = whole_number("minutes", minutes, 1, 600)
        cost = next((cost for most, cost in penalties.lateness if late <= most), None)
        if cost is None:
            return charged(list_name, deal, player, "absent", None, None, False)
        sanction = Sanction((cost,))
    return _costed(PenaltyRecord(deal, player, key, (0, 0, 0, 0)), sanction, 0)


def recounted(list_name: str, penalties: Iterable[PenaltyRecord]) -> tuple[PenaltyRecord, ...]:
    """In order of deals, with each repeated offence costing what its place in that order says."""
    earlier = Counter[tuple[int, Sanction]]()
    found = []
    for penalty in sorted(penalties, key=lambda each: each.deal):
        sanction = LISTS[list_name].sanctions.get(penalty.offence)
        if sanction and len(sanction.steps) > 1:
            penalty = _costed(penalty, sanction, earlier[penalty.player, sanction])
            earlier[penalty.player, sanction] += 1
        found.append(penalty)
    return tuple(found)


def _costed(penalty: PenaltyRecord, sanction: Sanction, earlier: int) -> PenaltyRecord:
    step = min(earlier, len(sanction.steps) - 1)
    cost = sanction.steps[step] + (earlier - step) * sanction.then
    if sanction.in_table_points:
        return replace(penalty, table_points=-cost)
    gain = int(cost) * sanction.to_each
    net = [gain] * len(PLACES)
    net[penalty.player - 1] = -(3 * gain or int(cost))
    return replace(penalty, net=tuple(net), effect=sanction.effect or ("" if cost else "warning"))


def table_points(list_name: str, totals: Sequence[int], penalties: Sequence[PenaltyRecord]) -> list[float]:
    """Tied players share the points of their places."""
    absent = {each.player - 1 for each in penalties if each.offence == "absent"}
    ranked = [total for at, total in enumerate(totals) if LISTS[list_name].substitutes or at not in absent]
    shared = []
    for total in totals:
        above, tied = sum(other > total for other in ranked), ranked.count(total)
        # One or two players cannot play, and each gets 3.
        shared.append(3.0 if len(ranked) < 3 else sum(PLACES[above : above + tied]) / (tied or 1))
    for penalty in penalties:
        if penalty.effect == "no table points":
            shared[penalty.player - 1] = 0.0
    for penalty in penalties:
        shared[penalty.player - 1] += penalty.table_points
    return shared
