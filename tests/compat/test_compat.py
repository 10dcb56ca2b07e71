from itertools import islice, product
from random import Random

import MahjongGB
import numpy as np
import pytest

import fansolve as fs
from fansolve import compat
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve
from support import peer
from support.unready import deals

GUOBIAO = resolve("guobiao")[0]
FORMS = [name for name in compat.__all__ if not name.startswith("Mahjong")]
WIN = {
    "pack": (("PENG", "J1", 1),),
    "hand": ("B1", "B2", "B3", "B5", "B6", "B7", "B8", "B9", "F3", "F3"),
    "winTile": "B7",
    "flowerCount": 1,
    "isSelfDrawn": False,
    "is4thTile": False,
    "isAboutKong": False,
    "isWallLast": False,
    "seatWind": 1,
    "prevalentWind": 1,
}


def wins(count, seed):
    examples = [(fs.Hand.parse(item.example), item.example_situation) for item in GUOBIAO.enabled]
    for hand, situation in examples:
        yield peer.arguments(hand, *list(situation.arguments().values())[:7])
    for hand, situation in islice(Sampler(GUOBIAO, seed), count):
        yield peer.arguments(hand, **situation)


def test_it_offers_every_function_of_the_peer():
    assert compat.__all__ == [name for name in dir(MahjongGB) if not name.startswith("_")]


def test_totals_rows_and_their_order_are_the_peers():
    ours, theirs, same, count = set(), set(), 0, 0
    for arguments in wins(5000, 1):
        rows, expected = (each.MahjongFanCalculator(*arguments, True) for each in (compat, MahjongGB))
        assert sum(p * n for p, n, *_ in rows) == sum(p * n for p, n, *_ in expected), arguments
        assert compat.MahjongFanCalculator(*arguments) == tuple((p * n, name) for p, n, name, _ in rows)
        # Equal totals can be reached by different fans.
        if set(rows) == set(expected):
            assert rows == expected
            same += 1
        count += 1
        ours.update((points, *names) for points, _, *names in rows)
        theirs.update((points, *names) for points, _, *names in expected)
    assert ours == theirs
    assert len(ours) == 82
    assert same > 0.9 * count


def assert_totals_agree(*arguments):
    ours, theirs = (sum(p for p, _ in each.MahjongFanCalculator(*arguments)) for each in (compat, MahjongGB))
    assert ours == theirs, arguments


def test_flags_that_the_tiles_disprove_are_dropped_as_the_peer_drops_them():
    for arguments in wins(200, 2):
        for flags in product((False, True), repeat=4):
            assert_totals_agree(*arguments[:4], *flags, *arguments[8:])


def test_every_offer_is_read_as_the_peer_reads_it():
    lots = Random(3)
    for packs, *rest in wins(3000, 3):
        assert_totals_agree(
            tuple((sort, tile, lots.choice((0, 0, 0, 1, 2, 3))) for sort, tile, _ in packs), *rest
        )
    bots = {**WIN, "pack": (("CHI", "B2", 0), *WIN["pack"]), "hand": WIN["hand"][3:], "flowerCount": 0}
    assert sum(points for points, _ in compat.MahjongFanCalculator(**bots)) == 9


def test_the_winning_tile_does_not_move_into_a_chow_with_offer_0():
    knitted = ("W1", "W4", "B2", "B5", "B8", "B9", "B9", "T3", "T6", "T9")
    assert_totals_agree((("CHI", "W7", 0),), knitted, "W7", 0, False, False, False, False, 1, 2)


def test_keywords_and_numpy_values():
    given = {**WIN, "seatWind": np.int64(1), "isSelfDrawn": np.True_, "is4thTile": 0, "verbose": 1}
    assert compat.MahjongFanCalculator(**given) == MahjongGB.MahjongFanCalculator(**given)
    assert compat.MahjongShanten(pack=WIN["pack"], hand=WIN["hand"]) == 0
    assert compat.RegularShanten(hand=WIN["hand"]) == (0, ("B4", "B7"))


@pytest.mark.parametrize(
    "change",
    [
        {"winTile": "B1"},
        {"winTile": "H1"},
        {"winTile": "b7"},
        {"winTile": "F5"},
        {"hand": WIN["hand"][1:]},
        {"hand": list(WIN["hand"])},
        {"pack": list(WIN["pack"])},
        {"pack": (["PENG", "J1", 1],)},
        {"pack": (("PUNG", "J1", 1),)},
        {"pack": (("PENG", "J1", 4),)},
    ],
    ids=str,
)
def test_what_the_peer_refuses_gets_its_message(change):
    with pytest.raises(TypeError) as expected:
        MahjongGB.MahjongFanCalculator(**{**WIN, **change})
    with pytest.raises(TypeError) as error:
        compat.MahjongFanCalculator(**{**WIN, **change})
    assert str(error.value) == str(expected.value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pack": (("PENG", "F3", 1),)}, "GREATER_THAN_4"),
        ({"pack": (("GANG", "B1", 0),)}, "GREATER_THAN_4"),
        ({"pack": (("PENG", "B7", 1),)}, "GREATER_THAN_4"),
        ({"pack": (("CHI", "J2", 1),)}, "middle tile"),
        ({"pack": (("CHI", "W1", 1),)}, "middle tile"),
        ({"pack": (("CHI", "W9", 1),)}, "middle tile"),
        ({"pack": (("PENG", "J1"),)}, "tuple of tuples"),
        ({"hand": WIN["hand"] * 1000}, "WRONG_TILES_COUNT"),
        ({"hand": (7,) * 10}, "WRONG_TILE_CODE"),
        ({"flowerCount": 9}, "flowerCount"),
        ({"flowerCount": 1.0}, "integer"),
        ({"seatWind": 4}, "seatWind"),
        ({"prevalentWind": -(2**80)}, "prevalentWind"),
    ],
)
def test_what_cannot_be_is_refused(change, message):
    with pytest.raises(TypeError, match=message):
        compat.MahjongFanCalculator(**{**WIN, **change})


def test_shanten_functions_give_the_peers_answers():
    for hand in deals(300, 5):
        if max(map(hand.loose.count, hand.loose)) < 3:
            codes = peer.loose(hand)
            assert compat.MahjongShanten((), codes) == MahjongGB.MahjongShanten((), codes)
            cases = [*product(FORMS, [13]), *product(["RegularShanten"], (1, 4, 7, 10))]
            for name, size in [*cases, ("KnittedStraightShanten", 10)]:
                assert getattr(compat, name)(codes[:size]) == getattr(MahjongGB, name)(codes[:size]), codes


def test_shanten_counts_the_copies_in_packs_and_ignores_offers():
    packs = (("PENG", "W1", 0), ("CHI", "B2", 1), ("CHI", "B5", 2), ("GANG", "F1", 0))
    assert MahjongGB.MahjongShanten(packs, ("W1",)) == 0
    assert compat.MahjongShanten(packs, ("W1",)) == 1
    assert compat.MahjongShanten(packs, ("W2",)) == 0


@pytest.mark.parametrize("hand", [("W1",) * 13, WIN["hand"][1:], WIN["hand"] * 2, list(WIN["hand"])])
def test_shanten_refuses_impossible_hands(hand):
    with pytest.raises(TypeError):
        compat.MahjongShanten((), hand)
    for name in FORMS:
        with pytest.raises(TypeError):
            getattr(compat, name)(hand)
