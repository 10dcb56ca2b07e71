"""A hand and its situation as a report echoes them, so that a player can check what was understood."""

from fansolve.questions.scoring.readings import Split
from fansolve_models.hands import PlainHand
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import clauses
from fansolve_models.situation import Situation
from fansolve_models.tiles import KIND_OF, write_tiles


def hand_lines(hand: PlainHand, split: Split | None = None) -> dict[str, str]:
    return {_("Hand"): hand.spaced if split is None else by_sets(hand, split), _("Kongs"): kongs_text(hand)}


def by_sets(hand: PlainHand, split: Split) -> str:
    """Text that reads back as the same hand: so the winning tile comes last, after the rest of its group."""
    loose = [group for at, group in enumerate(split) if not group.declared and at != split.place]
    words = ["".join(map(str, hand.declared)), *(str(group) for group in loose if group.sort != "single")]
    words.append(write_tiles(sorted(group.kinds[0] for group in loose if group.sort == "single"), " "))
    if split.place is not None and split.winning is not None:
        last, winning = split.groups[split.place], KIND_OF[split.winning]
        rest = write_tiles(kind for kind in last.kinds if kind != winning)
        words += [str(last)] if last.kinds[-1] == winning else [rest, split.winning]
    return " ".join(filter(None, words))


def kongs_text(hand: PlainHand) -> str:
    """In words, since `[EEEE]` is concealed but looks melded."""
    return clauses(
        *(
            (_("{kong} is melded") if kong.melded else _("{kong} is concealed")).format(
                kong=write_tiles(kong.kinds)
            )
            for kong in hand.declared
            if kong.sort == "kong"
        )
    )


def copies_text(left: int) -> str:
    return ngettext("{left} copy left", "{left} copies left", left).format(left=left)


def standing_text(situation: Situation) -> str:
    """The situation of a player who has not won."""
    return clauses(*(phrase for argument, phrase in situation.phrases().items() if argument != "by"))
