"""A review as one page. The words are all made here; the script only lays them out."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any

from fansolve.games.review.results import Rated, Review, Reviewed
from fansolve.notation.parsing import read_kinds
from fansolve.questions.advice.results import Plan
from fansolve.show.pictures.boxes import SHARED, shared_tiles
from fansolve.show.pictures.tiles import BACK, HEIGHT, WIDTH
from fansolve.show.text import reviews as words
from fansolve.show.text.advice import prize_text
from fansolve.show.text.tiles import tile_name, words_and_tiles
from fansolve_models.groups import CONCEALED_KONG
from fansolve_models.hands import PlainHand
from fansolve_models.language import _, ngettext, spoken
from fansolve_models.phrases import clauses, colon, commas, name_of, wind_name
from fansolve_models.tiles import NAMES

STYLE = files(__package__).joinpath("reviews.css").read_text("utf-8")
SCRIPT = files(__package__).joinpath("reviews.js").read_text("utf-8")

_COSTLIEST = 8
_CHOICES = 4
_GRAVE = 1.0  # points lost; our choice


def review_html(review: Review) -> str:
    names, deals = words.deal_names(review), review.deals
    places = {
        id(each): f"#{deal}-{step}"
        for deal, steps in enumerate(deals, 1)
        for step, each in enumerate(steps, 1)
    }
    players = [words.player_text(review, who) for who in review.players]
    title = (
        _("Review of {player}'s play").format(player=players[0]) if len(players) == 1 else _("Game review")
    )

    figures = [row[1:] if len(players) == 1 else row for row in words.players_rows(review)]

    def links(decisions: list[Reviewed]) -> str:
        return "".join(
            f'<a href="{places[id(each)]}">{_tag("span", words.place_text(each, names))}'
            f"{_tag('b', _minus(each.loss or 0) if each.mistake else '')}"
            f"<small>{_pictured(words.note_text(each) or words.verdict_text(each))}</small></a>"
            for each in decisions
        )

    sections = {
        _("The costliest decisions"): links(review.costliest(_COSTLIEST)),
        _("Where the points went"): _kinds(review),
        _("Wins passed up, and ready hands that could not win"): links(review.remarks),
        _("Problems in the log"): "".join(_tag("p", problem) for problem in review.problems),
    }
    # Within a script element only `<` could end the data early.
    data = json.dumps([_deal(deal, names) for deal in deals], ensure_ascii=False).replace("<", "\\u003c")
    return "\n".join(
        [
            f'<!DOCTYPE html>\n<html lang="{spoken()}">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<link rel="icon" href="data:,">',
            f"{_tag('title', title)}\n<style>{STYLE}</style>\n</head>\n<body>",
            f"<header>{_tag('h1', title)}{_table(figures)}",
            *(_tag("p", caveat) for caveat in words.caveats(review)),
            f"</header>\n<main>\n{_stepper()}\n<aside>",
            *(f"<section>{_tag('h2', name)}{body}</section>" for name, body in sections.items() if body),
            f"</aside>\n</main>\n{shared_tiles()}",
            f'<script type="application/json" id="deals">{data}</script>',
            f'<script type="module">{SCRIPT}</script>\n</body>\n</html>\n',
        ]
    )


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes and ' '}{attributes}>{escape(text)}</{name}>"


def _pictured(sentence: str) -> str:
    """As markup, with the tiles that it names drawn."""
    return "".join(
        escape(part) if isinstance(part, str) else _drawn(part.names) for part in words_and_tiles(sentence)
    )


def _drawn(names: Sequence[str]) -> str:
    faces = "".join(f'<use href="#{SHARED}{name}" x="{at * WIDTH}"/>' for at, name in enumerate(names))
    label = escape(commas(map(tile_name, names)))
    box = f'viewBox="0 0 {len(names) * WIDTH} {HEIGHT}"'
    return f'<svg class="tiles inline" {box} role="img" aria-label="{label}">{faces}</svg>'


def _minus(loss: float) -> str:
    return f"{-loss:z.1f}".replace("-", "−")


def _table(rows: list[list[str]]) -> str:
    cells = ["".join(_tag("td" if at else "th", cell) for cell in row) for at, row in enumerate(rows)]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _kinds(review: Review) -> str:
    kinds = review.kinds
    most = max((sums.loss for sums in kinds.values()), default=0)
    return "".join(
        f'<div class="kind">{_tag("span", clauses(words.mistake_name(kind), words.times_text(sums)))}'
        f'{_tag("b", _minus(sums.loss))}<svg aria-hidden="true">'
        f'<rect width="{sums.loss / most:.1%}" height="6" rx="3"/></svg></div>'
        for kind, sums in kinds.items()
    )


def _stepper() -> str:
    buttons = {"back": _("Back"), "next": _("Next"), "mistake": _("Next mistake")}
    keys = {"played": _("As played"), "best": _("Best choice"), "grave": _("A point or more lost")}
    titles = "".join(_tag("th", title) for title in (_("Choice"), _("Win"), _("Points")))
    return "".join(
        [
            f'<section id="stepper">{_tag("noscript", _("Stepping through the deals needs JavaScript."))}',
            f'<select id="deal" aria-label="{escape(_("Deal"))}"></select>{_tag("p", "", _id("outcome"))}',
            f"<figure>{_tag('figcaption', _('Chance of winning, by turn'))}",
            '<svg id="plot" role="img"></svg><div class="keys">',
            *(_tag("span", text, f'class="{key}"') for key, text in keys.items()),
            "</div></figure><nav>",
            *(_tag("button", text, _id(key)) for key, text in buttons.items()),
            '</nav><div aria-live="polite"><h2 id="turn"></h2>',
            '<div class="felt"><div id="offer"></div><div id="hand"></div></div>',
            '<p id="verdict"></p><p id="note"></p></div>',
            f'<table><thead><tr>{titles}</tr></thead><tbody id="choices"></tbody></table>',
            '<p id="plan"></p><div id="example"></div>',
            f'<details>{_tag("summary", _("Tiles seen"))}<div id="seen"></div></details></section>',
        ]
    )


def _id(name: str) -> str:
    return f'id="{name}"'


def _deal(decisions: list[Reviewed], names: dict[int, str]) -> dict[str, Any]:
    first = decisions[0]
    row, net = first.row, first.row[f"score_{first.row['seat'].lower()}"]
    name, loss = names[id(first)], sum(each.loss or 0 for each in decisions)
    outcome = clauses(
        _("{wind} round").format(wind=wind_name(row["prevailing"])),
        _("won") if row["won"] else _("not won"),
        "" if net is None else _("score {net:+}").format(net=net),
        words.loss_text(loss),
        _("id {match}").format(match=row["match"]),
    )
    return {"name": colon(name, _minus(loss)), "outcome": outcome, "steps": [*map(_step, decisions)]}


def _step(each: Reviewed) -> dict[str, Any]:
    row, played, plan = each.row, each.played, each.plan
    draws = ngettext("{draws} draw left", "{draws} draws left", row["draws"]).format(draws=row["draws"])
    shown = [choice for at, choice in enumerate(each.choices) if at < _CHOICES or choice is played]
    return {
        "turn": row["turn"],
        "title": clauses(_("Turn {turn}").format(turn=row["turn"]), draws),
        "hand": _groups(each.hand, drawn=row["by"] == "self"),
        "melds": len(each.hand.declared),
        "handText": each.hand.spaced,
        "offer": _pictured(words.offer_text(each)),
        "discard": row["played_discard"],
        "bestDiscard": each.mistake and each.best.discard,
        "grade": "good" if not each.mistake else "grave" if (each.loss or 0) >= _GRAVE else "slight",
        "verdict": _pictured(words.verdict_text(each)),
        "loss": each.mistake and colon(words.mistake_name(each.mistake), words.loss_text(each.loss or 0)),
        "note": words.note_text(each),
        "chance": round((played or each.best).chance, 3),
        "bestChance": round(each.best.chance, 3),
        "choices": [_choice(choice, choice is played) for choice in shown],
        "plan": plan and _plan_text(plan),
        "example": plan and _groups(plan.hand, drawn=True),
        "exampleText": plan and plan.hand.spaced,
        "seen": " ".join(NAMES[kind] for kind in read_kinds(row["seen"])),
    }


def _plan_text(plan: Plan) -> str:
    wording = _("The better choice wins most often with {fan}, as here for {prize}:")
    return wording.format(fan=name_of(plan.fan) if plan.fan else _("no fan"), prize=prize_text(plan))


def _choice(choice: Rated, is_played: bool) -> list[object]:
    return [
        _pictured(words.rated_text(choice)),
        f"{choice.chance:.1%}",
        f"{choice.value:+z.1f}",
        is_played,
    ]


def _groups(hand: PlainHand, drawn: bool) -> list[str]:
    """The declared sets, the loose tiles, and the last one apart if it was `drawn`."""
    sets = [
        (BACK, *group.tiles[1:3], BACK) if group.state == CONCEALED_KONG else group.tiles
        for group in hand.declared
    ]
    last = [] if hand.winning is None or not drawn else [hand.winning]
    loose = hand.minus(last[0]).loose if last else hand.loose
    return [
        " ".join(names) for names in (*sets, *([NAMES[k] for k in kinds] for kinds in (loose, last))) if names
    ]
