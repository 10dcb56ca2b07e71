"""Self-play, against a plain account of the same events."""

from collections import Counter
from itertools import groupby, pairwise
from operator import itemgetter
from random import Random

import pytest

import fansolve as fs
from fansolve.games.logs.samples import as_text
from fansolve.games.play import Move, play_deal
from support.policies import eager


def deals(count, **options):
    return [play_deal([eager] * 4, seed, **options) for seed in range(count)]


@pytest.fixture(scope="module")
def easy():
    """Rules with no minimum, so that careless players win in every way."""
    return fs.extend_rules("guobiao", minimum=0)


def test_a_played_deal_replays_to_the_same_win_and_payments(saved, easy):
    played = deals(60, rules=easy)
    text = "\n".join(as_text(deal, str(at)) for at, deal in enumerate(played))
    wins = fs.score_many(fs.read_log(saved(text), strict=True), rules=easy)
    won = [deal for deal in played if deal.score]
    assert list(wins.points) == [deal.score.points for deal in won]
    assert len({event.action for deal in played for event in deal.events}) == 9
    for deal in won:
        due = [8 + deal.score.points * (deal.giver in (None, player)) for player in range(4)]
        due[deal.winner] = due[deal.winner] - sum(due)
        assert deal.net == tuple(-each for each in due)


@pytest.mark.parametrize("shared_wall", [False, True])
def test_a_policy_sees_what_is_on_the_table_and_the_draws_that_it_will_get(shared_wall):
    asked = []

    def idle(position):
        asked.append(position)
        return Move("pass") if position.offered else Move("discard", None, str(position.hand).split()[-1])

    deal = play_deal([idle] * 4, 3, shared_wall=shared_wall)
    thrown = [fs.Hand(event.kinds).tiles[0] for event in deal.events if event.action == "discard"]
    assert (deal.winner, deal.net, len(thrown)) == (None, (0, 0, 0, 0), 84)
    made = 0
    for position in asked:
        made += not position.offered
        assert Counter(position.seen) == Counter(thrown[: made - 1])
        assert position.offered in (None, thrown[made - 1])
        assert position.draws == sum("ESWN"[turn % 4] == position.seat for turn in range(made, 84))
        assert not position.melds or made < 84


def test_a_seat_gets_the_same_tiles_whoever_plays():
    def careless(position):
        tile = Random(len(position.seen)).choice(position.hand.tiles)
        return Move("pass") if position.offered else Move("discard", None, tile)

    one, other = (play_deal([policy] * 4, 5).events for policy in (eager, careless))
    for player in range(4):
        tiles = [
            [e.kinds for e in events if e[:2] in ((player, "deal"), (player, "draw"))]
            for events in (one, other)
        ]
        assert tiles[0] == tiles[1][: len(tiles[0])]


def test_a_win_comes_before_a_pung_and_a_pung_before_a_chow(easy):
    rank, contests = {"win": 0, "kong": 1, "pung": 1, "chow": 2}, 0
    asked = []

    def noting(position):
        asked.append((position, eager(position).action))
        return eager(position)

    for seed in range(30):
        asked.clear()
        events = play_deal([noting] * 4, seed, rules=easy).events
        offers = [list(each) for by, each in groupby(asked, lambda ask: ask[0].offered_by) if by]
        claims = [[(rank[action], seen.seat) for seen, action in offer] for offer in offers]
        taken = [
            now.player for before, now in pairwise(events) if now.action in rank and before.action != "draw"
        ]
        assert ["ESWN"[player] for player in taken] == [
            min(rivals, key=itemgetter(0))[1] for rivals in claims
        ]
        contests += sum(len(rivals) > 1 for rivals in claims)
    assert contests > 5


def test_classical_losers_settle_too():
    nets = [deal.net for deal in deals(8, rules="classical", shared_wall=True) if deal.score]
    assert all(sum(net) == 0 for net in nets)
    assert any(len(set(net)) == 4 for net in nets)


@pytest.mark.parametrize("move", [Move("win"), Move("pass"), Move("discard"), Move("kong")])
def test_a_move_that_is_not_allowed_is_refused(move):
    with pytest.raises(fs.HandError, match="is not allowed"):
        play_deal([lambda position: move] * 4, 0)
