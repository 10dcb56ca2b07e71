import os
import re
import stat

import pytest

import fansolve as fs
from fansolve.rules.resolve import BUILT_IN

CLUB = """\
# Our rules
extends = "classical"  # as always

# Voted in May
[items.ruby_snake]
name = "Robijn"  # Jan's idea
allow_melded = true

# The newcomers' hand
[items.own]
name = "Ours"
points = 100
shape = ["7 pairs"]
# The end
"""


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(CLUB)
    return path


@pytest.mark.parametrize("base", BUILT_IN[:6])
def test_a_new_file_changes_nothing_and_its_suggestions_load(tmp_path, base):
    path = tmp_path / "new.toml"
    assert fs.compare_rules(fs.new_rules(path, base), base).differences == ()
    text = path.read_text()
    assert "\nversion = 1\n" in text
    path.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", text))
    assert fs.fan("windy_chows", path).points


def test_a_new_file_finds_its_parent_from_its_own_folder(club, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "juniors").mkdir()
    fs.new_rules("juniors/new.toml", "club.toml")
    assert 'extends = "../club.toml"' in (tmp_path / "juniors/new.toml").read_text()


def test_new_never_overwrites(club, cli, tmp_path):
    (tmp_path / "broken.toml").symlink_to("nowhere")
    for path in (club, tmp_path / "broken.toml"):
        code, _, errors = cli("rules", "new", path)
        assert code == 2
        assert "already there" in errors
    assert club.read_text() == CLUB
    assert sorted(os.listdir(tmp_path)) == ["broken.toml", "club.toml"]


def test_renaming_changes_only_the_name(club):
    assert fs.rename_item(club, "Robijn", 'Slang "1"').item("ruby_snake").name == 'Slang "1"'
    assert club.read_text() == CLUB.replace('"Robijn"', r'"Slang \"1\""')


@pytest.mark.parametrize("dress", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_resetting_undoes_renaming(club, dress):
    club.write_bytes(dress(CLUB).encode())
    fs.rename_item(club, "great snake", "大蛇")
    assert club.read_bytes() == dress(CLUB + '\n[items.great_snake]\nname = "大蛇"\n').encode()
    assert fs.reset_names(club, "大蛇").item("great_snake").name == "Great Snake"
    assert club.read_bytes() == dress(CLUB).encode()


def test_resetting_keeps_every_comment_and_the_name_of_an_own_hand(club):
    rules = fs.reset_names(club)
    assert (rules.item("ruby_snake").name, rules.item("own").name) == ("Ruby Snake", "Ours")
    assert club.read_text() == CLUB.replace('name = "Robijn"  ', "")
    with pytest.raises(fs.RulesError, match="no earlier name"):
        fs.reset_names(club, "own")


@pytest.mark.parametrize(
    "items",
    [
        'items.ruby_snake.name = "R" # note\nitems.ruby_snake.points = 9',
        'items = {ruby_snake = {name = "R", points = 9}} # note',
        '[items]\nruby_snake = {points = 9, name = "R"} # note',
        '[items]\nruby_snake.points = 9\nruby_snake.name = "R" # note',
        "[items.'ruby_snake'] # note\n  'name'='''R'''\n  points = 9\n[switches]\n[items.winning]",
    ],
)
def test_every_way_to_write_a_table_can_be_edited(club, items):
    club.write_text(f'extends = "classical"\n{items}')
    fs.rename_item(club, "ruby_snake", "One")
    fs.rename_item(club, "great_snake", "Two")
    assert (fs.fan("One", club).points, fs.fan("Two", club).key) == (9, "great_snake")
    fs.reset_names(club)
    assert str(fs.fan("ruby_snake", club)).startswith("Ruby Snake (9 points)")
    assert fs.fan("great_snake", club).name == "Great Snake"
    assert "# note" in club.read_text()


def test_an_edit_follows_a_link_and_keeps_permissions(club, tmp_path):
    club.chmod(0o640)
    link = tmp_path / "link.toml"
    link.symlink_to(club)
    fs.rename_item(link, "ruby_snake", "Slang")
    assert link.is_symlink()
    assert '"Slang"' in club.read_text()
    assert stat.S_IMODE(club.stat().st_mode) == 0o640


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_file_whole_and_no_litter(club, cli, monkeypatch, step):
    def fail(*arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, step, fail)
    assert cli("rules", "rename", club, "ruby_snake", "Slang") == (
        2,
        "",
        "fansolve: No space left on device\n",
    )
    assert club.read_text() == CLUB
    assert os.listdir(club.parent) == ["club.toml"]


def test_a_refused_edit_changes_nothing(club, cli):
    assert "did you mean 'ruby_snake'" in cli("rules", "rename", club, "ruby_snak", "x")[2]
    assert "at most 100 characters" in cli("rules", "rename", club, "ruby_snake", "x" * 101)[2]
    assert "built in" in cli("rules", "rename", "classical", "ruby_snake", "x")[2]
    assert "name of a rule file" in cli("rules", "sheet", club, "-o", club)[2]
    club.chmod(0o444)
    assert "read-only" in cli("rules", "rename", club, "ruby_snake", "x")[2]
    assert club.read_text() == CLUB
