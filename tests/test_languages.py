"""Everything that a player reads, in Chinese."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO
from itertools import islice
from string import Formatter

import pytest
from babel.messages.mofile import read_mo

import fansolve as fs
from fansolve import translations
from fansolve.cli.program import COMMANDS
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.library import library
from fansolve.rules.names import BUILT_IN
from fansolve.show.sheets.wording import document_of
from fansolve_models.language import speaking
from fansolve_models.phrases import name_of

RING = "[234m][234p] 567m 56p 88s 7p"
FAMILIES = pytest.mark.parametrize("name", ["mcr", "classical", "british", "zung-jung", "western"])


@cache
def rules_of(name):
    return (
        fs.extend_rules("classical", name="西式", items={key: {} for key in library()})
        if name == "western"
        else fs.load_rules(name)
    )


def english_in(text):
    """Words of three small letters or more, but for the names of rule sets and of switches."""
    return set(re.findall(r"[a-z]{3,}", re.sub(r"'\w+'|" + "|".join(BUILT_IN), "", text)))


@FAMILIES
def test_explanations_and_claims_have_no_english(name):
    rules = rules_of(name)
    wins = islice(Sampler(rules, 9), 12)
    for at, (hand, situation) in enumerate(wins):
        explanation = fs.explain(hand, rules=rules, claim=rules.enabled[at::12], **situation)
        assert english_in(explanation.to_text("zh")) == set(), hand


@FAMILIES
def test_each_fan_is_found_by_the_name_that_is_printed_for_it(name):
    rules = rules_of(name)
    with speaking("zh"):
        names = [name_of(item) for item in rules.enabled]
    assert english_in(" ".join(names)) == set()
    assert tuple(map(rules.item, names)) == rules.enabled


@FAMILIES
def test_sheets_have_no_english_but_the_other_names_of_the_fans(name):
    with speaking("zh"):
        title, introduction, passages, sections, rulings = document_of(rules_of(name))
    entries = [
        (e.name, e.value, e.meaning, e.notes, e.example_note) for section in sections for e in section.entries
    ]
    said = [
        title,
        introduction,
        [tuple(each) for each in passages],
        [(s.title, s.note) for s in sections],
        entries,
        rulings,
    ]
    assert english_in(json.dumps(said, ensure_ascii=False)) == set()


def test_a_result_is_worded_when_it_is_printed():
    with speaking("zh"):
        explanation = fs.explain(RING, claim="no_honours")
    assert explanation.rejected[1].reason == "平和必然包含此番。"
    assert str(explanation) == str(fs.explain(RING, claim="no_honours"))
    assert "平和必然包含此番" in fs.draw(fs.explain(RING), language="zh")


def test_data_keeps_its_keys_and_names(cli):
    data = json.loads(cli("explain", RING, "--json", "--language", "zh")[1])
    assert data["score"] == json.loads(cli("score", RING, "--json")[1])
    assert (data["rejected"][1]["name"], data["rejected"][1]["reason"]) == (
        "No Honours",
        "平和必然包含此番。",
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ("123x",),
        ("11111m 234567p EEE",),
        ("123456789m ESWN 5p",),
        ("[124m] 456789p EEE NN",),
        (RING, "--by", "抢"),
    ],
)
def test_errors_about_hands_are_in_chinese(cli, arguments):
    code, _, errors = cli("score", *arguments, "--language", "zh")
    assert code
    assert english_in(errors) <= {"fansolve", "discard", "self", "rob"}


@pytest.mark.parametrize(
    "arguments",
    [
        ("score",),
        ("scroe",),
        ("score", RING, "--seat"),
        ("score", RING, "--flowers", "x"),
        ("sheet", "show", "x"),
    ],
)
def test_the_command_lines_refusals_are_in_chinese(cli, arguments):
    code, _, errors = cli("--language", "zh", *arguments)
    assert (code, english_in(errors.splitlines()[-1]) & {"error", "argument", "such", "invalid"}) == (
        2,
        set(),
    )
    assert not errors.splitlines()[-1].isascii()


def test_a_language_holds_for_one_thread_alone():
    score = fs.score(RING)
    with speaking("zh"), ThreadPoolExecutor(1) as pool:
        assert (str(score)[:2], pool.submit(str, score).result()[:4]) == ("手牌", "Hand")
    assert str(score).startswith("Hand")


def fields(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_the_catalogue_is_complete_and_compiled():
    chinese, advice = translations.translated(), "run: python -m fansolve.translations"
    assert {(m.context, m.id) for m in chinese} == {(m.context, m.id) for m in translations.wanted()}, advice
    for message in filter(lambda message: message.id, chinese):
        english, ours = (
            (message.id[1], *message.string) if message.pluralizable else (message.id, message.string)
        )
        assert ours, english
        assert not message.fuzzy, english
        assert fields(ours) == fields(english), english
    # The header names the Babel that wrote it, so only the messages are compared.
    kept, fresh = (
        [(m.context, m.id, m.string) for m in read_mo(BytesIO(data)) if m.id]
        for data in (translations.COMPILED.read_bytes(), translations.compiled(chinese))
    )
    assert kept == fresh, advice


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_chinese(cli, command):
    code, output, _ = cli(command, "--help", "--language", "zh")
    assert (code, output[:3]) == (0, "用法：")
    assert "显示帮助并退出" in output
