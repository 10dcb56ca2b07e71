"""Each part of the page, in Chromium. No test may leave an error in the console, or ask another server."""

import os
import re
import shutil
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import fansolve as fs

WIN = "[CCC] 12356789p WW 7p"
NAMES = ["Ann", "Bo", "小明", '<b>&"']
SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "color_scheme": "light"},
    "laptop": {"viewport": {"width": 1280, "height": 760}, "color_scheme": "dark"},
}
on_a_phone = pytest.mark.parametrize("page", ["phone"], indirect=True)
PATIENCE = 90_000  # in ms; only a test that fails waits so long
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        ending = pytest.fail if os.environ.get("FANSOLVE_REQUIRE_BROWSER") else pytest.skip
        ending("the page's tests need a Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(params=SCREENS)
def page(request, browser, address):
    with browser.new_context(base_url=address, reduced_motion="reduce", **SCREENS[request.param]) as context:
        context.set_default_timeout(PATIENCE)
        # Or a busy machine would pass for a lost connection.
        context.add_init_script("AbortSignal.timeout = () => new AbortController().signal")
        opened, faults = context.new_page(), []
        opened.refusals = ""  # a pattern for the failed requests that a test brings about
        context.on("console", lambda m: m.type == "error" and faults.append(f"{m.text}: {m.location['url']}"))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda sent: sent.url.startswith((address, "blob:")) or faults.append(sent.url))
        opened.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append("alert")
        )
        yield opened
        assert [
            fault for fault in faults if not (opened.refusals and re.search(opened.refusals, fault))
        ] == []


def visit(page, view="", **state):
    page.goto(f"?{urlencode(state)}#{view}")
    expect(page.locator(".rack")).to_be_attached()


def assert_usable(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    too_wide = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.className)"
    assert page.locator("html, .view, .answers, .dock, dialog").evaluate_all(too_wide) == []


def tap(page, tiles):
    for tile in tiles.split():
        page.click(f"[data-key='{tile}']")


def choose(page, **choices):
    for name, value in choices.items():
        page.locator(f"[name={name}][value='{value}']").locator("visible=true").click()


def start_game(page):
    for field, name in zip(page.locator("#new-game [name=player]").all(), NAMES, strict=True):
        field.fill(name)
    page.click("#new-game .primary")


def write_win(page, winner, discarder, points, button="#add-win"):
    page.click(button)
    choose(page, winner=winner, discarder=discarder)
    page.fill("#win [name=hand]", str(points))
    page.click("#win .primary")


def expect_totals(page, *totals):
    expect(page.locator(".totals td")).to_have_text(list(map(str, totals)))


def test_a_hand_is_tapped_in_and_its_answer_follows(page):
    visit(page)
    choose(page, key="pung")
    tap(page, "C C")
    expect(page.locator("[data-key=C]")).to_be_disabled()
    page.click("#undo")
    expect(page.locator("[data-key=C]")).to_be_enabled()
    tap(page, "1p 2p 3p 5p 6p 7p 8p 9p W W")
    expect(page.locator(".waits td > b")).to_have_text(["24", "25", "9", "10"])
    assert_usable(page)
    page.click(".waits [data-tile='7p']")
    expect(page.locator(".headline")).to_contain_text("The discarder pays 17")
    choose(page, by="self", seat="S", bonus="T2")
    expect(page.locator(".figure")).to_have_text("11")
    page.reload()
    expect(page.locator(".figure")).to_have_text("11")
    expect(page.locator("[name=bonus][value=T2]")).to_be_checked()
    page.select_option("[data-claim]", "pure_straight")
    expect(page.locator(".claim")).to_contain_text("absent")
    assert_usable(page)


def test_a_pasted_hand_gets_advice_in_either_language(page):
    visit(page, seat="N")
    page.click("[data-open=paste]")
    page.fill("#paste [name=hand]", "二三三四五五七八万 44789筒 南")
    page.click("#paste .primary")
    best = fs.advise("23345578m 44789p S", seat="N").best
    expect(page.locator(".advice .headline")).to_contain_text(f"{best.chance:.1%}")
    assert_usable(page)
    page.click("#language")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".plan").first).to_contain_text(best.plans[0].fan.chinese)
    page.click(".rack [data-tile='5m']")
    choose(page, key="offer")
    tap(page, "4p")
    expect(page.locator(".choices tbody tr")).to_have_count(2)


@on_a_phone
def test_a_damaged_address_and_a_clubs_markup_stay_text(page):
    page.refusals = "status of 400"
    visit(page, hand="<img src=x onerror=alert(1)>", rules="<i>gone")
    expect(page.locator("#hand-fault")).to_contain_text("<img src=x")
    expect(page.locator(".notices")).to_contain_text("no rule set <i>gone")
    page.select_option("#rule-set", 'Club <i>&"')
    expect(page.locator(".notices")).not_to_contain_text("gone")
    page.click("[data-hand]")
    expect(page.locator(".fans").first).to_contain_text("<img src=x onerror=alert(1)>")


def test_the_score_sheet_keeps_a_game(page, tmp_path):
    visit(page, hand=WIN)
    page.click("[data-to-sheet]")
    start_game(page)
    choose(page, winner=2, discarder=4)
    expect(page.locator(".written")).to_contain_text('Bo wins 9 from <b>&"')
    assert_usable(page)
    page.click("#win .primary")
    expect_totals(page, -8, 33, -8, -17)
    page.click("[data-open=penalty]")
    choose(page, player=1)
    page.select_option("[name=offence]", "late")
    page.fill("[name=minutes]", "12")
    page.click("#penalty .primary")
    expect_totals(page, -28, 33, -8, -17)
    write_win(page, 3, "self", 10, "[aria-label='Correct deal 1']")
    expect_totals(page, -38, -18, 54, -18)
    assert_usable(page)

    with page.expect_download() as exported:
        page.click("#export")
    exported.value.save_as(tmp_path / "game.json")
    sheet = fs.ScoreSheet.load(tmp_path / "game.json")
    assert sheet.totals == dict(zip(NAMES, (-38, -18, 54, -18), strict=True))
    sheet.win("Bo", 8, by="self")
    sheet.save(tmp_path / "game.json")
    page.set_input_files("#import", tmp_path / "game.json")
    expect_totals(page, -54, 30, 38, -34)
    page.reload()
    expect_totals(page, -54, 30, 38, -34)


@on_a_phone
def test_the_score_sheet_loses_nothing_with_its_connection(page):
    page.refusals = "ERR_FAILED|status of 400"
    visit(page, "sheet")
    start_game(page)
    write_win(page, 1, 2, 7)
    expect(page.locator("#win .fault")).to_contain_text("short of the minimum")
    page.click("#win [data-close]")
    lost = True
    # Taking the route away instead could strand a request that it had just caught.
    page.route("**/api/**", lambda route: route.abort() if lost else route.continue_())
    for winner, points in ((1, 10), (2, 5), (3, 20)):
        write_win(page, winner, "self", points)
    page.reload()
    expect(page.locator("#waiting li")).to_have_text([re.compile(name) for name in NAMES[:3]])
    lost = False
    expect(page.locator("#refused")).to_contain_text("short of the minimum")
    write_win(page, 2, "self", 15)
    expect_totals(page, 54 - 23 - 28, -18 + 69 - 28, -18 - 23 + 84, -18 - 23 - 28)
    expect(page.locator("#waiting")).to_be_hidden()


@on_a_phone
def test_a_classical_deal_is_tapped_in_from_the_sheet_and_corrected(page):
    visit(page, "sheet", rules="classical")
    start_game(page)
    page.click("#add-win")
    choose(page, winner=2)
    for player in (1, 4):
        page.fill(f".losers [name='{player}']", f"{player}0")
    page.click("#tap-in")
    expect(page.locator("[name=seat][value=S]")).to_be_checked()
    for tile in ("1m", "4p", "7s"):
        choose(page, key="chow")
        tap(page, tile)
    tap(page, "S S S C C")
    page.click("[data-to-sheet]")
    page.click("[data-tap-in='3']")
    expect(page.locator("[name=seat][value=W]")).to_be_checked()
    page.click("[data-open=paste]")
    page.fill("#paste [name=hand]", loser := "[WWW] 999p 234m FF 57s")
    page.click("#paste .primary")
    page.click("[data-loser-to-sheet]")
    page.click("#win .primary")
    sheet = fs.ScoreSheet(NAMES, rules="classical")
    line = sheet.win(2, "[123m][456p][789s] SSS CC", losers={1: 10, 3: loser, 4: 40})
    expect_totals(page, *sheet.totals.values())

    page.click("[aria-label='Correct deal 1']")
    page.fill(".losers [name='4']", "60")
    page.click("#win .primary")
    sheet.win(2, line.points, losers=line.losers | {NAMES[3]: 60}, deal=1)
    expect_totals(page, *sheet.totals.values())
    page.click("[data-open=penalty]")
    choose(page, player=1)
    page.select_option("[name=deal]:visible", "1")
    page.click("#penalty .primary")
    expect(page.locator(".deals tbody:has([data-draft]) .penalty")).to_have_count(2)
    page.click("[data-open=rename]")
    choose(page, player=1)
    page.fill("[name=name]", "007")
    page.click("#rename .primary")
    expect(page.locator(".deals bdi")).to_have_text(["007", *NAMES[1:]])
    assert_usable(page)


def test_practice_marks_an_answer_and_explains_it(page):
    def set_exercise(act):
        with page.expect_response("**/page/practice*") as response:
            act()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        return response.value.json()["question"][1]

    page.add_init_script("Math.random = () => 0.5")
    points = fs.score(**set_exercise(lambda: visit(page, "practice"))).points
    page.fill("[name=guess]", str(points))
    page.click("#exercise .primary")
    expect(page.locator("#marks .good")).to_be_visible()
    expect(page.locator("#solution .figure")).to_have_text(str(points))
    worst = fs.advise(**set_exercise(lambda: choose(page, kind="discard")))[-1].discard
    page.locator(f".pick-one [value='{worst}']").first.click()
    expect(page.locator("#marks .bad")).to_be_visible()
    expect(page.locator("#tally")).to_have_text("1 of 2 so far")
    assert_usable(page)
    page.click("#language")
    expect(page.locator("#tally")).to_have_text("已做2题，答对1题")
    expect(page.locator(".choices .yours")).to_have_attribute("data-choice", worst)


def test_the_rules_are_looked_up_and_printed(page):
    visit(page, "rules")
    expect(page.locator("[data-fan]")).to_have_count(len(fs.fans()))
    page.fill("#look-up", "清龙")
    expect(page.locator("[data-fan]:visible h3")).to_contain_text(["Pure Straight"])
    assert_usable(page)
    with page.expect_popup() as printable:
        page.click("text=Printable sheet")
    expect(printable.value.locator("body")).to_contain_text("Thirteen Orphans")


def test_a_dropped_log_is_reviewed(page):
    page.refusals = "status of 400"
    visit(page, "review")
    page.set_input_files("#log", {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"No log"})
    expect(page.locator("#players .fault")).to_contain_text("notes.txt")
    as_dropped = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a.txt')); return d; }"
    page.dispatch_event(
        "#drop-zone", "drop", {"dataTransfer": page.evaluate_handle(as_dropped, fs.sample_log(1))}
    )
    choose(page, player="S")
    review = page.frame_locator("#reviewed iframe")
    expect(review.locator("body")).to_contain_text("under mcr")  # which the server was started with
    choose(page, rules="guobiao")
    expect(review.locator("body")).to_contain_text("under guobiao")
    expect(review.locator("#stepper use").first).to_be_visible()  # its script has run
    expect(review.locator("#plot polyline")).to_have_count(2)
    assert_usable(page)
    with page.expect_download() as saved:
        page.click("#save-review")
    assert "Defence is not judged" in saved.value.path().read_text("utf-8")
    page.click("#language")
    expect(review.locator("body")).to_contain_text("损失是按guobiao")


@on_a_phone
def test_a_busy_server_is_asked_again(page):
    page.refusals = "status of 503"
    busy = [{"status": 503, "json": {"error": "busy"}, "headers": {"retry-after": "1"}}]
    page.route("**/api/**", lambda route: route.fulfill(**busy.pop()) if busy else route.continue_())
    visit(page, hand="[CCC] 999p 234m SS 567s", rules="british")
    expect(page.locator("#no-win")).to_contain_text("Only one of the four sets may be a chow")
    expect(page.locator(".advice")).to_be_visible()
    assert not busy
