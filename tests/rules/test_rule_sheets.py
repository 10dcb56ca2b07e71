import json
import pickle
import re
import runpy
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import fansolve as fs
from fansolve.rules.resolve import BUILT_IN
from fansolve.show.sheets.examples import example_of
from fansolve.show.sheets.wording import document_of, entry_of
from fansolve_models.vocabulary.shape_words import shape_in_words

DOCS = Path(__file__).parents[2] / "docs"
AWKWARD = r"<b>R&amp;D</b> | *a* `b` [c](d) \| _e_"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def rendered(rules, format):
    sheet = fs.rule_sheet(rules, format)
    return Page(MarkdownIt().enable("table").render(sheet) if format == "markdown" else sheet)


def words(rules, format):
    return " ".join((fs.rule_sheet(rules) if format == "text" else rendered(rules, format).text).split())


def club(text):
    edits = {"name": text, "chinese": text, "description": text, "category": text}
    items = {"ruby_snake": {**edits, "points": 300}, "great_snake": {"excludes": ["ruby_snake"]}}
    return fs.extend_rules("classical", name=text, description=text, items=items)


@pytest.mark.parametrize("text", [AWKWARD, "1. one", "- one", "# one", "> one", "</title><script>"])
@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_clubs_text_stays_text(format, text):
    assert words(club(text), format).count(text) == words(club("xyzzy!"), format).count("xyzzy!") >= 6
    if format != "text":
        assert rendered(club(text), format).tags == rendered(club("xyzzy!"), format).tags


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_sheet_lists_what_is_in_play_and_says_nothing_of_our_defaults(format):
    items = {"peking_garden": {"enabled": False}, "little_snake": {"points": 250}}
    rules = fs.extend_rules("serpents-d", description="Ours.", items=items)
    sheet = words(rules, format)
    assert all(item.name in sheet for item in rules.enabled)
    assert "Peking Garden" not in sheet
    assert "Ours." in sheet
    assert sheet.count("The pair must be the player's own wind.") == 1
    for built_in in ("classical", "serpents-d", fs.extend_rules("classical")):
        assert not re.search("default|Four Winds flags|Extends|instance|item|layout", words(built_in, format))


def test_a_sheet_says_how_totals_are_formed_and_paid():
    classical, mcr = words("classical", "text"), words("mcr", "text")
    for said in (
        "Round to the nearest 10",
        "The limit is 500",
        "the lower pays the higher the difference",
        "East pays and receives double",
    ):
        assert said in classical
        assert said not in mcr
    assert "The discarder pays 8 plus the total, and the other two 8 each" in mcr
    assert (mcr.count(" Principle: "), classical.count("Principle")) == (5, 0)


def test_the_sheets_of_other_families_say_what_is_particular_to_them():
    british, zung_jung = words("british", "text"), words("zung-jung", "text")
    assert "Only one of the four sets may be a chow." in british
    assert "may take 40% of its points" in british
    assert "listed above the limit scores alone" in zung_jung
    assert "In one series with: Pure One-Suit." in zung_jung
    assert "Principle" not in british + zung_jung


def examples(rules):
    return {entry.key: entry for section in document_of(rules).sections for entry in section.entries}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_example_scores_as_its_hand(name):
    rules = fs.load_rules(name)
    for item in rules.enabled:
        example = example_of(item, rules)
        assert example.hand == fs.Hand.parse(item.example), item.key
        assert item.key in [fan.key for fan in example.fans]


def test_an_example_that_another_hand_outscores_is_replaced_or_left_out():
    items = {"great_snake": {"example": "123456789p NNN EE"}, "little_snake": {"points": 50}}
    items["peking_garden"] = {"example": "123456789p NNN CC"}
    rules = fs.extend_rules("classical", items=items)
    entries = examples(rules)
    for key in ("great_snake", "peking_garden"):
        assert [fan.key for fan in fs.score(entries[key].example, rules=rules, seat="S").fans] == [key]
    assert entries["little_snake"].example == ""


def test_a_rare_fan_with_no_example_gets_one_from_the_solver():
    items = {"ours": {"when": ["only 2s 5p C F P", "4 kongs"], "points": 9}}
    rules = fs.extend_rules("zung-jung", items={**items, "four_kong": {"enabled": False}})
    assert "ours" in [fan.key for fan in example_of(rules.item("ours"), rules).fans]


def test_an_example_names_the_winds_only_where_they_matter():
    notes = {key: entry.example_note for key, entry in examples(fs.load_rules("mcr")).items()}
    assert (notes["seat_wind"], notes["prevalent_wind"]) == ("seat South", "prevailing East")
    assert (notes["self_drawn"], notes["all_pungs"]) == ("self-drawn", "")


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        (
            ["run 123456789a", "pung of a-dragon", "pair of winds"],
            "1 2 3 4 5 6 7 8 9 of the one suit; a pung of the dragon of the one suit; a pair of winds.",
        ),
        (
            ["123a+n", "123b+n", "4 different pairs of honours"],
            "n n+1 n+2 of the first suit; n n+1 n+2 of the second suit; "
            "4 pairs of honours (all different) (n is any rank).",
        ),
        (
            ["2 pungs of 19s", "ESWN", "2 pairs of C F"],
            "2 pungs of 1 9 of bamboo; East, South, West and North; 2 pairs of red dragon or green dragon.",
        ),
    ],
)
def test_a_hand_without_a_description_is_put_in_words(shape, said):
    rules = fs.extend_rules("classical", items={"ours": {"shape": shape, "limits": 1}})
    assert shape_in_words(rules.item("ours").form) == f"Made of: {said}"
    assert said in " ".join(fs.rule_sheet(rules, card=True).split())


def test_the_card_has_every_fan_and_no_more(cli, tmp_path):
    assert cli("rules", "sheet", "mcr", "--card", "-o", tmp_path / "card.html")[0] == 0
    page = Page((tmp_path / "card.html").read_text("utf-8"))
    assert page.tags.count("article") == 81
    assert all(fan.name in page.text and fan.description in page.text for fan in fs.fans())
    assert "Not scored" not in page.text


def test_the_page_has_a_picture_for_each_item(cli, tmp_path):
    assert cli("rules", "sheet", "mcr", "-o", tmp_path / "mcr.html")[0] == 0
    page = Page((tmp_path / "mcr.html").read_text("utf-8"))
    assert page.tags.count("figure") == 81 <= page.tags.count("svg")


def test_list_and_show_give_the_keys_that_a_file_uses(cli):
    assert [rules["name"] for rules in json.loads(cli("rules", "list", "--json")[1])] == list(BUILT_IN)
    shown = json.loads(cli("rules", "show", "guobiao", "--json")[1])
    assert (shown["minimum"], shown["switches"]["waits"], len(shown["items"])) == (8, "shape", 82)
    lines = [line.split() for line in cli("rules", "show", "serpents-co")[1].splitlines()]
    assert ["knitted_dragon", "2", "doubles", "Knitted", "Dragon", "allow_melded"] in lines


def test_a_comparison_names_each_difference():
    items = {"chicken_hand": {"enabled": False}, "ruby_snake": {"points": 32}, "all_pungs": {"points": 8}}
    comparison = fs.compare_rules("mcr", fs.extend_rules("mcr", minimum=6, items=items))
    assert pickle.loads(pickle.dumps(comparison)).differences == (
        ("minimum", "8", "6"),
        ("items.chicken_hand", "8 points", "off"),
        ("items.all_pungs.value", "6 points", "8 points"),
        ("items.ruby_snake", "off", "32 points"),
    )


def test_a_check_warns_of_wrong_examples_and_of_what_cannot_be_scored():
    items = {"ruby_snake": {"example": "123456789p CCC FF"}, "great_snake": {"example": "123x"}}
    others = {key: {"enabled": False} for key in fs.load_rules("classical").keys if "snake" not in key}
    report = fs.check_rules(fs.extend_rules("classical", items={**others, **items}))
    assert list(report.to_dict()["examples"]) == ["great_snake", "ruby_snake"]
    assert not report.unscorable
    pairs = {"shape": ["7 pairs"], "points": 100}
    items = {
        **others,
        "pairs": pairs,
        "windy_pairs": {"shape": ["2 pairs of winds", "5 pairs"], "points": 50},
    }
    assert fs.check_rules(fs.extend_rules("classical", items=items)).warnings == (
        "items.windy_pairs: no hand can ever score Windy Pairs (proved)",
    )


def test_the_generated_references_are_current():
    for name, text in runpy.run_path(str(DOCS / "generate.py"))["pages"]().items():
        assert (DOCS / name).read_text("utf-8") == text, "run: python docs/generate.py"


@pytest.mark.parametrize("name", ["sheet.pdf", "sheet.docx"])
def test_text_is_not_saved_under_another_formats_suffix_unless_asked(tmp_path, name):
    with pytest.raises(fs.RulesError, match="cannot be written as"):
        fs.rule_sheet("classical", output=tmp_path / name)
    assert not (tmp_path / name).exists()
    assert fs.rule_sheet("classical", "text", output=tmp_path / name) == (tmp_path / name).read_text("utf-8")


def test_cases_and_parts_are_put_in_words_once():
    own = {"points": 500, "shape": ["7 pairs of a, within 123456"]}
    rules = fs.extend_rules("classical", items={"big_robert": {}, "own": own})
    robert, own = (entry_of(rules.item(key), rules) for key in ("big_robert", "own"))
    assert robert.notes[1:] == ("Worth 1 limit where the three runs have the same ranks.",)
    assert own.meaning.count("only") == 1


def test_a_clubs_card_says_what_wins_and_what_melding_costs():
    card = " ".join(fs.rule_sheet(fs.extend_rules("british", items={"windy_ones": {}}), card=True).split())
    assert "Only one of the four sets may be a chow." in card
    assert "Its sets may be melded. Worth 0.5 limits where" in card
