"""The picture of ranked discards."""

from fansolve.questions.discards_results import Discard, Discards
from fansolve.questions.waits_results import WinningTile
from fansolve.show.pictures.boxes import (
    GOLD,
    Box,
    Picture,
    card,
    column,
    document,
    footer,
    headed,
    note,
    row,
    text,
)
from fansolve.show.pictures.hands import hand_box, small_tiles
from fansolve.show.pictures.waits import total_box
from fansolve.show.text.discards import closing_lines, win_text
from fansolve.show.text.distances import goal_text
from fansolve_models.language import _
from fansolve_models.phrases import colon


def discards_svg(discards: Discards) -> Picture:
    first, win = discards[0].distance, win_text(discards)
    sections = [
        hand_box(discards.hand),
        text(colon(_("Complete"), win), GOLD, bold=True) if win else Box(),
        text(colon(_("Goal"), goal_text(first)), bold=True),
        headed((_("Discard"), _("Distance"), _("Left"), _("Useful")), [*map(_discard_row, discards)]),
        footer(closing_lines(discards)),
    ]
    return document(
        card(sections), _("{hand}. The best discard is {best}").format(hand=discards.hand, best=discards[0])
    )


def _discard_row(choice: Discard) -> list[Box]:
    exchanges = _("none") if choice.exchanges is None else str(choice.exchanges)
    useful = [wait for wait in choice.waits if wait.tile in choice.useful]
    # A ready hand's useful tiles are among its waits, which are shown with their worth.
    plain = Box() if len(useful) == len(choice.useful) else small_tiles(choice.useful)
    shown = column([plain, *map(_wait_box, choice.waits)], 6)
    return [small_tiles([choice.tile]), text(exchanges, bold=True), text(str(choice.left)), shown]


def _wait_box(wait: WinningTile) -> Box:
    ways = [total_box(wait.discard), note(_("by discard")), total_box(wait.self_drawn), note(_("self-drawn"))]
    return row([note(_("waits on")), small_tiles([wait.tile]), *ways], 12)
