"""Records of tziakcha.net: flowers, one wall, and people with names."""

import json
import warnings
from copy import deepcopy
from random import Random

import pytest

import fansolve as fs
from support.logs import mutated
from support.records import BUSY, NAMES, READY, packed, reply, step


@pytest.fixture
def read(saved):
    return lambda value, **options: fs.read_log(
        saved(json.dumps(value), "a.json"), **{"strict": True, **options}
    )


@pytest.mark.parametrize("name", ["tziakcha-a.json", "tziakcha-a-replies", ""])
def test_the_real_deals_give_the_recorded_results(shared, name):
    wins = fs.score_many(fs.read_log(shared / "records" / name, strict=True), rules="guobiao")
    lines = (shared / "records/tziakcha-a-expected.jsonl").read_text("utf-8").splitlines()
    for win, due in zip(wins.itertuples(), map(json.loads, lines), strict=True):
        assert (win.match, win.player, win.points, win.judged_points) == (
            due["id"],
            due["winner"],
            *[due["total"]] * 2,
        )
        assert all(
            getattr(win, key) == due[key] for key in ("deal", "hand", "by", "seat", "flowers", "last_tile")
        )
        assert [win.score_e, win.score_s, win.score_w, win.score_n] == due["changes"]
        assert sorted(win.judged_fans.split()) == sorted(win.fans)


FORMS = {
    "reply": reply(BUSY),
    "decoded reply": {"id": "a", "belongs": "g", "script": "<Decoded>", "step": BUSY},
    "bare": BUSY,
    "game": {
        "sessionId": "g",
        "players": [{"name": "x"}],
        "records": [{"id": "a", "index": 0, "step": BUSY}],
    },
    "bundle": {"session": {"id": "g"}, "records": [reply(BUSY)]},
    "list": [reply(BUSY)],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_win(read, form):
    (win,) = fs.score_many(read(FORMS[form]), rules="guobiao").itertuples()
    assert (win.match, win.player, win.hand, win.from_seat) == ("a", "=Dee", "123456789m23pWW 4p", "S")
    assert (win.flowers, win.points, win.judged_points) == (1, 20, 20)


def test_a_summary_has_no_moves(read):
    with pytest.raises(fs.HandError, match="holds no moves"):
        read({"id": "g", "players": [{"n": "Ann", "s": 5}], "records": [{"s": 983172, "m": 1, "i": "a"}]})


def test_a_name_is_never_misread_and_a_failed_download_is_not_passed_over(saved):
    path = saved(json.dumps(BUSY, ensure_ascii=False).encode("gbk"), "a.json")
    assert "陈" in set(fs.read_log(path, turns=True, encoding="gbk").player)
    saved("<html>Not found", "b.json")
    with pytest.warns(fs.DamagedLogWarning, match="(?s)name its encoding.*b.json: this is not JSON"):
        assert len(fs.read_log(path.parent)) == 0


def test_a_folder_of_deals_is_in_the_order_of_play(saved):
    for name, number in (("a", 12), ("b", 0), ("c", 5)):
        folder = saved(json.dumps(reply({**BUSY, "i": number}, name)), f"{name}.json").parent
    assert fs.read_log(folder)[["match", "deal", "prevailing"]].values.tolist() == [
        ["b", 1, "E"],
        ["c", 6, "S"],
        ["a", 13, "N"],
    ]


def test_the_fans_are_named_by_the_sites_numbers(read):
    fans = {"17": 32, "32": 16, "49": 8, "50": 6, "55": 8, "56": 6, "57": 4, "83": 513, "84": 5}
    (keys,) = read({**BUSY, "y": [{}, {}, {}, {"f": 9, "t": fans}]}).judged_fans
    assert keys.split() == [
        *(
            "four_pure_shifted_chows",
            "pure_shifted_chows",
            "robbing_the_kong",
            "all_pungs",
            "two_concealed_kongs",
        ),
        *("two_dragon_pungs", "outside_hand", *["flower_tiles"] * 3, "concealed_kong_and_melded_kong"),
    ]


PUNG = {0: "4p", 1: "4p 4p 9s", 3: READY}
WAYS = {
    "robbed": (PUNG, "0 start, 0 discard 4p, 1 pung 4p, 1 discard 9s, 2 idle 3, 1 draw 4p, 1 add 4p, 3 win"),
    "flower": ({0: "N", 1: READY}, "0 start, 0 discard N, 1 draw *, 1 flower 4p, 1 win"),
    "kong": ({0: "1s 1s 1s 1s 1m 2m 3m 4m 5m 6m 2p 3p W W"}, "0 start, 0 conceal 1s, 0 draw 4p, 0 win"),
    "last draw": ({0: "N", 3: READY}, "0 start, 0 discard N, 1 idle 90, 3 draw 4p, 3 win"),
    "last but one": ({0: "N", 2: READY}, "0 start, 0 discard N, 1 idle 89, 2 draw 4p, 2 win"),
    "last discard": ({0: "N", 1: READY}, "0 start, 0 discard N, 1 idle 90, 3 draw 4p, 3 discard 4p, 1 win"),
    "rivals": ({0: "4p", 1: READY, 2: READY.replace("W", "E")}, "0 start, 0 discard 4p, 2 win, 1 win"),
    "on the deal": ({0: f"{READY} 4p"}, "0 start, 0 win"),
}
EXPECTED = {
    "robbed": ["rob", "", False],
    "flower": ["self", "flower", False],
    "kong": ["self", "kong", False],
    "last draw": ["self", "", True],
    "last but one": ["self", "", False],
    "last discard": ["discard", "", True],
    "rivals": ["discard", "", False],
    "on the deal": ["self", "", False],
}


@pytest.mark.parametrize("way", WAYS)
def test_how_a_hand_was_won_is_derived(read, way):
    wins = fs.score_many(read(step(*WAYS[way])), rules="guobiao")
    assert wins[["by", "replacement", "last_of_wall"]].fillna("").values.tolist() == [EXPECTED[way]]
    assert (wins.legal.all(), wins.attrs.get("false_wins", [])) == (True, [])
    assert read(step(*WAYS[way]), decisions=True).query("played == 'win' and not overruled").won.tolist() == [
        True
    ]


def test_a_drawn_deal_uses_the_whole_wall_and_its_flowers_may_be_discarded(read):
    deal = step({0: "N"}, "0 start, 0 discard N, 1 idle 91", ending=0)
    turns = read(deal, turns=True)
    assert (turns.attrs["drawn"], turns.wall.iloc[-1], (turns.discarded == "flower").sum()) == (1, 0, 8)
    decisions = read(deal, decisions=True)
    assert ((decisions.played == "discard").sum(), decisions.draws[0]) == (84, 22)
    with pytest.raises(fs.HandError, match="the actions end before the deal does"):
        read(step({0: "N"}, "0 start, 0 discard N, 1 idle 90", ending=0))


def test_a_false_win_is_reported_and_play_goes_on(read, cli, saved):
    deal = step({0: "N", 3: READY}, "0 start, 0 discard N, 1 win, 1 idle 2, 3 draw 4p, 3 win", ending=0x288)
    with pytest.warns(fs.DamagedLogWarning, match=r'match a: <b>&" \(South\) declared a false win'):
        decisions = read(deal, decisions=True)
    assert (decisions.attrs["won"], "S" in set(decisions.seat)) == (1, False)
    code, _, errors = cli("log", saved(json.dumps(deal), "b.json"))
    assert (code, "declared a false win" in errors) == (0, True)


@pytest.mark.parametrize(
    ("answer", "played"), [("1 pass 0,", ["pass"]), ("1 pass 2,", []), ("", []), ("1 call chow,", ["chow"])]
)
def test_a_player_who_had_no_time_to_answer_has_no_row(read, answer, played):
    east = "4p 1s 1s 1s 2s 2s 2s 3s 3s 3s 4s 4s 4s 5s"
    deal = step({0: east, 1: "5p 6p", 3: READY}, f"0 start, 0 discard 4p, {answer} 3 win")
    assert list(read(deal, decisions=True).query("seat == 'S'").played) == played


def changed(at, data):
    actions = deepcopy(BUSY["a"])
    actions[at][1] = data
    return {**BUSY, "a": actions}


DAMAGE = [
    (reply({**BUSY, "w": "00" * 144}), "the wall does not hold each"),
    (reply(changed(5, 200)), "action 6: a tile is a number below 144"),
    (reply(changed(4, BUSY["a"][0][1])), "action 5: the N that is drawn is no longer in the wall"),
    (reply({**BUSY, "a": BUSY["a"][:-1]}), "the actions end before the deal does"),
    (reply({**BUSY, "b": 0x18}), "the result names another"),
    (reply({**BUSY, "b": 0x2C}), "more than one winner"),
    (reply({**BUSY, "y": [{}, {}, {}, {"h": {"s": [0]}}]}), "not those that were played"),
    (reply({**BUSY, "p": BUSY["p"][:3]}), "this is not a whole deal"),
    ({**reply(BUSY), "script": reply(BUSY)["script"][:200]}, "cut short"),
    ({**reply(BUSY), "script": "<Decoded>"}, "not a compressed deal"),
    ({**reply(BUSY), "script": packed(b" " * 3_000_000)}, "1,048,576 bytes once unpacked"),
    ({"id": "a", "step": None}, "holds no deal"),
    (reply({**BUSY, "b": 0x800}), r"=Dee \(North\) declared a false win; the actions end"),
    (reply({**changed(-1, 0), "y": None}), "total is 0, which marks a false win"),
]


@pytest.mark.parametrize(("deal", "reason"), DAMAGE, ids=[reason for _, reason in DAMAGE])
def test_a_damaged_deal_is_reported_and_the_others_are_read(read, deal, reason):
    with pytest.warns(fs.DamagedLogWarning, match=f"match a: .*{reason}"):
        assert list(read({"records": [deal, reply(BUSY, "b")]}, strict=False).match) == ["b"]


@pytest.mark.parametrize(
    "broken",
    [
        {**reply(BUSY), "script": None},
        {**reply(BUSY), "script": ""},
        {**BUSY, "w": None},
        {"sessionId": "g", "records": [{"id": "a", "step": None}]},
    ],
)
def test_a_file_that_has_lost_its_deal_does_not_pass_for_a_side_file(saved, broken):
    saved(json.dumps(broken), "a.json")
    saved(json.dumps({"id": "run", "step": 3, "i": 1, "a": []}), "settings.json")
    folder = saved(json.dumps(reply(BUSY, "b")), "b.json").parent
    with pytest.warns(fs.DamagedLogWarning, match="1 damaged and left out, 1 replayed:\n.*a.json"):
        assert fs.read_log(folder).attrs["other_files"] == [str(folder / "settings.json")]


def odd(random):
    deal = deepcopy(BUSY)
    values = [None, True, -1, 0, 7, 63, 143, 255, 10**30, 1.5, "", [], {}, [[]], random.randrange(1 << 16)]
    action = random.choice(deal["a"])
    match random.randrange(4):
        case 0:
            deal[random.choice(list(deal))] = random.choice(values)
        case 1:
            action[random.randrange(2)] = random.choice(values)
        case 2:
            action[random.randrange(2)] ^= 1 << random.randrange(8)
        case 3:
            deal["a"].insert(random.randrange(len(deal["a"])), action)
    return deal


@pytest.mark.parametrize("rows", [{}, {"turns": True}, {"decisions": True}])
def test_fuzzed_records_give_only_possible_hands_and_nothing_personal(saved, rows):
    random = Random(str(rows))
    for number in range(60):
        saved(mutated(random, json.dumps(random.choice([*FORMS.values()])).encode()), f"{number}.json")
    folder = saved("\n".join(json.dumps(odd(random)) for _ in range(400)), "odd.jsonl").parent
    with warnings.catch_warnings(action="ignore", category=fs.DamagedLogWarning):
        table = fs.read_log(folder, **rows)
    assert len(table.attrs["damaged"]) > 200
    assert set(table.player.dropna()) >= {NAMES[3]}
    assert {fs.Hand(hand).size for hand in table.hand} <= {13, 14}
    written = table.drop(columns="file").to_csv() + str(table.attrs).replace(str(folder), "")
    assert "203.0" not in written
    assert "1987" not in written
