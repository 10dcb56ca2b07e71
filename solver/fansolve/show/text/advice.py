"""Advice as text and as plain data."""

from typing import Any

from fansolve.questions.advice.results import Advice, Choice, Plan
from fansolve.show.text.hands import by_sets, hand_lines, standing_text
from fansolve.show.text.layout import columns, labelled
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import clauses, colon, commas, name_of, points_text, seat_name, sentences
from fansolve_models.tiles import write_names

PLANS_IN_ROW = 2


def move_text(choice: Choice) -> str:
    wording = {
        "win": _("win"),
        "pass": _("pass"),
        "discard": _("discard {tile}"),
        "kong": _("kong {meld}"),
        "pung": _("pung {meld}, discard {tile}"),
        "chow": _("chow {meld}, discard {tile}"),
    }
    return wording[choice.action].format(meld=choice.meld, tile=choice.discard)


def chance_text(choice: Choice) -> str:
    return f"{choice.chance:.1%}"


def value_text(choice: Choice) -> str:
    return f"{choice.value:+z.1f}"


def choice_text(choice: Choice) -> str:
    figures = _("{chance} to win, {value} points expected")
    return colon(move_text(choice), figures.format(chance=chance_text(choice), value=value_text(choice)))


def lead_text(advice: Advice) -> str:
    """How much better the best choice is than the next."""
    if len(advice) == 1:
        return ""
    best, second = advice[:2]
    points, chance = best.value - second.value, 100 * (best.chance - second.chance)
    if round(points if advice.goal == "points" else chance, 1) == 0:
        return _("{move} is about as good").format(move=move_text(second))
    return _("{points:+z.1f} points and {chance:+z.1f}% to win, against {move}").format(
        points=points, chance=chance, move=move_text(second)
    )


def share_text(plan: Plan) -> str:
    return f"{_('No fan') if plan.fan is None else name_of(plan.fan)} {plan.share:.0%}"


def prize_text(plan: Plan) -> str:
    drawn = plan.example.situation.by == "self"
    wording = _("{points} self-drawn") if drawn else _("{points} on another player's tile")
    return wording.format(points=points_text(plan.example.points))


def plan_text(plan: Plan) -> str:
    return _("{share}, as in {hand} for {prize}").format(
        share=share_text(plan), hand=by_sets(plan.hand, plan.example.split), prize=prize_text(plan)
    )


def offer_text(advice: Advice) -> str:
    if advice.offered_by is None:
        return ""
    robbed = advice.situation.by == "rob"
    wording = _("{tile}, which {player} adds to a pung") if robbed else _("{tile}, discarded by {player}")
    return wording.format(tile=advice.offered, player=seat_name(advice.offered_by))


def advice_assumptions(advice: Advice) -> dict[str, str]:
    draws = ngettext("{draws} more of your own", "{draws} more of your own", advice.draws)
    rivals = _(
        "They win as soon as they do in self-play, which costs you about {loss:.0f} points. "
        "They tend to keep middle tiles, and to discard honours, terminals and tiles like those in view. "
        "Defence is not judged."
    )
    return {
        _("Goal"): _("the most points") if advice.goal == "points" else _("the best chance to win"),
        _("Draws"): clauses(
            draws.format(draws=advice.draws), _("estimated from the tiles seen") * advice.estimated_draws
        ),
        _("Rivals"): sentences(rivals.format(loss=advice.loss), _("You claim no sets.") * (not advice.claims))
        if advice.rivals
        else _("none: only your own draws count"),
        _("Figures"): _("exact: every draw and discard was tried")
        if advice.exact
        else _("estimates, from a search of the likeliest winning hands"),
        _("Seen"): write_names(advice.seen),
        _("Situation"): standing_text(advice.situation),
        _("Rules"): advice.rules.name,
    }


def advice_text(advice: Advice) -> str:
    head = labelled(
        {
            **hand_lines(advice.hand),
            _("On offer"): offer_text(advice),
            _("Best"): choice_text(advice.best),
            _("Lead"): lead_text(advice),
        }
    )
    for at, plan in enumerate(advice.best.plans):
        head += labelled({"" if at else _("Plans"): plan_text(plan)})
    rows = [[_("Win"), _("Points"), _("Choice"), _("Playing for")]]
    for choice in advice:
        plans = commas(map(share_text, choice.plans[:PLANS_IN_ROW]))
        rows.append([chance_text(choice), value_text(choice), move_text(choice), plans])
    return "\n".join(
        [*head, "", *columns(rows, right=2, indent=2), "", *labelled(advice_assumptions(advice))]
    )


def plan_data(plan: Plan) -> dict[str, Any]:
    return {
        "key": plan.key,
        "name": plan.name,
        "share": plan.share,
        "hand": str(plan.hand),
        "by": plan.example.situation.by,
        "points": plan.example.points,
    }


def choice_data(choice: Choice) -> dict[str, Any]:
    return {
        "action": choice.action,
        "meld": None if choice.meld is None else str(choice.meld),
        **{name: getattr(choice, name) for name in ("discard", "chance", "value")},
        "plans": [plan_data(plan) for plan in choice.plans],
    }


def advice_data(advice: Advice) -> dict[str, Any]:
    names = ("offered", "offered_by", "draws", "estimated_draws", "goal", "rivals", "claims", "effort")
    return {
        "hand": str(advice.hand),
        **{name: getattr(advice, name) for name in (*names, "exact", "loss")},
        "seen": list(advice.seen),
        "seat": advice.situation.seat,
        "prevailing": advice.situation.prevailing,
        "rules": advice.rules.name,
        "choices": [choice_data(choice) for choice in advice],
    }
