"""A review as text and as plain data, and the words that its page shares."""

from typing import Any

from fansolve.games.review.results import Mistake, Rated, Review, Reviewed, Sums
from fansolve.show.text.layout import PAGE_WIDTH, columns, wrapped
from fansolve_models.language import N_, _, ngettext, pgettext
from fansolve_models.phrases import clauses, colon, remarked, seat_name, sentences

COSTLIEST = 5
MOST_REMARKS = 10  # on a terminal

_MISTAKES: dict[Mistake, str] = {
    "passed_win": N_("Passing up a win"),
    "cheap_win": N_("Taking a win that was too cheap"),
    "missed_claim": N_("Letting a good claim go"),
    "needless_claim": N_("Claiming when passing was better"),
    "wrong_claim": N_("Claiming the wrong set"),
    "kong": N_("Making or missing a kong"),
    "slow_discard": N_("A discard that slowed the hand"),
    "hasty_discard": N_("A discard for speed over points"),
    "poorer_wait": N_("Choosing the poorer wait"),
    "narrow_discard": N_("A discard that left fewer ways to win"),
    "cheap_discard": N_("A discard that made the hand cheaper"),
}
_MOVES = {
    "win": N_("win"),
    "pass": N_("pass"),
    "discard": N_("discard {tile}"),
    "kong": N_("kong {meld}"),
    "pung": N_("pung {meld}"),
    "chow": N_("chow {meld}"),
}


def mistake_name(kind: Mistake) -> str:
    return _(_MISTAKES[kind])


def rated_text(choice: Rated) -> str:
    return _(_MOVES[choice.action]).format(meld=choice.meld, tile=choice.discard)


def played_text(each: Reviewed) -> str:
    row = each.row
    return _(_MOVES[row["played"]]).format(meld=row["played_meld"], tile=row["played_discard"])


def loss_text(loss: float) -> str:
    return _("{loss:.1f} points lost").format(loss=loss)


def player_text(review: Review, who: str) -> str:
    """A seat is worded, unless somebody has it for a name."""
    is_name = len(who) > 1 or any(each.row["player"] == who for each in review.decisions)
    return who if is_name else seat_name(who)


def deal_names(review: Review) -> dict[int, str]:
    """By the `id` of each decision. One game keeps its own numbers; anything else is counted through."""
    own_numbers = len({each.row["game"] or each.row["match"] for each in review.decisions}) == 1
    has_several = len(review.players) > 1
    names = {}
    for number, match in enumerate(review.matches, 1):
        for each in match:
            deal = _("Deal {deal}").format(deal=each.row["deal"] if own_numbers else number)
            seat, name = seat_name(each.row["seat"]), has_several and each.row["player"]
            names[id(each)] = clauses(deal, remarked(name, seat) if name else seat)
    return names


def place_text(each: Reviewed, names: dict[int, str]) -> str:
    return _("{deal}, turn {turn}").format(deal=names[id(each)], turn=each.row["turn"])


def offer_text(each: Reviewed) -> str:
    if not each.offered:
        return ""
    wording = (
        _("{player} adds {tile} to a pung") if each.row["by"] == "rob" else _("{player} discards {tile}")
    )
    return wording.format(tile=each.offered, player=seat_name(each.row["offered_by"]))


def verdict_text(each: Reviewed) -> str:
    if each.played is None:
        return _("Played: {played}, which these rules do not allow.").format(played=played_text(each))
    if each.mistake is None:
        return _("Played: {played}, as good as any.").format(played=played_text(each))
    return _("Played: {played}. Better: {best}.").format(played=played_text(each), best=rated_text(each.best))


def note_text(each: Reviewed) -> str:
    return sentences(
        _("A legal win was passed up.") * each.passed_win,
        _("The hand is now ready, but no tile makes a legal win.") * (each.ready == "not_legal"),
        _("The hand is now ready, but legal only if self-drawn.") * (each.ready == "self_drawn_only"),
        _("Another player's claim came first.") * each.row["overruled"],
    )


def caveats(review: Review) -> list[str]:
    repeats = ngettext(
        "{count} repeated deal was passed over.", "{count} repeated deals were passed over.", review.repeats
    )
    return [
        sentences(
            _("Defence is not judged: a tile thrown for safety counts as a loss, and a risky one does not."),
            _(
                "Losses are estimates of expected points under {rules}, from what the player could see."
            ).format(rules=review.rules.name),
        ),
        *[_("The log has more deals, which were not reviewed.")] * review.more,
        *[repeats.format(count=review.repeats)] * bool(review.repeats),
    ]


def players_rows(review: Review) -> list[list[str]]:
    rows = [
        [
            _("Player"),
            pgettext("played", "Deals"),
            _("Decisions"),
            _("Best choice"),
            _("Points lost"),
            _("Per deal"),
        ]
    ]
    for who, sums in review.players.items():
        share, each = sums.best / (sums.decisions or 1), sums.loss / (sums.deals or 1)
        figures = [
            f"{sums.deals:,}",
            f"{sums.decisions:,}",
            f"{share:.0%}",
            f"{sums.loss:.1f}",
            f"{each:.1f}",
        ]
        rows.append([player_text(review, who), *figures])
    return rows


def times_text(sums: Sums) -> str:
    return ngettext("{count} time", "{count} times", sums.decisions).format(count=sums.decisions)


def _decision_lines(each: Reviewed, names: dict[int, str]) -> list[str]:
    head = place_text(each, names)
    lines = [clauses(each.hand.spaced, offer_text(each)), sentences(verdict_text(each), note_text(each))]
    return [
        f"  {colon(head, loss_text(each.loss or 0)) if each.mistake else head}",
        *(part for line in lines for part in wrapped(line, PAGE_WIDTH, "    ")),
    ]


def review_text(review: Review, top: int = COSTLIEST) -> str:
    names, costliest = deal_names(review), review.costliest(top)
    kinds = [
        [f"{sums.loss:.1f}", times_text(sums), mistake_name(kind)] for kind, sums in review.kinds.items()
    ]
    listed = {*map(id, costliest)}
    remarks = [each for each in review.remarks if id(each) not in listed]
    more = len(remarks) - MOST_REMARKS
    sections = {
        _("Where the points went"): columns(kinds, right=2, indent=2),
        _("The costliest decisions"): [line for each in costliest for line in _decision_lines(each, names)],
        _("Wins passed up, and ready hands that could not win"): [
            *(line for each in remarks[:MOST_REMARKS] for line in _decision_lines(each, names)),
            *[f"  {_('and {count} more').format(count=more)}"] * (more > 0),
        ],
        _("Problems in the log"): [f"  {problem}" for problem in review.problems],
    }
    blocks = [
        columns(players_rows(review)),
        *([title, *lines] for title, lines in sections.items() if lines),
        [line for caveat in caveats(review) for line in wrapped(caveat, PAGE_WIDTH)],
    ]
    return "\n\n".join("\n".join(block) for block in blocks)


def _decision_data(each: Reviewed) -> dict[str, Any]:
    return {**each.cells, "note": note_text(each)}


def review_data(review: Review, top: int = COSTLIEST) -> dict[str, Any]:
    return {
        "rules": review.rules.name,
        "player": review.player,
        "deals": len(review.matches),
        "more": review.more,
        "repeats": review.repeats,
        "problems": list(review.problems),
        "summary": [{"player": who, **sums._asdict()} for who, sums in review.players.items()],
        "kinds": [
            {"kind": kind, "name": mistake_name(kind), "decisions": sums.decisions, "loss": sums.loss}
            for kind, sums in review.kinds.items()
        ],
        "costliest": [*map(_decision_data, review.costliest(top))],
        "decisions": [*map(_decision_data, review.decisions)],
    }
