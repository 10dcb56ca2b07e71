"""Notices a column that seems meant for an argument, since its rows would quietly get the default.

Such a column is never read: `seat_wind` and `self_drawn` may as well be a user's counts of those fans.
"""

from collections.abc import Iterable, Sequence

from fansolve.tables.columns import plain_name

_OTHER_NAMES = {
    "by": "self_drawn self_draw selfdrawn is_self_drawn isselfdrawn tsumo zimo won_by win_by win_type 自摸",
    "seat": "seat_wind seatwind own_wind player_wind wind 门风",
    "prevailing": "prevailing_wind prevalent prevalent_wind prevalentwind round_wind table_wind quan 圈风",
    "winning": "winning_tile win_tile wintile 和牌张",
    "flowers": "flower flower_count flowercount 花牌",
    "last_of_wall": "wall_last is_wall_last iswalllast",
    "last_tile": "lasttile is_4th_tile is4thtile",
}
_MEANT = {name: argument for argument, names in _OTHER_NAMES.items() for name in names.split()}


def unread_notes(titles: Sequence[object], arguments: Iterable[str], stated: Iterable[str]) -> list[str]:
    """`stated` are the arguments that a keyword gives."""
    missing = set(arguments).difference(stated, map(plain_name, titles))
    return [
        f"the column {title!r} is not read; the one that counts is named {meant!r}"
        + ", and holds discard, self or rob" * (meant == "by")
        for title in titles
        if (meant := _MEANT.get(plain_name(title))) in missing
    ]
