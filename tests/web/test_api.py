import base64
import json
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fansolve as fs
from fansolve.cli.program import COMMANDS, parser_of
from fansolve.web import commands, limits

WIN, READY, DRAWN = "[CCC] 12356789p WW 7p", "234m 456p 345s 88s 67m", "23345578m 44789p S"
NAMES = ["Ann", "Bo", "Cy", "Di"]
SAME = [
    (
        f'score "{WIN}" --seat S --flower-numbers 1,3',
        {"hand": WIN, "seat": "S", "flowers": [1, 3], "by": None},
    ),
    (f'score "{WIN}" --engine solver', {"hand": WIN, "engine": "solver"}),
    (f'explain "{WIN}" --claim 19 --language zh', {"hand": WIN, "claim": 19, "language": "zh"}),
    (f'splits "{WIN}" --by self', {"hand": WIN, "by": "self"}),
    (f'loser "{READY}"', {"hand": READY}),
    (
        "settle --east 2 --south 46 --west 12 --north 192 --winner N",
        {"players": [2, 46, 12, 192], "winner": "N"},
    ),
    (f'shanten "{READY}" --rules classical', {"hand": READY, "rules": "classical"}),
    (f'convert "{WIN}" --to botzone', {"hand": WIN, "to": "botzone"}),
    ("fans pure straight", {"name": "pure straight"}),
    ("fans --grades", {"grades": True}),
    (f'waits "{READY}" --seen 55m', {"hand": READY, "seen": "55m"}),
    (f'distance "{READY}" --points 12', {"hand": READY, "points": 12}),
    (f'fan-distances "{READY}" --seat S', {"hand": READY, "seat": "S"}),
    (f'discards "{DRAWN}"', {"hand": DRAWN}),
    (f'advise "{DRAWN}" --effort 0.1', {"hand": DRAWN, "effort": 0.1}),
    ("find --has all_green --count 1 --seed 7", {"has": ["all_green"], "count": 1, "seed": 7}),
    ("maximum --holding 19m19p19sESWNCFP --seat S", {"holding": "19m19p19sESWNCFP", "seat": "S"}),
]


@pytest.mark.parametrize(("line", "arguments"), SAME, ids=[line.split()[0] for line, _ in SAME])
def test_a_command_answers_what_the_command_line_prints(line, arguments, client, cli):
    response = client.post(f"api/{line.split()[0]}", json=arguments)
    assert (response.status_code, response.json()) == (200, json.loads(cli(*shlex.split(line), "--json")[1]))


@pytest.mark.parametrize("name", commands.API)
def test_each_option_of_the_command_line_is_an_argument_and_each_command_is_documented(name):
    assert name in COMMANDS
    options = parser_of(name).get_default("library_arguments") or ()
    command = commands.API[name]
    command.check(dict.fromkeys({*options, *command.required} - {"jobs"}, 1))
    assert f"`{name}`" in Path(__file__).parents[2].joinpath("docs/serve.md").read_text("utf-8")


def test_a_log_is_reviewed_from_the_request(client, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.txt").write_text(fs.sample_log(2))
    file = base64.b64encode(Path("games.txt").read_bytes()).decode()
    arguments = {"file": file, "name": "games.txt", "player": "S", "deals": 1, "effort": 0.1}
    printed = cli("review", "games.txt", "--player", "S", "--deals", 1, "--effort", 0.1, "--json")[1]
    assert client.post("api/review", json=arguments).json() == json.loads(printed)
    assert "base64" in client.post("api/review", json={"file": str(tmp_path / "games.txt")}).json()["error"]


def test_a_score_sheet_goes_back_and_forth(client, cli, tmp_path):
    path, reply = tmp_path / "game.json", {"file": None}
    for line, arguments in (
        ("new Ann Bo Cy Di --penalties mil", {"players": NAMES, "penalties": "mil"}),
        ("win Cy 15 --from Di", {"winner": "Cy", "hand": 15, "discarder": 4}),
        ("penalty Bo late --minutes 7", {"player": "Bo", "offence": "late", "minutes": 7}),
    ):
        action, *rest = line.split()
        reply = client.post("api/sheet", json={"action": action, "file": reply["file"], **arguments}).json()
        printed = json.loads(cli("sheet", action, path, *rest, "--json")[1])
        assert reply == printed | {"file": path.read_text("utf-8"), "csv": reply["csv"]}


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("score", {"hand": "123m"}, 400, "3 tiles"),
        ("score", {"hand": DRAWN}, 400, "not a winning hand"),
        ("score", {"hand": WIN, "saet": "S"}, 400, "did you mean 'seat'"),
        ("score", {}, 400, "hand is missing"),
        ("score", {"hand": WIN, "language": "fr"}, 400, "language must be"),
        ("score", [WIN], 400, "must be a JSON object"),
        ("score", b"{", 400, "must be a JSON object"),
        ("score", b'{"hand": "\xff"}', 400, "must be a JSON object"),
        ("score", b'{"hand":' + b"[" * 60_000, 400, "must be a JSON object"),
        ("score", {"hand": "1" * limits.BODY_BYTES}, 413, "at most 64 KB"),
        ("score", iter([b" " * limits.BODY_BYTES, b"{}"]), 413, "at most 64 KB"),
        ("waits", b'{"hand":' + b"[" * 700 + b"]" * 700 + b"}", 400, "nested too deeply"),
        ("batch", {}, 404, "there is no command 'batch'"),
        ("find", {"progress": True}, 400, "no argument 'progress'"),
        ("find", {"hsa": "all_green"}, 400, "there is no request 'hsa'"),
        ("find", {"count": 21}, 400, "at most 20"),
        ("find", {"time_limit": "inf"}, 400, "at most 20"),
        ("advise", {"hand": DRAWN, "effort": 100}, 400, "at most 10"),
        ("distance", {"hand": READY, "work_limit": 10**12}, 400, "at most"),
        ("sheet", {"action": "save"}, 400, "there is no action 'save'"),
        ("sheet", {"action": "new"}, 400, "players"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(path, body, status, message, client):
    response = client.post(f"api/{path}", **{"json" if isinstance(body, dict | list) else "content": body})
    assert response.status_code == status
    assert message in response.json()["error"]


def test_rules_are_named_and_never_opened(client, club_file, tmp_path):
    for name in ("club.toml", 'Club <i>&"'):
        assert client.post("api/score", json={"hand": WIN, "rules": name}).json()["rules"] == 'Club <i>&"'
    other = tmp_path / "other.toml"
    other.write_text('version = 1\nextends = "mcr"\n')
    file = client.post("api/sheet", json={"action": "new", "players": NAMES, "rules": "club.toml"}).json()[
        "file"
    ]
    assert json.loads(file)["rule_file"] == "club.toml"
    win = {"action": "win", "winner": 1, "hand": 1, "by": "self"}
    assert client.post("api/sheet", json={**win, "file": file}).json()["totals"]["Ann"] == 27
    file = json.dumps(json.loads(file) | {"rules": str(other), "rule_file": str(other)})
    for path, body in (
        ("api/score", {"hand": WIN, "rules": str(other)}),
        ("api/find", {"rules": str(other)}),
        ("api/score", {"hand": WIN, "rules": [str(other)]}),
        ("page/reference", {"rules": str(other)}),
        ("api/sheet", {**win, "file": file}),
    ):
        assert re.search("has no rule set|not at hand", client.post(path, json=body).json()["error"])
    assert client.get("rule-sheet", params={"rules": str(other)}).status_code == 400
    assert 'data-rules="mcr"' in client.get("", params={"rules": str(other)}).text


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(-9, 9)
    | st.sampled_from(["", "E", "5m", "self", WIN]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["E", "hand"]), inner),
    max_leaves=5,
)
FUZZED = {line.split()[0]: arguments for line, arguments in SAME[::-1] if not re.match("find|max|fan-", line)}


@settings(max_examples=250)
@given(st.sampled_from(sorted(FUZZED)), st.data())
def test_any_value_of_any_argument_is_answered_or_refused(name, data):
    argument = data.draw(st.sampled_from(sorted(commands.API[name].parameters.keys() - {"rules", "effort"})))
    arguments = {
        key: value
        for key, value in (FUZZED[name] | {argument: data.draw(VALUES)}).items()
        if value is not None
    }
    if commands.API[name].required <= arguments.keys():
        status, content = commands.answer(name, arguments, arguments.pop("language", None), False)
        assert status == 200 or json.loads(content)["error"]


@settings(max_examples=80)
@given(
    st.sampled_from(["win", "penalty", "cancel", "rename", "draw"]),
    st.sampled_from(
        [
            "winner",
            "hand",
            "discarder",
            "losers",
            "deal",
            "by",
            "flowers",
            "offence",
            "points",
            "number",
            "name",
            "self",
            "sheet",
        ]
    ),
    VALUES,
)
def test_any_entry_on_a_sheet_is_written_or_refused(client, action, argument, value):
    file = Path(__file__).parents[1].joinpath("games/score-sheet-version-1.json").read_text("utf-8")
    usual = {
        "win": {"winner": 1, "hand": WIN, "discarder": 2},
        "penalty": {"player": 1, "offence": "other", "points": 1},
        "cancel": {"number": 1},
        "rename": {"player": 1, "name": "Al"},
    }
    body = {"action": action, "file": file, **usual.get(action, {}), argument: value}
    assert client.post("api/sheet?card", json=body).status_code in (200, 400)
