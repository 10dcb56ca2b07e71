"""Pictures show the right tiles and words, and are safe to put in a page."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import fansolve as fs
from fansolve.show.pictures import tiles
from fansolve.show.pictures.boxes import shared_tiles
from fansolve.show.pictures.hands import hand_svg
from fansolve_models.tiles import NAMES

SVG = "{http://www.w3.org/2000/svg}"
WIN = "[CCC] 12356789p WW 7p"
READY = "234m 456p 345s 88s 67m"
COMMANDS = {
    "score": WIN,
    "explain": "[234m][234p] 567m 56p 88s 7p",
    "waits": READY,
    "distance": "[123m] 456p 347s 88m NN",
    "discards": f"{READY} 7p",
}


def drawn(picture):
    """The tiles in the order that they are drawn, each of which must have its art in the picture."""
    root = ElementTree.fromstring(picture)
    links = [use.get("href")[1:] for use in root.iter(f"{SVG}use")]
    assert set(links) == {each.get("id") for each in root.iterfind(".//*[@id]")}
    return " ".join(link.rpartition("-")[2] for link in links)


def words(picture):
    root = ElementTree.fromstring(picture)
    root[:] = [child for child in root if child.tag not in (f"{SVG}defs", f"{SVG}title")]
    return " ".join(root.itertext())


def test_every_tile_has_art_of_its_own_that_needs_no_chinese_font():
    art = {tiles.art(name) for name in (*NAMES, tiles.BACK)}
    assert len(art) == 35
    assert all(each.isascii() for each in art)


@pytest.mark.parametrize("rank", range(2, 10))
def test_a_tile_has_as_many_pips_as_its_rank(rank):
    assert len(set(re.findall(r"M(\d+ \d+)h0", tiles.art(f"{rank}p")))) == rank
    assert tiles.art(f"{rank}s").count("<path") == rank


def test_a_hand_has_its_sets_then_its_loose_tiles_then_the_winning_one():
    picture = fs.Hand.parse("[1111s][CCCC,1] 99p 34m EEE 2m")._repr_svg_()
    assert drawn(picture) == "back 1s 1s back C C C C 3m 4m 9p 9p E E E 2m"
    assert picture.count("matrix(0 -1") == 1  # only the meld has a tile turned
    assert drawn(fs.draw("5m")) == "5m"


def test_a_score_has_its_split_and_each_fan_with_its_sets():
    picture = fs.score(WIN, seat="S", prevailing="S")._repr_svg_()
    assert drawn(picture) == "C C C 1p 2p 3p 5p 6p 7p 7p 8p 9p W W C C C 1p 2p 3p 7p 8p 9p"
    assert words(picture).startswith("6 Half Flush 2 Dragon Pung 1 Two Terminal Chows 9 points: a legal win")
    assert "混一色" in words(fs.draw(fs.score(WIN), language="zh"))


def test_an_explanation_has_its_reasons_and_the_claim():
    result = fs.explain("111222333m 456p 99s", claim="pure_triple_chow")
    shown = words(result._repr_svg_())
    assert all(rejection.reason in shown for rejection in result.rejected)
    assert "Claim: Pure Triple Chow (24 points): not counted" in shown


def test_waits_have_both_totals_and_the_copies_left():
    picture = fs.waits(READY, seat="S", seen="5m")._repr_svg_()
    assert drawn(picture).endswith("8s 8s 5m 8m")
    assert re.search("Self-drawn 3 13 Mixed .* 15 Mixed .* 4 12 Mixed .* 14 Mixed", words(picture))
    assert "not ready" in words(fs.waits("147m 258p 369s EESW")._repr_svg_())


def test_a_distance_has_its_useful_tiles_and_the_best_target_of_each_fan():
    result = fs.distance(COMMANDS["distance"], seat="S", by="discard")
    picture, best = result._repr_svg_(), result.targets[0]
    assert drawn(picture).startswith(" ".join([*result.hand.tiles, *result.useful]))
    assert " ".join([best.winning, *best.drop, *best.get, best.winning]) in drawn(picture)
    assert f"{best.fan.name}: {len(result.by_fan[best.key])} target" in words(picture)


def test_discards_are_drawn_best_first_with_their_waits():
    picture = fs.discards(COMMANDS["discards"], seat="S")._repr_svg_()
    assert drawn(picture).split()[14:20] == ["7p", "5m", "8m", "4p", "5m", "8m"]
    assert "waits on 13 by discard 15 self-drawn" in words(picture)


def test_a_renamed_item_stays_text():
    name = """<script>a & "b"</script> #'"""
    rules = fs.extend_rules("mcr", items={"half_flush": {"name": name}})
    for result in (fs.score(WIN, rules=rules), fs.explain(WIN, rules=rules), fs.waits(WIN[:-2], rules=rules)):
        picture = fs.draw(result)
        assert name in words(picture)
        assert "<script" not in picture


def test_pictures_in_one_page_share_no_id_and_no_style():
    pictures = [fs.draw(WIN), fs.draw(fs.score(WIN)), fs.draw(fs.waits(WIN[:-2]))]
    ids = re.findall(r' id="([^"]+)"', "".join(pictures))
    assert len(set(ids)) == len(ids)
    assert not any("<style" in picture or "class=" in picture for picture in pictures)


def test_a_page_of_many_hands_holds_the_art_once():
    picture = hand_svg(fs.Hand.parse("[1111s] 123456789m CC"), shared=True)
    assert len(picture) < 1200
    assert all(f'id="{link}"' in shared_tiles() for link in re.findall('href="#([^"]+)"', picture))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_saves_the_picture_that_a_notebook_shows(cli, tmp_path, command):
    hand, path = COMMANDS[command], tmp_path / "a.svg"
    assert cli(command, hand, "--picture", path) == cli(command, hand)
    assert path.read_text("utf-8") == getattr(fs, command)(hand)._repr_svg_() + "\n"


def test_draw_saves_or_prints(cli, tmp_path):
    assert cli("draw", WIN, "-o", tmp_path / "a.svg") == (0, "", "")
    assert cli("draw", WIN)[1] == (tmp_path / "a.svg").read_text("utf-8") == fs.draw(WIN) + "\n"


def test_what_cannot_be_drawn_or_saved_is_refused(cli, tmp_path):
    code, _, errors = cli("score", WIN, "--picture", tmp_path / "a.png")
    assert (code, "must end with .svg" in errors) == (2, True)
    assert cli("draw", "11111m", "-o", tmp_path / "a.svg")[0] == 2
    assert cli("draw", WIN, "-o", tmp_path / "none" / "a.svg")[0] == 2
    assert cli("draw", " ", "-o", tmp_path / "a.svg")[0] == 2
    assert not list(tmp_path.iterdir())
    with pytest.raises(fs.HandError, match="not of int"):
        fs.draw(5)


def test_the_manuals_picture_is_current():
    saved = (Path(__file__).parents[2] / "docs/pictures/score.svg").read_text("utf-8")
    command = f'fansolve score "{WIN}" --seat S --prevailing S --picture docs/pictures/score.svg'
    assert saved == fs.draw(fs.score(WIN, seat="S", prevailing="S")) + "\n", f"run: {command}"
