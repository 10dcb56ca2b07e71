"""The generated logs."""

import pytest

import fansolve as fs


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "games.txt"
    path.write_text(fs.sample_log(40, seed=1), "utf-8")
    return path


def test_every_match_replays_and_every_win_scores_its_total(log):
    table = fs.read_log(log, strict=True)
    wins = fs.score_many(table, rules="guobiao")
    assert (table.attrs["matches"], len(wins) > 20, wins.legal.all()) == (40, True, True)
    assert list(wins.points) == list(wins.judged_points)
    assert set(wins.by) >= {"discard", "self"}
    assert all(f" {verb} " in log.read_text("utf-8") for verb in ("Chi", "Peng"))


def test_a_winners_last_turn_is_ready_for_the_tile_that_won(log):
    turns = fs.read_log(log, turns=True)
    last = turns[turns.won].groupby("match", sort=False).last()
    for win in fs.read_log(log).itertuples():
        hand = fs.Hand.parse(win.hand)
        assert (win.hand, win.turn) == (str(hand), last.turn[win.match] + 1)
        assert win.replacement == "kong" or last.hand[win.match] == str(hand.minus(hand.winning))


def test_the_seed_decides_the_matches(log):
    assert log.read_text("utf-8").startswith(fs.sample_log(2, seed=1))
    assert fs.sample_log(1, seed=2) != fs.sample_log(1, seed=1)
    with pytest.raises(fs.HandError, match="from 1 to 100,000"):
        fs.sample_log(0)
