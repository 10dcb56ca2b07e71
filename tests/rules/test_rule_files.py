import os
import pickle
import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import fansolve as fs
from fansolve.rules import files, watching
from fansolve.rules.edits import RULES_KEYS
from fansolve.rules.item_edits import RESERVED_KEYS
from fansolve.rules.resolve import BUILT_IN, resolve

HERE = Path(__file__).parent
LATER_KEYS = ("waits", "standard", "scheme", "declared")
RUBY = "123456789m CCC PP"
EXAMPLE = """\
extends = "classical"

[items.ruby_snake]
allow_melded = true
name = "Robijnen slang"

[items.peking_garden]
enabled = false

[items.little_snake]
points = 250
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="club.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def keys(hand, rules, **situation):
    return {fan.key for fan in fs.score(hand, rules=rules, **situation).fans}


def test_a_file_changes_options_names_and_what_is_in_play(write):
    path = write(EXAMPLE)
    for rules in (path, str(path), fs.load_rules(path)):
        score = fs.score("[123m] 456789m CCC PP", rules=rules)
        assert [(fan.name, fan.points) for fan in score.fans] == [("Robijnen slang", 500)]
        with pytest.raises(fs.NotAWinError):
            fs.score("1234567m ESWN CFP", rules=rules)
    assert "ruby_snake" not in keys("[123m] 456789m CCC PP", "classical")


def test_points_replace_a_value_in_limits_or_doubles(write):
    hand = "123456789m ESWN F"
    # Every Little Snake is another serpent too, and the higher of the two counts.
    assert keys(hand, write(EXAMPLE)) == {"five_odd_honors"}
    assert fs.score(hand, rules=write(EXAMPLE + "[items.five_odd_honors]\nenabled = false")).points == 250
    rules = fs.extend_rules("classical", items={"knitted_dragon": {"points": 70}})
    assert rules.item("knitted_dragon").value == "70 points"
    assert fs.score("147s 258m 369p NNN 5m 5m", rules=rules).points == 110


def test_python_makes_the_same_rules_as_a_file(write):
    items = {
        "ruby_snake": {"allow_melded": True, "name": "Robijnen slang"},
        "peking_garden": {"enabled": False},
        "little_snake": {"points": 250},
    }
    rules = fs.extend_rules("classical", name="club", items=items)
    assert rules == fs.load_rules(write(EXAMPLE)) == pickle.loads(pickle.dumps(rules))
    assert pickle.loads(pickle.dumps(fs.score(RUBY, rules=rules))).fans[0].name == "Robijnen slang"
    with pytest.raises(FrozenInstanceError):
        rules.limit = 1
    assert (
        fs.fan("ruby_snake", fs.extend_rules(rules, items={"ruby_snake": {"name": ""}})).name == "Ruby Snake"
    )


@pytest.mark.parametrize(
    ("preset", "options"),
    {
        "cc": {"squirming_snake": "allow_melded"},
        "d": {
            "squirming_snake": "allow_melded",
            "ruby_snake": "allow_melded double_if_concealed pair_own_wind",
        },
        "am": {"great_snake": "allow_melded double_if_concealed", "little_snake": "extra_must_be_wind"},
        "f": dict.fromkeys(
            (
                *("emerald_snake", "ruby_snake", "diamond_snake", "little_snake"),
                *("great_brothers", "peking_garden", "cheaters_hand", "seven_lanterns"),
            ),
            "allow_melded",
        ),
        "au": {
            "peking_garden": "allow_melded",
            "seven_lanterns": "allow_melded double_if_concealed require_red_dragons",
        },
        "co": {"knitted_dragon": "allow_melded"},
    }.items(),
)
def test_a_preset_sets_only_its_options(preset, options):
    found = fs.compare_rules("classical", f"serpents-{preset}").differences
    wanted = {(f"items.{key}.{name}", "false", "true") for key in options for name in options[key].split()}
    assert set(found) == wanted


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_special_hands_example_still_fits_it(name):
    for item in fs.fans(name):
        if item.shape:
            assert item in fs.special_hands(item.example, rules=name, seat=item.example_situation.seat)


def test_a_serpent_joins_mcr_as_a_fan_that_adds():
    rules = fs.extend_rules("mcr", items={"ruby_snake": {"points": 32}, "peking_garden": {"points": 24}})
    assert fs.score(RUBY, rules=rules).points == fs.score(RUBY).points + 32
    assert "peking_garden" in keys("1234567m ESWN CFP", rules)
    assert fs.score("123456789p CCC PP", rules=rules).points == fs.score("123456789p CCC PP").points


def test_the_minimum_and_the_limit_change():
    seven = "[234m][234p]567m56p88s7p"
    assert not fs.score(seven).legal
    assert fs.score(seven, rules=fs.extend_rules("mcr", minimum=7)).legal
    assert fs.score(RUBY, rules=fs.extend_rules("mcr", limit=20)).points == 20
    assert fs.score(RUBY, rules=fs.extend_rules("classical", limit=1000)).points == 1000


def test_switches_turn_mcr_into_guobiao():
    rules = fs.extend_rules("mcr", switches=dict(fs.load_rules("guobiao").settings))
    assert fs.compare_rules(rules, "guobiao").differences == ()
    assert fs.compare_rules(rules, "mcr").differences


def test_exclusions_are_replaced_added_to_and_lifted():
    hand = "[123m][456m][789m] CCC 2m 2m"
    assert {"pure_straight", "half_flush"} <= keys(hand, "mcr")
    barred = fs.extend_rules("mcr", items={"pure_straight": {"excludes": ["half_flush"]}})
    more = fs.extend_rules(barred, items={"pure_straight": {"also_excludes": ["dragon_pung"]}})
    other = fs.extend_rules(barred, items={"pure_straight": {"excludes": ["dragon_pung"]}})
    lifted = fs.extend_rules(more, items={"half_flush": {"combines_with": ["pure_straight"]}})
    assert keys(hand, "mcr") - keys(hand, barred) == {"half_flush"}
    assert keys(hand, "mcr") - keys(hand, more) == {"half_flush", "dragon_pung"}
    assert keys(hand, "mcr") - keys(hand, other) == {"dragon_pung"}
    assert keys(hand, "mcr") - keys(hand, lifted) == {"dragon_pung"}


def test_version_1_files_still_open_and_score():
    doubles, fans = HERE / "version-1.toml", HERE / "version-1-fans.toml"
    assert fs.score("[123m] 456789m CCC PP", rules=doubles).points == 1500
    assert fs.score("123456789m ESWN N", rules=doubles).points == 1200
    assert fs.score("[123m] 456m 555p CFP E S", rules=doubles).points == 300
    assert fs.score(RUBY, rules=fans).points == 32 + 2 + 2 + 1 + 1 + 1
    assert "no_honours" in keys("[234m][567p] 888s 34s 22m 5s", fans)
    tables = [files.parsed(str(path), path.read_bytes()).values for path in (doubles, fans)]
    assert {key for table in tables for key in table} == {"version", "extends", *RULES_KEYS} - set(LATER_KEYS)
    assert {key for table in tables for item in table["items"].values() for key in item} >= set(RESERVED_KEYS)


def test_extends_is_relative_to_the_file_even_through_a_link(write, tmp_path, monkeypatch):
    write('extends = "classical"\nlimit = 700', "league/base.toml")
    club = write('extends = "base.toml"', "league/club.toml")
    write('extends = "classical"\nlimit = 900', "base.toml")
    (tmp_path / "link.toml").symlink_to(club)
    monkeypatch.chdir(tmp_path)
    assert fs.load_rules("league/club.toml").limit == fs.load_rules("link.toml").limit == 700
    assert fs.load_rules("base.toml").limit == 900
    monkeypatch.chdir(tmp_path / "league")
    assert fs.load_rules("base.toml").limit == 700


def test_a_file_cannot_pass_for_a_built_in_rule_set(write):
    assert fs.load_rules(write('extends = "mcr"\nminimum = 1', "mcr.toml")).name == "./mcr.toml"


@pytest.mark.parametrize("frozen_stamps", [False, True])
def test_an_edit_anywhere_in_the_chain_is_seen_at_once(write, monkeypatch, frozen_stamps):
    if frozen_stamps:  # as within one tick of a file system's clock
        for module in (files, watching):
            monkeypatch.setattr(module, "stamp_of", lambda status: (0, 0, status.st_size, status.st_ino))
    club = write('extends = "base.toml"')
    for limit in range(610, 660, 10):
        write(f'extends = "classical"\nlimit = {limit}', "base.toml")
        assert fs.score(RUBY, rules=club).points == limit
        assert resolve(club)[0] is resolve(club)[0]


def test_a_settled_file_is_not_read_again_until_it_changes(write, monkeypatch):
    monkeypatch.setattr(watching, "_FINE_TICK", -1)
    monkeypatch.setattr(watching, "_COARSE_TICK", -1)
    base, club = write('extends = "classical"\nlimit = 600', "base.toml"), write('extends = "base.toml"')
    rules = fs.load_rules(club)
    fs.load_rules(club)
    with monkeypatch.context() as patch:
        patch.setattr(watching, "read", None)
        assert fs.load_rules(club) is rules
    status = base.stat()
    other = write('extends = "classical"\nlimit = 700', "other.toml")
    os.utime(other, ns=(status.st_atime_ns, status.st_mtime_ns))
    other.replace(base)
    assert fs.load_rules(club).limit == 700
    base.unlink()
    with pytest.raises(fs.RulesError, match=r"club\.toml: extends: there is no rule file"):
        fs.load_rules(club)


def test_a_byte_order_mark_and_crlf_change_nothing(write):
    clean = fs.load_rules(write(EXAMPLE))
    assert fs.load_rules(write("\ufeff" + EXAMPLE.replace("\n", "\r\n"), "windows/club.toml")) == clean


def test_an_accent_is_the_same_however_it_was_typed(write):
    assert fs.fan("R\u00f6d", write(CLASSICAL + 'items.ruby_snake.name = "Ro\u0308d"')).key == "ruby_snake"


def test_built_in_rules_start_without_the_editor_or_the_file_reader():
    program = (
        f"import sys, fansolve as fs; fs.score({RUBY!r}); assert 'tomllib' not in sys.modules;"
        f"fs.score({RUBY!r}, rules='serpents-d'); assert 'tomlkit' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


CLASSICAL, MCR = 'extends = "classical"\n', 'extends = "mcr"\n'
OWN = CLASSICAL + "[items.own]\npoints = 100\nshape = "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extend = "mcr"', "extend: there is no such key; did you mean 'extends'"),
        ("", "extends: it is missing"),
        ("extends = 3", "extends: it must be text"),
        ('extends = "clasical"', "extends: there is no rule set .* did you mean 'classical'"),
        ('extends = "club.toml"', "extends: .* cycle: club.toml -> club.toml"),
        ('extends = "."', "extends: .* ordinary file"),
        ("version = 2\nnew_key = 1", "version: this fansolve reads version 1, not 2"),
        (MCR + 'version = "1"', "version: it must be 1, not '1'"),
        (MCR + "limit = ", r"it is not valid TOML: .*line 2"),
        (MCR.encode("utf-16"), "line 1 is not UTF-8"),
        (MCR + 'minimum = "8"', "minimum: it must be a whole number from 0 to 100,000, not '8'"),
        (MCR + "minimum = true", "minimum: it must be a whole number"),
        (MCR + "minimum = 0x" + "f" * 5000, "minimum: .* not so large a number"),
        (MCR + "limit = 7", "limit: the minimum, 8, is above"),
        (MCR + "rounding = 10", "rounding: only points and doubles"),
        (MCR + 'name = "guobiao"', "name: it must be a name that no built-in"),
        (MCR + "switches.wait = 1", "switches.wait: there is no such switch; did you mean 'waits'"),
        (MCR + "switches.tile_hog_honours = 1", "switches.tile_hog_honours: it must be false or true, not 1"),
        (MCR + "items = 3", "items: it must be a table"),
        (MCR + "[[items.all_green]]", "items.all_green: it must be a table"),
        (MCR + "[items.all_gren]", "items.all_gren: there is no such item.* did you mean 'all_green'"),
        (MCR + '[items."All Green"]', "items.'All Green': .* did you mean 'all_green'"),
        (MCR + "[items.ruby_snake]", "items.ruby_snake: .* needs a value in points"),
        (MCR + "[items.ruby_snake]\npoint = 3", "items.ruby_snake.point: .* did you mean 'points'"),
        (MCR + "[items.ruby_snake]\ndoubles = 1", "items.ruby_snake.doubles: .* has no doubles"),
        (MCR + "[items.ruby_snake]\nlimits = 1", "items.ruby_snake.limits: .* at a limit of 0"),
        (MCR + "[items.all_green]\npoints = 100001", "items.all_green.points: .* to 100,000"),
        (MCR + "[items.all_green]\npoints = 0\nenabled = true", "items.all_green.enabled: .* stays off"),
        (MCR + '[items.all_green]\nname = "\\u001b[2J"', "items.all_green.name: .* cannot be printed"),
        (MCR + '[items.all_green]\nexcludes = "half_flush"', "items.all_green.excludes: it must be a list"),
        (MCR + '[items.all_green]\nexcludes = ["half_flsh"]', "items.all_green.excludes: .* 'half_flush'"),
        (MCR + '[items.all_green]\nimplies = ["all_green"]', "items.all_green.implies: .* name itself"),
        (MCR + '[items.all_green]\nshape = ["7 pairs"]', "items.all_green.shape: .* not a special hand"),
        (MCR + '[items.standard]\nshape = ["7 pairs"]', "items.standard: that is the key of a hand form"),
        (MCR + '[items.all_honors]\nshape = ["7 pairs"]', "items.all_honors: .* mistaken for 'all_honours'"),
        (MCR + '[items.own]\nshap = ["7 pairs"]\npoints = 8', "items.own.shap: .* did you mean 'shape'"),
        (CLASSICAL + "limit = 0", "limit: heavenly_hand is worth 1 limit"),
        (
            CLASSICAL + "items.ruby_snake.alow_melded = true",
            "items.ruby_snake.alow_melded: .* 'allow_melded'",
        ),
        (
            CLASSICAL + 'items.ruby_snake.allow_melded = "yes"',
            "items.ruby_snake.allow_melded: .* true or false",
        ),
        (CLASSICAL + "items.ruby_snake.limits = nan", "items.ruby_snake.limits: it must be a number"),
        (CLASSICAL + "items.ruby_snake.doubles = 25", "items.ruby_snake.doubles: .* from 0 to 24"),
        (CLASSICAL + "items.ruby_snake.alone = false", "items.ruby_snake.alone: .* always scores alone"),
        (CLASSICAL + "items.half_flush.alone = true", "items.half_flush.alone: doubles need other points"),
        (OWN + '"7 pairs"', "items.own.shape: it must be a list of parts"),
        (OWN + '["6 pairs"]', "items.own.shape: it can never make 14 tiles: its parts come to 12"),
        (OWN + '[["7 pairs"], ["5 sets"]]', "items.own.shape: alternative 2 can never make 14 tiles"),
        (OWN + '[["7 pairs"], ["EEEEE", "3 sets"]]', "items.own.shape: alternative 2 can never make 14"),
        (OWN + '["4 chows of winds", "pair"]', "items.own.shape: it can never make 14 tiles"),
        (OWN + '["7 different pairs of winds"]', "items.own.shape: it can never make 14 tiles"),
        (
            OWN + '["different pair of E", "different single of E", "3 sets", "pair"]',
            "items.own.shape: it can",
        ),
        (OWN + '["7 pairs", "0 sets"]', "items.own.shape: '0 sets' must pick at least one"),
        (OWN + '["7 pairs of dargons"]', "items.own.shape: 'dargons' names no tiles; did you mean 'dragons'"),
        (OWN + '["7 pairs", "pair of wnds, if x"]', "items.own.shape: 'wnds' names no tiles"),
        (OWN + '["pear of winds", "4 sets"]', "items.own.shape: .* did you mean 'pair'"),
        (OWN + '["7 pairs, if points"]', "items.own.shape: a part cannot depend on 'points'"),
        (OWN + '["run 1357m", "5 pairs"]', "items.own.shape: .* ranks in a row"),
        (OWN + '["winning 14 singles"]', "items.own.shape: it expands to more than 100,000 layouts"),
        (OWN + str([["7 pairs"]] * 51), "items.own.shape: it must be a list of alternatives .* at most 50"),
        (
            CLASSICAL
            + "".join(
                f'items.h{n} = {{points = 9, shape = ["winning 4 pungs", "pair"]}}\n' for n in range(4)
            ),
            "items.h3.shape: the rule set's shapes expand to more than 250,000",
        ),
        (
            MCR + "".join(f"[items.h{n}]\n" for n in range(420)),
            "items: a rule set may have at most 500 items",
        ),
        (MCR + "#" * 300_000, "a rule file may hold at most 256 KB"),
        (MCR + "a = " + "[" * 100_000, ".* nested at most 16 deep"),
        (MCR + "a." * 100_000 + "a = 1", ".* nested at most 16 deep"),
        (MCR + "'='." * 50_000 + "a = 1", ".* nested at most 16 deep"),
        ("extends = “british”", "it is not valid TOML: .*'“' stands there"),
        ('extends\xa0= "british"', r"it is not valid TOML: .*'\\xa0' stands there"),
        ('extends = "british"\n[crazy_chows]', r"crazy_chows: .* under \[items.crazy_chows\]"),
        ('extends = "british"\n[item.crazy_chows]', "item: .* did you mean 'items'"),
        (
            'extends = "british"\n[items.crazy_chows]\nlimit = 9',
            "items.crazy_chows.limit: .* head .*'limits'",
        ),
    ],
    ids=lambda value: repr(value[-40:]),
)
def test_a_fault_names_the_file_and_the_key(write, text, message):
    with pytest.raises(fs.RulesError, match=rf"club\.toml: {message}"):
        fs.load_rules(write(text))
    with fs.speaking("zh"), pytest.raises(fs.RulesError, match=r"[一-龥]{2}"):
        fs.load_rules(write(text))


def test_brackets_and_dots_in_text_are_not_nesting(write):
    text = "[." * 40
    assert fs.load_rules(write(f"{MCR}description = '{text}' # {text}")).description == text
    assert fs.load_rules(write(f'{MCR}description = """\n\\"{text}\n"""')).description == f'"{text}'


def test_a_chain_has_no_cycle_and_an_end(write):
    write('extends = "b.toml"', "a.toml")
    with pytest.raises(fs.RulesError, match=r"a\.toml: extends: .* b\.toml -> a\.toml -> b\.toml"):
        fs.load_rules(write('extends = "a.toml"', "b.toml"))
    paths = [write(f'extends = "{n - 1}.toml"' if n else MCR, f"{n}.toml") for n in range(17)]
    assert fs.load_rules(paths[15]).extends[-2:] == ("0", "mcr")
    with pytest.raises(fs.RulesError, match="at most 16 files"):
        fs.load_rules(paths[16])


@pytest.mark.parametrize(
    "rules", [None, 3, b"mcr", ["mcr"], "", "a\0b", "x" * 5000, "\ud800", "MCR"], ids=type
)
def test_what_is_no_rule_set_is_refused(rules):
    with pytest.raises(fs.RulesError):
        fs.score(RUBY, rules=rules)
