import pickle
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fansolve as fs
from fansolve_models.constraints.instances import instances_of
from fansolve_models.groups import Group
from fansolve_models.tiles import NAMES
from support import brute_force
from support.wins import wins

MCR_RULES = st.sampled_from(["mcr", "guobiao"])


def described(score):
    return score.points, str(score.split), [(fan.key, fan.times, fan.sets) for fan in score.fans]


@given(wins(), MCR_RULES)
@settings(max_examples=400)
def test_the_total_is_the_brute_force_optimum(win, rules):
    hand, situation = win
    score = fs.score(hand, rules=rules, **situation)
    best = max(brute_force.best_total(reading, instances_of(score.rules)) for reading in score.readings)
    assert score.basic == (best or 8)
    assert score.points == sum(fan.total for fan in score.fans) == score.basic + situation["flowers"]


@given(wins())
@settings(max_examples=400)
def test_every_split_and_placement_is_found(win):
    hand, situation = win
    ours = [
        (split.form, tuple(sorted(g.kinds for g in split if not g.declared)), split.groups[split.place].kinds)
        for split in (reading.split for reading in fs.splits(hand, **situation))
    ]
    splits = brute_force.splits(hand.loose)
    assert set(ours) == {(form, groups, g) for form, groups in splits for g in groups if hand.winning in g}
    assert len(ours) == len(set(ours))


@given(st.lists(st.integers(0, 43), min_size=14, max_size=14, unique=True))
def test_tiles_win_exactly_when_they_have_a_split(picks):
    loose = [(*range(9), 27, 31)[pick // 4] for pick in picks]
    try:
        won = fs.score(fs.Hand(tuple(loose))).points > 0
    except fs.NotAWinError:
        won = False
    assert won == bool(brute_force.splits(loose))


@given(wins(), st.randoms())
def test_the_order_of_tiles_and_melds_never_matters(win, random):
    hand, situation = win
    pieces = [*map(str, hand.declared), *(NAMES[kind] for kind in hand.loose)]
    random.shuffle(pieces)
    shuffled = fs.score(" ".join(pieces), winning=NAMES[hand.winning], **situation)
    assert described(shuffled) == described(fs.score(hand, **situation))


@given(wins(), st.sampled_from(list(permutations(range(3)))), MCR_RULES)
@settings(max_examples=400)
def test_suits_matter_only_to_all_green_and_reversible_tiles(win, suits, rules):
    hand, situation = win

    def swap(kind):
        return kind if kind >= 27 else 9 * suits[kind // 9] + kind % 9

    declared = tuple(Group.declare(tuple(map(swap, group.kinds)), group.melded) for group in hand.declared)
    swapped = fs.Hand(tuple(map(swap, hand.loose)), declared, swap(hand.winning))
    one, other = (
        {f.key: f.times for f in fs.score(h, rules=rules, **situation).fans} for h in (hand, swapped)
    )
    assert one == other or {"all_green", "reversible_tiles"} & (one.keys() ^ other.keys())


@given(wins())
def test_notation_and_situation_round_trip(win):
    hand, situation = win
    assert fs.Hand.parse(str(hand)) == hand
    score = fs.score(str(hand), **situation)
    assert score.hand == hand
    assert score.situation.arguments().items() >= {**situation, **dict.fromkeys(score.inferred, True)}.items()


@pytest.mark.parametrize("rules", ["mcr", "guobiao", "classical"])
@given(data=st.data())
@settings(max_examples=60)
def test_the_live_solver_gives_the_same_fans(rules, data):
    hand, situation = data.draw(wins(rules))
    stored, live = (fs.score(hand, rules=rules, engine=e, **situation) for e in ("stored", "solver"))
    assert described(stored) == described(live)


@given(wins())
@settings(max_examples=20)
def test_results_are_immutable_and_picklable(win):
    score = fs.score(win[0], rules="guobiao", **win[1])
    for value in (score, score.fans, score.split, score.readings, score.payments, score.hand, score.rules):
        assert pickle.loads(pickle.dumps(value)) == value
    for result in (score, score.fans[0]):
        with pytest.raises(AttributeError):
            result.points = 1000


def test_a_hand_can_be_made_straight_from_text():
    assert fs.Hand("[CCC] 12356789p WW 7p") == fs.Hand.parse("[CCC] 12356789p WW 7p")
