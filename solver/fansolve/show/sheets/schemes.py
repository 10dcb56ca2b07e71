"""A scheme in a player's words: enough for a table to reach the figures that `settle` does."""

from collections.abc import Iterator

from fansolve_models.language import _
from fansolve_models.phrases import commas, name_of
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.schemes import Scheme

_PAIRS_IN_THIRTEEN = 6


def payment_sentences(scheme: Scheme) -> list[str]:
    return [*_payments(scheme), *_losers(scheme)]


def total_sentences(rules: Rules) -> Iterator[str]:
    scheme = rules.scheme
    if scheme.doubles:
        yield _("Add the points, and double the sum once for each double.")
    else:
        yield _("Add the points of the fans.")
    if scheme.rounding > 1:
        yield _("Round to the nearest {step}, halves upward.").format(step=scheme.rounding)
    if rules.minimum:
        yield _("A win needs {minimum} points, flowers aside.").format(minimum=rules.minimum)
    if scheme.limit:
        yield _("The limit is {limit}.").format(limit=scheme.limit)
    if any(item.alone and item.points > scheme.limit > 0 for item in rules.enabled):
        yield _("A hand that is listed above the limit scores alone, at its listed value.")
    if any(item.series for item in rules.enabled):
        yield _("Only the best of a series counts.")
    if any(item.limits for item in rules.enabled):
        yield _("A hand valued in limits scores alone; a higher ordinary score counts instead.")
    if apart := [name_of(item) for item in rules.enabled if item.key in scheme.apart]:
        yield _(
            "These are totalled apart, and added to a hand that scores alone, up to the limit: {names}."
        ).format(names=commas(apart))


def _payments(scheme: Scheme) -> Iterator[str]:
    if scheme.payment_table:
        rows = commas(f"{least}+ = {worth}" for least, worth in scheme.payment_table)
        yield _("For payments, the total is first replaced from this table: {rows}.").format(rows=rows)
    drawn, gave, others = (_due(scheme, n) for n in (scheme.self_drawn, scheme.discarder, scheme.others))
    if drawn == gave == others:
        yield _("Each player pays the winner {due}.").format(due=drawn)
    else:
        yield _("The discarder pays {due}, and the other two {others} each.").format(due=gave, others=others)
        yield _("After a self-drawn win all three pay {due}.").format(due=drawn)
    if scheme.others_at_most:
        yield _(
            "After a discard the other two pay at most {most} each, and the discarder makes up the rest."
        ).format(most=scheme.others_at_most + scheme.base_payment)
        if scheme.discarder == scheme.others:
            yield _("If nobody is held responsible for the discard, all three pay alike.")


def _due(scheme: Scheme, times: int) -> str:
    if not times:
        return str(scheme.base_payment)
    due = _("the total") if times == 1 else _("{times} times the total").format(times=times)
    return _("{base} plus {due}").format(base=scheme.base_payment, due=due) if scheme.base_payment else due


def _losers(scheme: Scheme) -> Iterator[str]:
    if scheme.losers_score:
        yield _("The losers score their hands too, and of each two the lower pays the higher the difference.")
        if scheme.losers_pairs == 1:
            yield _("Only one of a loser's pairs can score.")
        elif scheme.losers_pairs < _PAIRS_IN_THIRTEEN:
            yield _("At most {count} of a loser's pairs can score.").format(count=scheme.losers_pairs)
        if scheme.fishing:
            yield _(
                "A loser who lacks one tile for a hand that scores alone is fishing, "
                "and may take {share:.0%} of its points instead."
            ).format(share=scheme.fishing)
    if scheme.east == 2:
        yield _("East pays and receives double.")
    elif scheme.east > 2:
        yield _("All that East pays or receives is multiplied by {times}.").format(times=scheme.east)
