"""Where PyMahjongGB names or orders a fan otherwise than we do."""

from fansolve_models.vocabulary.items import Item

_ENGLISH = {
    "all_fives": "All Five",
    "robbing_the_kong": "Robbing The Kong",
    "two_dragon_pungs": "Two Dragons Pungs",
}
_CHINESE = {"edge_wait": "独听・边张", "closed_wait": "独听・嵌张", "single_wait": "独听・单钓"}
# The number of the fan that each comes straight after.
_FOLLOWS = {"two_concealed_kongs": 53, "concealed_kong_and_melded_kong": 81}


def peer_names(item: Item) -> tuple[str, str]:
    """Chinese, then English."""
    return _CHINESE.get(item.key, item.chinese), _ENGLISH.get(item.key, item.name.replace("Honour", "Honor"))


def peer_order(item: Item) -> int:
    return 2 * _FOLLOWS[item.key] + 1 if item.key in _FOLLOWS else 2 * (item.number or 0)
