"""The page, and the cards in which it shows answers. Templates escape whatever is not marked as markup."""

from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.sheet.lines import SheetLine
from fansolve.games.sheet.penalties import LISTS, OFFENCES
from fansolve.games.sheet.record import SheetError
from fansolve.games.sheet.sheet import LONGEST_NAME
from fansolve.notation.hand import Hand
from fansolve.notation.notations import DETECTED
from fansolve.questions.advice.results import Advice
from fansolve.questions.explain.results import Explanation
from fansolve.questions.scoring.losers import LoserScore
from fansolve.questions.waits_results import Waits
from fansolve.rules.resolve import resolve
from fansolve.show.pictures import boxes
from fansolve.show.pictures.tiles import FLOWERS, SEASONS
from fansolve.show.sheets.wording import document_of
from fansolve.show.text import advice as advice_words
from fansolve.show.text import explanations, score_sheets, scores
from fansolve.show.text import waits as waits_words
from fansolve.show.text.hands import standing_text
from fansolve.show.text.tiles import tile_name
from fansolve.web import drawing, limits
from fansolve.web.entry import Tapped, ticked_facts
from fansolve.web.games import SheetReply
from fansolve.web.practice import Exercise
from fansolve_models import phrases
from fansolve_models.errors import HandError
from fansolve_models.language import _, ngettext, pgettext, spoken
from fansolve_models.signatures import RulesGiven
from fansolve_models.situation import Situation
from fansolve_models.tiles import HAND_SIZE, NAMES

if TYPE_CHECKING:
    from fansolve.games.review.results import Review

Card = dict[str, Any]
USUAL_RULES = "mcr"
AS_GOOD = 0.1  # in expected points: a discard that loses less than this is right too

_TEMPLATES = Environment(
    loader=PackageLoader("fansolve.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["with_tiles"] = drawing.with_tiles
_TEMPLATES.filters["sentence"] = lambda text: str(text)[:1].upper() + str(text)[1:]
_TEMPLATES.globals.update({"NAMES": NAMES, "HAND_SIZE": HAND_SIZE, "applied": map})
_TEMPLATES.globals.update(
    (each.__name__, each)
    for each in (
        *(_, ngettext, pgettext, drawing.tiles, drawing.group, tile_name, standing_text),
        *(phrases.name_of, phrases.wind_name, phrases.commas, phrases.points_text),
        *(scores.arithmetic_text, scores.value_text, scores.fan_text),
        *(explanations.ruling_text, explanations.claim_heading, explanations.difference_text),
        *(explanations.reading_summary, waits_words.waits_notes),
        *(advice_words.move_text, advice_words.chance_text, advice_words.lead_text, advice_words.prize_text),
        *(advice_words.share_text, advice_words.offer_text, advice_words.advice_assumptions),
        *(score_sheets.signed, score_sheets.result_text, score_sheets.penalty_text, score_sheets.deal_text),
        *(score_sheets.table_points_text, ticked_facts),
    )
)


def _card(template: str, **values: object) -> Card:
    return {"html": _TEMPLATES.get_template(f"{template}.html").render(values)}


def page(chosen: RulesGiven | None, names: tuple[str, ...], missing: str) -> str:
    """`chosen` is None until the address or `--rules` names a rule set."""
    rules = resolve(chosen or USUAL_RULES)[0]
    # Both sites play the Chinese Official rules, and other rules would find fault with every move.
    suits_logs = (rules.name, *rules.extends)[-1] in (USUAL_RULES, JUDGE_RULES)
    card = _card(
        "page",
        rules=rules,
        sites_rules=JUDGE_RULES,
        review_rules=rules.name if chosen and suits_logs else JUDGE_RULES,
        rule_sets=names,
        missing=missing[:60],
        language=spoken(),
        sprites=drawing.sprites(),
        bonus_tiles=(*FLOWERS, *SEASONS),
        notations=[notation.name for notation in DETECTED],
        longest_name=LONGEST_NAME,
        limits=limits,
    )
    return str(card["html"])


@cache
def icon() -> str:
    return boxes.document(boxes.tile("C"), "fansolve")


def entry(tapped: Tapped, no_win: str) -> Card:
    """`no_win` is why fourteen tiles do not win. It stands above the advice."""
    return _card("rack", tapped=tapped, hand=tapped.hand) | {
        "state": tapped.state(),
        "allowed": tapped.allowed(),
        "size": f"{tapped.hand.size}/{HAND_SIZE}",
        "full": tapped.hand.size == HAND_SIZE,
        "prompt": _card("prompt", size=tapped.hand.size)["html"],
        "no_win": no_win and _card("no_win", reason=no_win)["html"],
    }


def explanation(result: Explanation) -> Card:
    score = result.score
    ruled = sorted(result.rejected, key=lambda each: (-each.points, explanations.ruling_text(each)))
    rulings = [(ruling, list(run)) for ruling, run in groupby(ruled, explanations.ruling_text)]
    card = _card("explanation", explanation=result, score=score, rulings=rulings)
    return card | {"right": [str(score.points)]}


def waits(result: Waits) -> Card:
    return _card("waits", waits=result)


def loser(result: LoserScore) -> Card:
    return _card("loser", score=result)


def advice(result: Advice) -> Card:
    discards = [choice for choice in result if choice.action == "discard"]
    right = [choice.discard for choice in discards if discards[0].value - choice.value < AS_GOOD]
    return _card("advice", advice=result, expected=advice_words.value_text) | {"right": right}


def exercise(result: Exercise) -> Card:
    situation = Situation(**result.arguments) if result.command == "explain" else None
    card = _card("exercise", hand=result.hand, situation=situation, known=result.arguments)
    return card | {"question": (f"api/{result.command}", {"hand": str(result.hand), **result.arguments})}


def reference(rules: RulesGiven = "mcr") -> Card:
    return _card("reference", document=document_of(resolve(rules)[0]), parsed=_parsed)


def sheet(reply: SheetReply) -> Card:
    sheet, line = reply.sheet, reply.line
    try:
        scheme = sheet.rules.scheme
    except SheetError:  # it is still shown, and takes all but a win
        scheme = None
    sanctions = LISTS[sheet.penalty_list].sanctions
    card = _card(
        "sheet",
        sheet=sheet,
        due=sheet.in_play,
        scheme=scheme,
        fields_of=_fields_of,
        offences={key: (_(words), sanctions[key]) for key, words in OFFENCES.items() if key in sanctions},
        longest_name=LONGEST_NAME,
    )
    written = line and _card("written", line=line)["html"]
    return card | {"file": sheet.to_json(), "csv": sheet.to_csv(), "written": written}


def _fields_of(line: SheetLine) -> dict[str, object]:
    """What the form that corrects a line starts with."""
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(line.net, 1)}
    fields = {
        "deal": line.deal,
        "winner": numbers.get(line.winner),
        "discarder": "self" if line.self_drawn else numbers.get(line.discarder),
        "hand": line.points,
        **{str(numbers[name]): points for name, points in line.losers.items()},
    }
    return {name: value for name, value in fields.items() if value is not None}


def players(names: list[str]) -> Card:
    return _card("players", players=names)


def review(result: "Review") -> Card:
    return _card("review") | {"page": result.to_html()}


def _parsed(example: str) -> Hand | None:
    try:
        return Hand.parse(example) if example else None
    except HandError:  # a club's own example; `rules check` says what is wrong with it
        return None
