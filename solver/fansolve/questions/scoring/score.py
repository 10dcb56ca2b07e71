"""`score`: the best total for a winning hand."""

from mypy_extensions import i64

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash, code_of
from fansolve.questions.scoring.arguments import load_hand, name_winning
from fansolve.questions.scoring.results import Score
from fansolve_models.errors import HandError, NotAWinError
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.phrases import name_of, semicolons
from fansolve_models.signatures import (
    Declared,
    EngineName,
    Flag,
    Flowers,
    HandGiven,
    Replacement,
    RulesGiven,
    Seasons,
    Text,
    Way,
    Wind,
)
from fansolve_models.situation import declared_bits
from fansolve_models.tiles import HAND_SIZE, NAMES, names_in
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.shapes import STANDARD


# The commonest keywords come first, because the compiled call searches for them in this order.
def score(
    hand: HandGiven,
    *,
    by: Way = None,
    seat: Wind = None,
    prevailing: Wind = None,
    rules: RulesGiven = "mcr",
    flowers: Flowers = None,
    last_of_wall: Flag = None,
    replacement: Replacement = None,
    last_tile: Flag = None,
    winning: Text = None,
    seasons: Seasons = None,
    first_turn: Flag = None,
    declared: Declared = None,
    notation: Text = None,
    engine: EngineName = None,
) -> Score:
    """The best score of fourteen tiles, given as text or as a `Hand`.

    Whatever neither the text nor an argument states is ordinary: won by "discard" (or "self", "rob"),
    seat and prevailing wind "E", no flowers, and none of `last_of_wall`, `last_tile`, `first_turn` or
    `replacement` ("kong", "flower"). The winning tile is the last loose one, unless `winning` names it.
    `declared` names facts that the tiles do not show, where the rules have such.
    `rules` is a built-in name, a path or a `Rules`. `engine="solver"` solves the models live.

    Raises `NotAWinError` if the tiles do not win, and `HandError` if they or the situation cannot be.
    """
    prepared = engine_for(rules, engine)
    scorer = prepared.take()
    try:
        stated = load_hand(scorer.tiles, hand, HAND_SIZE, notation)
        if winning is not None:
            name_winning(scorer.tiles, winning, notation, hand)
        situation = code_of(
            stated, by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn
        )
        if declared is not None:
            situation |= declared_bits(prepared.facts, declared)
        score_or_raise(prepared, scorer, situation)
        return Score(prepared, scorer, situation)
    finally:
        prepared.give(scorer)


def score_or_raise(engine: Engine, scorer: Scorer, situation: i64) -> None:
    """Scores the full hand in the scorer's tiles."""
    reason = clash(scorer.tiles, situation)
    if reason:
        raise HandError(_(reason).format(NAMES[scorer.tiles.winning]))
    if not scorer.score(situation):
        raise _not_a_win(engine, scorer)


def _is_standard(hand: PlainHand) -> bool:
    scorer = engine_for(Rules("", "", ())).take()
    scorer.tiles.load(hand)
    return scorer.score(0)


def _not_a_win(engine: Engine, scorer: Scorer) -> NotAWinError:
    tiles, situation = scorer.tiles, scorer.situation
    hand, last = PlainHand(*tiles.parts()), NAMES[tiles.winning]
    shapes = engine.shapes_matched(scorer, situation)
    for item in engine.rules.enabled if engine.instances.conditional else ():
        if item.key in engine.instances.conditional and item.form in shapes:
            needs = _("{hand} has the tiles of {form}, but does not win without the rest of it: {rule}")
            rule = _(item.description) or semicolons(*map(str, item.when))
            return NotAWinError(needs.format(hand=hand.spaced, form=name_of(item), rule=rule))
    scorer.give_back()
    waits = names_in(scorer.waits(situation) & ~tiles.owned_outright())
    if engine.rules.forms[0] != STANDARD and _is_standard(hand):
        from fansolve_models.vocabulary.shape_words import restriction_in_words

        narrowed = _("{hand} is four sets and a pair, but is no win under {rules}. {rule}")
        rule = restriction_in_words(engine.rules.forms[0])
        return NotAWinError(narrowed.format(hand=hand.spaced, rules=engine.rules.name, rule=rule), waits)
    if waits:
        message = _("{hand} is not a winning hand; the thirteen tiles before {last} were waiting on {waits}")
    else:
        message = _(
            "{hand} is not a winning hand; the thirteen tiles before {last} were not waiting on any tile"
        )
    # The same tiles with nothing declared may make a special hand.
    loose = [kind for group in hand.declared for kind in group.kinds[:3]]
    tiles.load(PlainHand((*loose, *hand.loose), (), hand.winning))
    forms = engine.rules.forms
    fitted = [forms[at] for at in sorted(scorer.shapes_fitted(situation)) if at < len(forms)]
    special = [_(form.name) for form in fitted if form.key != STANDARD.key]
    if special and hand.declared and not waits:
        message = _("{hand} is not a winning hand")
    if special and any(group.melded for group in hand.declared):
        message += _(". Its tiles make {form}, but under {rules} that hand may not be melded so")
    elif special and hand.declared:
        message += _(". Its tiles make {form}, but under {rules} that hand may not have this kong")
    fields = {"hand": hand.spaced, "last": last, "waits": " ".join(waits), "rules": engine.rules.name}
    return NotAWinError(message.format(form=special[0] if special else "", **fields), waits)
