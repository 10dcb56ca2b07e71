"""The picture of advice. Its sentences are those of the printed report."""

from fansolve.questions.advice.results import Advice, Choice, Plan
from fansolve.show.pictures.boxes import (
    GOLD,
    GOOD,
    QUIET,
    Box,
    Picture,
    card,
    column,
    document,
    footer,
    headed,
    note,
    row,
    scaled,
    text,
    titled,
)
from fansolve.show.pictures.hands import GAP, SMALL, group_box, hand_box, small_tiles
from fansolve.show.text.advice import (
    advice_assumptions,
    chance_text,
    choice_text,
    lead_text,
    move_text,
    offer_text,
    prize_text,
    share_text,
    value_text,
)
from fansolve_models.language import _
from fansolve_models.phrases import colon

_BAR_WIDTH, _BAR_HEIGHT = 140, 22


def advice_svg(advice: Advice) -> Picture:
    best, lead = colon(_("Best"), choice_text(advice.best)), lead_text(advice)
    likeliest = max(choice.chance for choice in advice)
    rows = [_choice_row(choice, likeliest, choice is advice.best) for choice in advice]
    sections = [
        hand_box(advice.hand),
        row([small_tiles([advice.offered]), text(offer_text(advice))], GAP) if advice.offered else Box(),
        column([text(best, GOOD, bold=True), note(lead and colon(_("Lead"), lead))], 4),
        titled(_("Plans"), map(_plan_box, advice.best.plans)),
        headed((_("Choice"), _("Win"), "", _("Points"), _("Playing for")), rows),
        footer(advice_assumptions(advice)),
    ]
    return document(card(sections), f"{advice.hand}. {best}")


def _plan_box(plan: Plan) -> Box:
    return column([text(colon(share_text(plan), prize_text(plan))), scaled(hand_box(plan.hand), SMALL)], 6)


def _choice_row(choice: Choice, likeliest: float, best: bool) -> list[Box]:
    meld = Box() if choice.meld is None else scaled(group_box(choice.meld), SMALL)
    move = row([meld, small_tiles(filter(None, [choice.discard]))], GAP)
    length = max(round(_BAR_WIDTH * choice.chance / likeliest), 2) if choice.chance else 0
    bar = f'<rect width="{length}" height="{_BAR_HEIGHT}" rx="4" fill="{GOLD if best else QUIET}"/>'
    return [
        move if move.body else text(move_text(choice), bold=best),
        text(chance_text(choice), bold=best),
        Box(_BAR_WIDTH, _BAR_HEIGHT, bar),
        text(value_text(choice), bold=best),
        column(note(share_text(plan)) for plan in choice.plans[:1]),
    ]
