import json
import pickle
from itertools import islice
from random import Random

import pytest

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve_models.rulesets.classical import CLASSICAL
from support import plain_classical as plain
from support.edits import edited

UNROUNDED = fs.extend_rules("classical", rounding=1)


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("19m 19p 19s ESWNCFP", 0),  # one tile short of a limit hand is nothing
        ("[222s] 147m 258p 369s N", 2),
        ("[2222s,1][9999p] 147m 258p N", 40),
        ("2222s 147m 258p 369s", 4),  # an undeclared kong is a pung
        ("123333m 147p 258s N", 4),
        ("CC FF EE SS 147m 25p", 2),  # one pair only
        ("[CCC][FFF] PP 147m 25p", 80),  # (4 + 4 + 2) x 8
        ("[CCC][FFF][PPP] 2358p", 384),  # 12 x 8 x 4: the limit hand is the winner's
        ("[WWW][NNN][EEE] SS 25p", 56),  # (12 + 2) x 2 x 2
        ("[WWW][NNN][EEE] CC 25p", 28),
        ("[WWW][NNN][EEE][SSS] 2p", 256),  # 16 x 4 x 4
        ("222m 333m 444m 147p N", 24),  # pungs, not three chows
        ("[123m][456m] 789m 1234m", 0),  # a flush is the winner's
        ("[EEEE][SSSS][CCCC] FFF N", 500),
    ],
)
def test_what_a_loser_scores(hand, points):
    assert fs.score_loser(hand, rules=UNROUNDED, seat="S").points == points


def test_the_best_pair_is_taken_and_bonus_tiles_count():
    score = fs.score_loser("CC SS 147m 258p 369s", seat="S", prevailing="S", flowers=(2,), seasons=(1,))
    keys = ["seat_wind_pair", "prevalent_wind_pair", "flower_tiles", "own_flower"]
    assert ([found.key for found in score.fans], score.points) == (keys, 20)


def test_a_pung_is_broken_up_where_a_rule_set_makes_that_better():
    rules = edited(
        edited(UNROUNDED, "little_three_dragons", doubles=4), "three_dragon_pungs_unfinished", enabled=False
    )
    score = fs.score_loser("[CCC][FFF] PPP 147m 2p", rules=rules)
    assert (score.points, str(score.split)) == (500, "[CCC] [FFF] PP 147m2pP")


def test_odd_tiles_count_against_a_pattern_that_a_rule_set_gives_to_losers():
    rules = edited(UNROUNDED, "all_terminals_and_honours", losers=True)
    assert fs.score_loser("111m 9m 19p 19s ESWNC", rules=rules).points == 16
    assert fs.score_loser("111m 8m 19p 19s ESWNC", rules=rules).points == 8


def test_totals_equal_a_plain_search():
    random = Random(3)
    for full, situation in islice(Sampler(CLASSICAL, 3), 500):
        hand = full.minus(random.choice(full.loose))
        arguments = {name: situation[name] for name in ("seat", "prevailing")}
        arguments |= {
            name: random.sample((1, 2, 3, 4), random.choice((0, 0, 1, 4))) for name in ("flowers", "seasons")
        }
        score = fs.score_loser(hand, **arguments)
        assert score.points == plain.loser(hand, **arguments), (hand, arguments)
        assert sorted(tile for group in score.split for tile in group.tiles) == sorted(hand.tiles)


def test_mcr_gives_losers_nothing():
    score = fs.score_loser("[CCC][FFF] PP 147m 25p", rules="mcr", flowers=3)
    assert score.points == 0
    assert "mcr scores only the winner" in str(score)


def test_the_result_and_the_command(cli):
    score = fs.score_loser("[CCC] 999p 234m SS 57s", seat="S", flowers=(2,))
    assert pickle.loads(pickle.dumps(score)) == score
    assert fs.score_loser(score.hand, seat="S", flowers=(2,), engine="solver") == score
    command = ("loser", "[CCC] 999p 234m SS 57s", "--seat", "S", "--flower-numbers", "2")
    assert cli(*command) == (0, f"{score}\n", "")
    assert json.loads(cli(*command, "--json")[1]) == json.loads(json.dumps(score.to_dict()))
    assert "18 x 4 = 72, rounded to 70" in str(score)


def test_fourteen_tiles_are_sent_to_score():
    with pytest.raises(fs.HandError, match="For 14 tiles use score"):
        fs.score_loser("123456789m CCC NN")
