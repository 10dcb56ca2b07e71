"""Each notation is read, with no option where the text has one reading."""

import re
import subprocess
import sys

import pytest

import fansolve as fs
from fansolve.notation.parsing import read_kinds, read_tile
from fansolve_models.tiles import NAMES, write_tiles

EVERY_HONOUR = "19m19p19s ESWNCFP 1m"


def refused(text, *phrases, **arguments):
    with pytest.raises(fs.HandError) as caught:
        fs.Hand.parse(text, **arguments)
    assert [phrase for phrase in phrases if phrase not in str(caught.value)] == [], caught.value


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("123m456p789s11z666z", "123m456p789s EE FFF"),
        ("19m19p19s1234567z1m", EVERY_HONOUR),  # both orders of the dragons give this hand
        ("406m 0p 340s", "456m 5p 345s"),
        ("[406m][1111z,2] 0s SS", "[456m][EEEE,1] 5s SS"),
        ("chow(324s) ckong(5555p) EEE RR 123m", "[234s][5555p] EEE CC 123m"),
        ("kong(BBBB) pung(GGG) 1m", "[PPPP,1][FFF] 1m"),
        ("W1 W2 W3 B5 T9 F1 F2 F3 F4 J1 J2 J3", "123m 5p 9s ESWN CFP"),
        ("w1,w2,w3, [T1 T1 T1 T1,3]", "[1111s,1] 123m"),
        ("1B 2C 3D R G Wh W", "1s 2m 3p CFP W"),
        ("B1 C2 D3", "1s 2m 3p"),
        ("123b 456c wh", "123s 456m P"),
        ("🀇🀏🀐🀘🀙🀡🀀🀁🀂🀃🀄\ufe0f🀅🀆\ufe0e🀇", EVERY_HONOUR),
        ("一二三万 456筒 七八九条 东东东 中中", "123m 456p 789s EEE CC"),
        ("一萬 伍萬 二餅 三饼 四條 五索 東 發 发 白 南西北", "15m 23p 45s E FF P SWN"),
        ("红中、白板、发财、东风、幺鸡", "CPFE 1s"),
        ("【１２３万】［７７７７条，１］　４５６ｐ", "[123m][7777s,1] 456p"),
        ("123m456p 东东", "123m456p EE"),
        ("\ufeff123m\xa0456p", "123m456p"),
        ("123M456P789S", "123m456p789s"),
        ("123M 456P 789SSS PP", "123m456p789s SS PP"),
        ("123m456p789S EE", "123m456p789s EE"),
        ("123m eee ss pp", "123m EEE SS PP"),
        ("123sss", "123s SS"),
        ("19m19p19seswncfp1m", EVERY_HONOUR),
        ("[sss1][999S3]", "[SSS][999s]"),
    ],
)
def test_text_with_one_reading_needs_no_option(text, ours):
    assert fs.Hand.parse(text) == fs.Hand.parse(ours)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("123m456p789s11z555z", {"mpsz-tenhou": "123m456p789sEEPP P", "mpsz-chinese": "123m456p789sEECC C"}),
        ("19m19p19s1m1234567z", {"mpsz-tenhou": "119m19p19sESWNFP C", "mpsz-chinese": "119m19p19sESWNCF P"}),
        ("B1 B2 B3", {"botzone": "123p", "western": "123s"}),
        ("C5 S S", {"bracket": "5sSC", "western": "5mSS"}),
    ],
)
def test_two_readings_are_both_shown_with_the_option_that_picks_each(text, readings):
    refused(text, *(f"{hand} with notation={name!r}" for name, hand in readings.items()))
    assert {name: str(fs.Hand.parse(text, name)) for name in readings} == readings


def test_mpsz_alone_does_not_settle_the_dragons():
    refused("555z", "mpsz-tenhou", "mpsz-chinese", notation="mpsz")
    assert str(fs.Hand.parse("666z", "mpsz")) == "FFF"


def test_a_named_notation_is_the_only_one_tried():
    refused("123m", "botzone", notation="botzone")
    refused("123m", "did you mean 'botzone'", notation="botzon")
    refused("123m", "no notation 5", notation=5)
    assert str(fs.Hand.parse("RR", "Game::Mahjong")) == "CC"


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("123m456p78x9s", ["unknown character 'x' at position 11", "C F P"]),
        ("123m 456 EE", ["'456' at position 6", "no suit"]),
        ("123m456p789SSS", ["'789' at position 9", "no suit"]),
        ("123m 456 PP", ["'456' at position 6", "no suit"]),
        ("123m 456pp EE", ["'p' at position 10", "no digits"]),
        ("123m m", ["'m' at position 6", "no digits"]),
        ("123m 11z 88z", ["'88z' at position 10", "1z to 7z"]),
        ("123m 0z", ["'0z' at position 6"]),
        ("[123z]", ["[123z] at position 1", "not a chow"]),
        ("[891m]", ["not a chow"]),
        ("[1111m,0] 0p", ["[1111m,0] at position 1"]),
        ("11z [111m,4]", ["[111m,4] at position 5", "who gave"]),
        ("11z [111m", ["position 5", "never closed"]),
        ("11z 111m]", ["position 9", "never opened"]),
        ("chow(111m) RR", ["chow(111m) at position 1", "does not hold"]),
        ("RR chow(135m)", ["chow(135m) at position 4", "not a chow"]),
        ("kong(555p) RR", ["kong(555p)", "does not hold"]),
        ("RR pong(555p)", ["'pong(' at position 4", "pung("]),
        ("RR pung(555p", ["position 4", "never closed"]),
        ("RR pung(555p]", ["position 4", "never closed"]),
        ("RR 555p)", ["position 8", "never opened"]),
        ("123m RR F1 F1", ["'F1' at position 12", "repeats"]),
        ("123m RR F5", ["'F5' at position 9", "game-mahjong"]),
        ("F1 123m 456p 789s SSSSS", ["5 copies of S"]),
        ("W1 W2 W3 J4 T1", ["'J4' at position 10", "botzone"]),
        ("W1 W2 X3 T1", ["'X' at position 7", "botzone"]),
        ("[W1 W2 W3 H1]", ["'H1' at position 11", "cannot be in a set"]),
        ("W1 W1 W1 W1 W1", ["5 copies of 1m"]),
        ("1B 2C 3D 4X", ["'X' at position 11", "western"]),
        ("🀇🀈🀪", ["'🀪' at position 3", "unicode"]),
        ("🀄\ufe0f🀄\ufe0f?", ["'?' at position 5"]),
        ("一二三万 四五六 东东", ["'四五六' at position 6", "no suit", "chinese"]),
        ("一二三万 冻", ["'冻' at position 6", "chinese"]),
        ("🀇🀈🀉🀊🀋" * 3, ["has 15 tiles"]),
        ("123m|ES100", ["'ES100' at position 6", "|ES1000"]),
        ("123m|EX1000", ["'EX1000' at position 6"]),
        ("123m|ES1000|9", ["'9' at position 13", "0 to 8"]),
        ("123m|ES1000|aa", ["'aa' at position 13"]),
        ("123m|ES1000|2|3", ["'2|3' at position 13"]),
        ("123m|ES0011", ["cannot be robbed on the last"]),
        ("W1 H1|ES1000|2", ["'2' at position 14", "disagrees"]),
    ],
)
def test_a_typo_gets_the_message_of_the_nearest_notation(text, phrases):
    refused(text, *phrases)


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        *zip(
            ["5M", "0p", "6z", "m1", "ww", "dr", "dw", "F1", "T2"],
            ["5m", "5p", "F", "1m", "W", "C", "P", "E", "2s"],
            strict=True,
        ),
        *zip(
            ["3D", "Wh", "B", "s", "🀄\ufe0f", "五万", " E "],
            ["3p", "P", "P", "S", "C", "5m", "E"],
            strict=True,
        ),
    ],
)
def test_one_tile_is_read_in_any_notation(name, ours):
    assert NAMES[read_tile(name)] == ours


@pytest.mark.parametrize("name", ["55m", "", "H1", "[5m]", "5", "x", 5, None, "5m|EE0000"])
def test_what_is_not_one_tile_is_refused(name):
    with pytest.raises(fs.HandError, match="not one tile"):
        read_tile(name)


@pytest.mark.parametrize(("notation", "five"), [("botzone", "5p"), ("western", "5s")])
def test_the_hands_text_settles_the_tiles_that_go_with_it(notation, five):
    full, ready = (fs.Hand.parse(f"123m 456p 46s EEE CC {last}").write(notation) for last in ("5s", ""))
    assert NAMES[fs.score(full, winning="B5").hand.winning] == five
    for ask, hand in ((fs.waits, ready), (fs.shanten, ready), (fs.distance, ready), (fs.discards, full)):
        assert ask(hand, seen="B5 B5").to_dict() == ask(hand, seen=[five, five]).to_dict()
    assert fs.waits(ready, seen=["B5"]).left == (3 if five == "5s" else 4)


@pytest.mark.parametrize(
    ("hand", "seen"),
    [("123m 456p 46s EEE CC", "B5"), ("123m 456p 46s EEE WW", "F1"), ("123m456p46s11122z", "5z")],
)
def test_a_hand_that_fits_both_readings_or_neither_settles_nothing(hand, seen):
    with pytest.raises(fs.HandError, match="more than one reading"):
        fs.waits(hand, seen=seen)


def test_one_tile_with_two_readings_needs_the_notation_but_our_names_never_do():
    with pytest.raises(fs.HandError, match=r"5p with notation='botzone'.*5s with notation='western'"):
        read_tile("B5")
    assert [NAMES[read_tile(name, "botzone")] for name in ("B5", "5s", "F")] == ["5p", "5s", "F"]


@pytest.mark.parametrize(
    "notation", ["bracket", "mpsz-tenhou", "game-mahjong", "botzone", "unicode", "chinese"]
)
def test_the_whole_wall_can_be_read_and_no_more(notation):
    wall = [kind for _ in range(4) for kind in range(34)]
    text = " ".join(fs.Hand((kind,)).write(notation) for kind in wall)
    assert read_kinds(text, notation) == wall
    with pytest.raises(fs.HandError, match="5 copies of 9s"):
        read_kinds(f"{text} {fs.Hand((26,)).write(notation)}", notation)


def test_tiles_in_view_keep_their_order_and_may_hold_sets_and_flowers():
    assert write_tiles(read_kinds("9s [1111m,2] 2 1p")) == "9s1111m21p"
    assert write_tiles(read_kinds("T9 H3 [W1 W2 W3]")) == "9s123m"
    assert read_kinds("") == []
    with pytest.raises(fs.HandError, match=re.escape("[124m] at position 4")):
        read_kinds("9s [124m]")


def test_the_command_reads_other_notations(cli):
    code, output, _ = cli("score", "一二三四五六七八九万", "中中中", "白白")
    assert (code, "Pure Straight" in output) == (0, True)
    code, _, errors = cli("score", "123m456p789s11z555z")
    assert (code, "--notation" in errors) == (2, True)


def test_scoring_our_notation_loads_no_other():
    script = (
        "from fansolve.cli import main; import sys; main(['score', '123456789mCCCPP']); print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "fansolve.notation.parsing" in modules.split()
    assert "fansolve.notation.notations" not in modules.split()


@pytest.mark.parametrize(
    "names",
    [
        ("all_honours", "All Honors", "All Honours", "字一色"),
        ("single_wait", "Single Wait", "Single Waiting", "单钓将", "单钓", "独听・单钓"),
        ("Four Shifted Chows", "Four Pure Shifted Chows"),
        ("closed_wait", "坎张", "嵌张", "独听・嵌张"),
        ("edge_wait", "边张", "独听・边张"),
        ("two_melded_kongs", "双明杠", "明暗杠"),
    ],
)
def test_a_fan_is_found_by_each_of_its_names(names):
    assert len({fs.fan(name).key for name in names}) == 1


@pytest.mark.parametrize(
    ("call", "hand"),
    [
        ("score", "123456789mCCCPP"),
        ("splits", "123456789mCCCPP"),
        ("explain", "123456789mCCCPP"),
        ("waits", "123456789mCCCP"),
    ],
)
def test_a_result_can_name_its_fans_in_chinese(call, hand):
    result = getattr(fs, call)(hand)
    assert result.to_text() == str(result)
    assert ("清龙" in result.to_text("zh"), "清龙" in str(result)) == (True, False)
    with pytest.raises(fs.HandError, match="language must be"):
        result.to_text("fr")
