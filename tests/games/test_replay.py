"""What a replay derives, in both formats."""

import pytest

import fansolve as fs
from support.logs import BUSY, READY, as_json, entries, match


@pytest.fixture(params=["text", "json"])
def read(request, saved):
    def replay(text, **options):
        path = saved(text) if request.param == "text" else saved(as_json(entries(text)), "m1.json")
        return fs.read_log(path, strict=True, **options)

    return replay


def test_every_won_hand_of_the_real_logs_scores_the_judges_total(shared):
    wins = fs.score_many(fs.read_log(shared / "logs", strict=True), rules="guobiao")
    assert len(wins) == 16
    assert list(wins.points) == list(wins.judged_points)
    assert [sorted(fans) for fans in wins.fans] == [sorted(fans.split()) for fans in wins.judged_fans]
    assert [getattr(win, f"score_{win.seat.lower()}") for win in wins.itertuples()] == [
        24 + win.points * (3 if win.by == "self" else 1) for win in wins.itertuples()
    ]
    assert (wins.attrs["matches"], wins.attrs["repeats"]) == (18, 16)


def test_both_editions_give_the_same_wins(shared):
    plain, quirk = (fs.read_log(path).drop(columns="file") for path in sorted(shared.glob("logs/*.txt")))
    assert plain.equals(quirk)
    assert (plain.by == "self").sum() == 6
    assert plain.attrs.items() >= {"matches": 16, "won": 14, "drawn": 2, "forfeited": 0}.items()


def test_a_win_is_a_row_that_score_many_takes(read):
    wins = read(BUSY.replace("无番和*1", "清龙*1+连六*2").replace("Score 0 0 0 0", "Score -8 -27 -8 43"))
    assert wins.drop(columns=["file", "line", "replacement", "player", "game"]).to_dict("records") == [
        {
            **{"match": "m1", "turn": 3, "hand": "123456789m23pWW 4p", "seat": "N", "prevailing": "E"},
            **{"by": "discard", "from_seat": "S", "last_of_wall": False, "last_tile": False},
            **{
                "flowers": 0,
                "judged_points": 19,
                "judged_fans": "pure_straight short_straight short_straight",
            },
            **{"score_e": -8, "score_s": -27, "score_w": -8, "score_n": 43, "deal": 1},
        }
    ]
    assert list(fs.score_many(wins, rules="guobiao").points) == [19]


KONG = "1111s 123456m 23p W"
PUNG = {0: "4p", 1: "44p 9s", 3: READY}
SPECIAL = {"robbing_the_kong", "out_with_replacement_tile", "last_tile_draw", "last_tile_claim", "last_tile"}
WAYS = {
    "robbed kong": (
        PUNG,
        "0 Draw N, 0 Play 4p, 1 Peng 4p, 1 Play 9s, 2 Pass 3, 1 Draw 4p, 1 BuGang 4p, 3 Hu 4p",
    ),
    "fourth copy discarded": (
        PUNG,
        "0 Draw N, 0 Play 4p, 1 Peng 4p, 1 Play 9s, 2 Draw 4p, 2 Play 4p, 3 Hu 4p",
    ),
    "fourth copy drawn": (PUNG, "0 Draw N, 0 Play 4p, 1 Peng 4p, 1 Play 9s, 2 Pass 1, 3 Draw 4p, 3 Hu 4p"),
    "third copy, one of them claimed": (
        {0: "4p", 1: "56p 9s", 2: "4p", 3: READY},
        "0 Draw N, 0 Play 4p, 1 Chi 5p, 1 Play 9s, 2 Draw N, 2 Play 4p, 3 Draw 4p, 3 Hu 4p",
    ),
    "replacement for a concealed kong": ({0: KONG}, "0 Draw W, 0 AnGang 1s, 0 Draw 4p, 0 Hu 4p"),
    "replacement for a melded kong": (
        {2: "111s 123456m 23p WW"},
        "0 Draw 1s, 0 Play 1s, 2 Gang 1s, 2 Draw 4p, 2 Hu 4p",
    ),
    "replacement for an added kong": (
        {2: "119s 123456m 23p WW"},
        "0 Draw 1s, 0 Play 1s, 2 Peng 1s, 2 Play 9s, 3 Pass 3, 2 Draw 1s, 2 BuGang 1s, 2 Draw 4p, 2 Hu 4p",
    ),
    "a turn after a kong": ({0: KONG}, "0 Draw W, 0 AnGang 1s, 0 Pass 4, 0 Draw 4p, 0 Hu 4p"),
    "discard after another's kong": (
        {0: "1111s", 3: READY},
        "0 Draw N, 0 AnGang 1s, 0 Draw 4p, 0 Play 4p, 3 Hu 4p",
    ),
    "last draw": ({3: READY}, "0 Pass 83, 3 Draw 4p, 3 Hu 4p"),
    "last discard": ({1: READY}, "0 Pass 83, 3 Draw 4p, 3 Play 4p, 1 Hu 4p"),
    "own last draw, but the next player has one": ({2: READY}, "0 Pass 82, 2 Draw 4p, 2 Hu 4p"),
}
# Player 1's kong empties their wall first, so player 0 draws the last tile with others left.
WAYS["last draw of a short wall"] = (
    {0: READY, 1: "1111s"},
    "0 Pass 1, 1 Draw N, 1 AnGang 1s, 1 Pass 79, 0 Draw 4p, 0 Hu 4p",
)
EXPECTED = {
    "robbed kong": ("rob", {"robbing_the_kong"}),
    "fourth copy discarded": ("discard", {"last_tile"}),
    "fourth copy drawn": ("self", {"last_tile"}),
    "third copy, one of them claimed": ("self", set()),
    "replacement for a concealed kong": ("self", {"out_with_replacement_tile"}),
    "replacement for a melded kong": ("self", {"out_with_replacement_tile"}),
    "replacement for an added kong": ("self", {"out_with_replacement_tile"}),
    "a turn after a kong": ("self", set()),
    "discard after another's kong": ("discard", set()),
    # In these two the other copies have all been discarded by then.
    "last draw": ("self", {"last_tile_draw", "last_tile"}),
    "last discard": ("discard", {"last_tile_claim", "last_tile"}),
    "own last draw, but the next player has one": ("self", set()),
    "last draw of a short wall": ("self", {"last_tile_draw"}),
}


@pytest.mark.parametrize("way", WAYS)
def test_how_a_hand_was_won_is_derived(read, way):
    (win,) = fs.score_many(read(match(*WAYS[way])), rules="guobiao").itertuples()
    assert (win.by, set(win.fans) & SPECIAL) == EXPECTED[way]
    assert win.legal


def test_the_tile_on_the_hu_line_is_not_trusted(saved):
    wins = fs.read_log(saved(match({1: READY}, "0 Draw 1p, 0 Play 1p, 1 Draw 4p, 1 Hu 1p")))
    assert list(wins.hand) == ["123456789m23pWW 4p"]


@pytest.mark.parametrize("wind", range(4))
def test_winds_run_east_south_west_north(read, wind):
    script = f"0 Pass {wind}, {wind} Draw 4p, {wind} Hu 4p"
    (win,) = read(match({wind: READY}, script, wind=3 - wind)).itertuples()
    assert (win.seat, win.prevailing) == ("ESWN"[wind], "NWSE"[wind])


def test_claims_that_lost_change_nothing(saved):
    text = BUSY.replace("Hu B4", "Hu B4 Ignore Player 0 PENG B4 Ignore Player 2 Chi B5")
    assert fs.read_log(saved(text)).equals(fs.read_log(saved(BUSY)))


def test_a_drawn_match_has_turns_but_no_win(read):
    drawn = match({}, "0 Pass 84")
    wins, turns = read(drawn), read(drawn, turns=True)
    assert (len(wins), wins.attrs["drawn"], len(turns), turns.won.any()) == (0, 1, 88, False)
    assert list(wins.dtypes) == list(read(BUSY).dtypes)
    assert len(fs.score_many(wins)) == 0


def test_a_turn_has_the_hand_after_the_discard_and_what_that_player_sees(read):
    turns = read(BUSY, turns=True)
    played = turns[turns.turn > 0].head(3)
    assert played[["seat", "action", "taken", "discarded", "seen", "wall"]].values.tolist() == [
        ["E", "draw", "C", "9p", "9p", 19],
        ["S", "chow", "9p", "E", "E", 21],  # neither its own meld nor East's concealed kong
        ["W", "draw", "N", "S", "789pS", 20],
    ]
    assert [hand.partition(" ")[0] for hand in played.hand] == ["[1111s]", "[789p]", "[EEEE,1]"]
    assert list(turns.action[:4]) == ["deal"] * 4
    assert list(turns.won) == list(turns.seat == "N")
    assert turns.hand.iloc[-1].startswith("[789p][CCCC,1] ")
    for hand, seen in zip(turns.hand, turns.seen, strict=True):
        assert fs.shanten(hand, seen=seen).hand.write() == hand
