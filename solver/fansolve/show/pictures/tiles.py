"""The art of each tile, 60 wide and 80 high. Characters are strokes, so that no Chinese font is needed."""

from collections.abc import Iterable

from fansolve_models.tiles import FIRST_WIND, NAMES

WIDTH = 60
HEIGHT = 80
BACK = "back"
FLOWERS = ("F1", "F2", "F3", "F4")  # plum, orchid, bamboo, chrysanthemum
SEASONS = ("T1", "T2", "T3", "T4")  # spring, summer, autumn, winter

_RED, _GREEN, _BLUE, _BLACK, _IVORY = "#c4161c", "#0b7a3b", "#17479e", "#1b1f2a", "#fffdf5"
_PINK, _AMBER, _BROWN, _PURPLE = "#d6457f", "#d98200", "#6b4423", "#7040a8"
_INKS = {"r": _RED, "g": _GREEN, "b": _BLUE}
_BODY = '<rect x="1" y="1" width="58" height="78" rx="7" fill="#d9cfae" stroke="#5c5a50" stroke-width="2"/>'
_FACE = '<rect x="2" y="2" width="56" height="72" rx="6" fill="{}"/>'

# Each is drawn in a square of side 100.
_NUMERALS = (
    "M6 54L94 50",
    "M25 26H75M8 78H92",
    "M20 14H80M27 50H73M6 88H94",
    "M10 20L14 88M10 20H90L86 88M14 80H86M40 20Q40 50 26 62M60 20V50Q60 58 68 58H86",
    "M18 10H82M46 10L36 90M20 48H70L68 90M4 90H96",
    "M46 4L54 20M6 36H94M38 56Q30 78 12 92M60 56Q76 72 86 92",
    "M6 52L92 34M42 6V76Q42 90 56 90H86V76",
    "M38 24Q36 66 6 90M56 12Q62 66 94 90",
    "M10 34H64V78Q64 90 76 90H92V72M40 4Q42 66 8 92",
)
_MYRIAD = (
    "M10 12H90M34 2V22M66 2V22M26 29H74V55H26ZM26 42H74M50 29V84"
    "M12 98V67H88V92Q88 98 78 98M30 87L68 83M63 77L71 89"
)
_HONOURS = {
    "E": "M14 18H86M24 33H76V63H24ZM24 48H76M50 2V98M48 64Q32 82 5 92M52 64Q68 82 95 92",
    "S": "M14 17H86M50 2V35M14 97V35H86V90Q86 97 74 96M37 45L41 55M63 45L59 55M31 60H69M29 76H71M50 60V95",
    "W": "M6 12H94M14 37L17 93M14 37H86L83 93M17 86H83M40 12V42Q40 60 28 68M60 12V58Q60 65 67 65H82",
    "N": "M36 8V94M9 38H36M5 79L36 65M62 5V80Q62 91 72 91H94V75M91 27Q78 42 62 48",
    "C": "M12 28L18 66M12 28H88L82 66M18 62H82M50 0V104",
    "F": "M15 9H42Q32 32 4 45M15 20L26 28M52 3Q66 30 96 43M73 6L62 15M88 17L74 27"
    "M21 46H41V60H21L19 74H41Q41 98 27 96M58 44Q58 57 52 63M58 44H76V56Q76 61 89 60"
    "M54 72H81Q73 90 50 98M57 78Q70 92 94 98",
}

# By rank: the size of a pip, then each pip's ink and centre. A stick may also lean by some degrees.
_DOTS = {
    2: (12, "g 30 22, b 30 54"),
    3: (9.5, "b 15 17, r 30 38, g 45 59"),
    4: (10, "b 18 22, g 42 22, g 18 54, b 42 54"),
    5: (9, "b 16 18, g 44 18, r 30 38, g 16 58, b 44 58"),
    6: (8.5, "g 20 15, g 40 15, r 20 42, r 40 42, r 20 61, r 40 61"),
    7: (7, "g 14 13, g 30 20, g 46 27, r 21 46, r 39 46, r 21 63, r 39 63"),
    8: (7.5, "b 20 13, b 40 13, b 20 30, b 40 30, b 20 47, b 40 47, b 20 64, b 40 64"),
    9: (7.5, "b 13 17, b 30 17, b 47 17, r 13 38, r 30 38, r 47 38, g 13 59, g 30 59, g 47 59"),
}
_STICKS = {
    2: (26, "g 30 21, g 30 55"),
    3: (26, "g 30 21, g 18 55, g 42 55"),
    4: (26, "g 19 21, g 41 21, g 19 55, g 41 55"),
    5: (26, "g 14 21, g 46 21, r 30 38, g 14 55, g 46 55"),
    6: (26, "g 14 21, g 30 21, g 46 21, g 14 55, g 30 55, g 46 55"),
    7: (16, "r 30 15, g 14 38, g 30 38, g 46 38, g 14 61, g 30 61, g 46 61"),
    8: (25, "g 10 21, g 23 22 28, g 37 22 -28, g 50 21, g 10 55, g 23 54 -28, g 37 54 28, g 50 55"),
    9: (16, "g 14 15, r 30 15, g 46 15, g 14 38, r 30 38, g 46 38, g 14 61, r 30 61, g 46 61"),
}


def art(name: str) -> str:
    """The SVG elements of one tile, named as in our notation, or one of `FLOWERS`, `SEASONS` or `BACK`."""
    if name == BACK:
        return _BODY + _FACE.format("#3f9d8b")
    return _BODY + _FACE.format(_IVORY) + _marks(name)


def _marks(name: str) -> str:
    if name in FLOWERS:
        return _flower(int(name[1])) + _index(name[1], _RED)
    if name in SEASONS:
        return _season(int(name[1])) + _index(name[1])
    if name == "P":
        frame = "M13 12H47V64H13ZM19 18H41V58H19ZM13 12L19 18M47 12L41 18M13 64L19 58M47 64L41 58"
        return _strokes(frame, _BLUE, 3)
    if name in _HONOURS:
        if NAMES.index(name) - FIRST_WIND < 4:
            return _character(_HONOURS[name], _BLACK, 10, 23, 0.43, 0.45, 9.5) + _index(name)
        ink, weight = (_RED, 13) if name == "C" else (_GREEN, 8)
        return _character(_HONOURS[name], ink, 7, 12, 0.46, 0.52, weight)
    rank = int(name[0])
    if name[1] == "m":
        numeral = _character(_NUMERALS[rank - 1], _BLACK, 19, 8, 0.33, 0.24, 13)
        return numeral + _character(_MYRIAD, _RED, 12, 37, 0.37, 0.33, 8) + _index(name[0])
    if name[1] == "p":
        return _wheel() if rank == 1 else _dots(*_DOTS[rank])
    return _bird() if rank == 1 else _sticks(*_STICKS[rank])


def _strokes(path: str, ink: str, weight: float, more: str = "") -> str:
    return f'<path d="{path}" stroke="{ink}" stroke-width="{weight:g}"{more}/>'


def _character(path: str, ink: str, x: int, y: int, wide: float, high: float, weight: float) -> str:
    return _strokes(path, ink, weight, f' transform="matrix({wide} 0 0 {high} {x} {y})"')


def _index(label: str, ink: str = _BLUE) -> str:
    """The corner mark of Western sets, for players who do not read the characters."""
    return f'<text x="5" y="18" font-size="16" font-weight="700" fill="{ink}">{label}</text>'


def _spots(centres: Iterable[tuple[object, object]], ink: str, radius: float) -> str:
    """A stroke of no length with round ends is a disc, and many fit in one element."""
    return _strokes("".join(f"M{x} {y}h0" for x, y in centres), ink, 2 * radius)


def _pips(layout: str) -> list[tuple[str, list[int]]]:
    return [(_INKS[ink], [*map(int, place)]) for ink, *place in map(str.split, layout.split(","))]


def _dots(radius: float, layout: str) -> str:
    pips = _pips(layout)
    by_ink = {ink: [(x, y) for same, (x, y) in pips if same == ink] for ink, _ in pips}
    return "".join(
        _spots(centres, ink, radius)
        + _spots(centres, _IVORY, 0.6 * radius)
        + _spots(centres, ink, 0.4 * radius)
        for ink, centres in by_ink.items()
    )


def _wheel() -> str:
    rings = ((_GREEN, 24), (_IVORY, 20), (_RED, 11), (_IVORY, 6), (_RED, 3.5))
    beads = f'<circle cx="30" cy="38" r="15.5" stroke="{_BLUE}" stroke-width="5" stroke-dasharray="0 8.116"/>'
    return "".join(_spots([(30, 38)], ink, radius) for ink, radius in rings) + beads


def _sticks(length: int, layout: str) -> str:
    half = length / 2
    drawn = []
    for ink, (x, y, *lean) in _pips(layout):
        turn = f' transform="rotate({lean[0]} {x} {y})"' if lean else ""
        joints = f"M{x - 3} {y - half:g}h6m-6 {half:g}h6m-6 {half:g}h6"
        stem = f"M{x - 1.5:g} {y - half:g}v{length}m3 0v-{length}"
        drawn.append(_strokes(joints + stem, ink, 3.4, turn))
    return "".join(drawn)


def _bird() -> str:
    return "".join(
        [
            _strokes("M35 44Q44 54 43 69M40 41Q52 50 53 63", _GREEN, 4),
            _strokes("M38 43Q48 53 48 66M22 48V60M28 49L27 60M18 12L21 6M22 13L27 8", _RED, 2.5),
            _strokes("M9 61H34", _GREEN, 3.5),
            f'<path d="M13 22Q11 12 20 12Q27 12 27 23Q42 27 44 46Q13 58 13 33Q15 27 13 22" fill="{_GREEN}"/>',
            f'<path d="M14 16L4 21L14 23" fill="{_RED}"/>',
            f'<path d="M21 30Q36 27 39 43Q23 44 21 30" fill="{_BLUE}" stroke="{_IVORY}" stroke-width="1.5"/>',
            _spots([(19, 18)], _IVORY, 2),
        ]
    )


def _filled(path: str, ink: str) -> str:
    return f'<path d="{path}" fill="{ink}"/>'


def _around(x: int, y: int, times: int, shape: str) -> str:
    """Copies of a shape that is drawn above the origin, turned evenly about a point."""
    return "".join(
        f'<g transform="translate({x} {y})rotate({360 * turn / times:g})">{shape}</g>'
        for turn in range(times)
    )


def _flower(number: int) -> str:
    match number:
        case 1:
            branch = _strokes("M10 68Q20 58 24 48T38 28M22 53Q36 56 46 62", _BROWN, 3.5)
            blossoms = _around(38, 26, 5, _spots([(0, -8.5)], _PINK, 6))
            blossoms += _around(19, 47, 5, _spots([(0, -6)], _PINK, 4.2))
            return (
                branch
                + blossoms
                + _spots([(38, 26), (19, 47)], "#ffd35c", 3.5)
                + _spots([(47, 61)], _PINK, 4)
            )
        case 2:
            leaves = _filled("M30 69Q22 40 6 42Q21 46 27 69M30 69Q40 44 55 50Q41 51 33 69", _GREEN)
            petal = _filled("M0 0Q-9 -10 0 -18Q9 -10 0 0", _PURPLE)
            stem = _strokes("M30 68Q29 46 35 30", _GREEN, 2.5)
            return leaves + stem + _around(35, 27, 5, petal) + _spots([(35, 27)], "#ffd35c", 3.2)
        case 3:
            canes = _strokes("M27 10V24M27 31V46M27 53V67", _GREEN, 6.5)
            leaves = (
                "M30 28Q40 12 54 14Q46 26 30 28M30 28Q46 27 53 41Q38 40 30 28M24 50Q10 46 6 31Q20 36 24 50"
            )
            return canes + _filled(leaves + "M30 50Q44 50 49 65Q35 61 30 50", "#3f9d4b")
    stem = _strokes("M32 44Q33 58 29 69", _GREEN, 3)
    leaves = _filled("M31 64Q16 66 11 54Q25 51 31 64M31 65Q45 67 51 56Q37 53 31 65", _GREEN)
    return stem + leaves + _around(33, 32, 14, _strokes("M0 -8V-17", _AMBER, 4)) + _spots([(33, 32)], _RED, 5)


def _season(number: int) -> str:
    match number:
        case 1:
            leaves = _filled("M30 46Q10 48 8 28Q28 26 30 46M30 40Q28 16 53 15Q54 40 30 40", "#3f9d4b")
            return leaves + _strokes("M30 64V42L42 27", _GREEN, 3) + _strokes("M14 66Q30 60 46 66", _BROWN, 4)
        case 2:
            return _around(31, 42, 10, _strokes("M0 -17V-22", _AMBER, 4)) + _spots([(31, 42)], _RED, 12)
        case 3:
            leaf = "M31 12L37 27L45 22L43 38L54 35L48 49L51 54L31 57L11 54L14 49L8 35L19 38L17 22L25 27Z"
            veins = _strokes("M31 68V28M31 54L43 44M31 54L19 44", _BROWN, 2.2)
            return _filled(leaf, "#dd5a1b") + veins
    return _around(31, 43, 6, _strokes("M0 0V-22M-6 -18L0 -12L6 -18", "#2878c8", 3))
