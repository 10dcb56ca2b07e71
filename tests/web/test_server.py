import json
import os
import re
import socket
import time
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import anyio
import httpx
import psutil
import pytest
import segno
from starlette.exceptions import HTTPException

import fansolve as fs
from fansolve.web import cards, lanes, limits, server
from fansolve.web.app import application
from fansolve.web.lanes import Workers
from fansolve.web.rule_sets import RuleSets
from support.serving import client_of, served


def in_process(app):
    """Calls the application directly, so a Host header is only a word and nothing is sent to it."""
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")


def status_for(headers, opened):
    async def request():
        async with in_process(application(RuleSets(), ["Laptop.local"] * opened, opened)) as client:
            return (await client.get("/alive", headers=headers)).status_code

    return anyio.run(request)


@pytest.mark.parametrize(
    ("host", "closed", "opened"),
    [
        ("localhost:8000", 200, 200),
        ("127.0.0.1", 200, 200),
        ("[::1]:8000", 200, 200),
        ("192.0.2.7:8000", 400, 200),
        ("laptop.local.:8000", 400, 200),
        ("elsewhere.example", 400, 400),
        ("localhost.example", 400, 400),
        ("127.0.0.1.example", 400, 400),
        ("elsewhere.example@localhost", 400, 400),
        ("", 400, 400),
    ],
)
def test_the_host_header_must_name_this_server(host, closed, opened):
    assert [status_for({"host": host}, each) for each in (False, True)] == [closed, opened]


def test_another_sites_page_is_refused():
    origins = ("http://localhost", "http://elsewhere.example", "null")
    assert [status_for({"origin": origin}, False) for origin in origins] == [200, 403, 403]


@pytest.mark.parametrize("path", ["", "static/main.js", "rule-sheet?card", "api/score", "missing"])
def test_every_response_has_the_policy(path, client):
    policy = client.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_a_page_that_names_no_icon_still_gets_one(client):
    icon = client.get("favicon.ico")
    assert (icon.status_code, icon.headers["content-type"]) == (200, "image/svg+xml")


def test_the_page_speaks_the_browsers_language_unless_the_address_says(client):
    chinese = {"accept-language": "zh-CN,zh;q=0.9"}
    assert '<html lang="zh-Hans"' in client.get("", headers=chinese).text
    assert '<html lang="en"' in client.get("?language=en", headers=chinese).text


@pytest.mark.parametrize(
    ("path", "headers"),
    [("api/none", {}), ("api/score", {"host": "a.example"}), ("api/score", {"origin": "null"}), ("none", {})],
)
def test_refusals_are_in_the_language_that_was_asked_for(path, headers, client):
    refusals = [client.post(path + query, headers=headers).json()["error"] for query in ("", "?language=zh")]
    assert [each.isascii() for each in refusals] == [True, False]


@pytest.mark.parametrize(
    ("chosen", "judged"),
    [
        (None, "guobiao"),
        ("mcr", "mcr"),
        ("british", "guobiao"),
        (fs.extend_rules("mcr", name="Ours"), "Ours"),
    ],
)
def test_a_review_starts_under_the_chosen_rules_where_they_suit_a_log(chosen, judged):
    assert re.findall(r'name="rules" value="(\w+)" checked', cards.page(chosen, (), ""))[-1] == judged


def test_an_opened_server_prints_its_address_and_its_code(monkeypatch, capsys):
    adapters = [
        SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ("127.0.0.1", ("::1", 0, 0), "192.0.2.7")
    ]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    segno.make("http://192.0.2.7:8123/", micro=False).terminal(border=2)
    code = capsys.readouterr().out
    server.announce("0.0.0.0", 8123)
    assert capsys.readouterr().out.startswith(f"The page is at http://192.0.2.7:8123/\n{code}")
    server.announce("127.0.0.1", 8123)
    assert "Add --host" in capsys.readouterr().out
    adapters.pop()
    server.announce("0.0.0.0", 8123)
    assert "on no network" in capsys.readouterr().out


def test_the_command_listens_on_loopback_unless_it_is_opened(cli, monkeypatch):
    calls = []
    monkeypatch.setattr(server, "serve", lambda *arguments: calls.append(arguments))
    for options in ((), ("--host", ""), ("--host", "--rules", "a.toml", "b.toml")):
        cli("serve", *options)
    assert calls == [("127.0.0.1", 8000, ())] * 2 + [("0.0.0.0", 8000, ["a.toml", "b.toml"])]


def test_a_port_in_use_is_a_clear_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, errors = cli("serve", "--port", taken.getsockname()[1])
    assert (code, "Choose another --port" in errors) == (2, True)


def test_a_rule_file_may_not_pose_as_another_rule_set(tmp_path):
    (tmp_path / "club.toml").write_text('version = 1\nname = "Ours"\nextends = "mcr"\n')
    (tmp_path / "copy.toml").write_text('version = 1\nname = "Ours"\nextends = "classical"\n')
    with pytest.raises(fs.RulesError, match="a name of its own"):
        RuleSets([str(tmp_path / "club.toml"), str(tmp_path / "copy.toml")])


def test_workers_refuse_a_crowd_and_outlive_a_question_that_overruns_or_dies(monkeypatch):
    monkeypatch.delattr("__main__.__file__", raising=False)
    refusals = []

    async def is_gone():
        return False

    async def ask(workers, work):
        with pytest.raises(HTTPException) as refused:
            await workers.run(work, is_gone)
        refusals.append(refused.value)

    async def crowd():
        hasty, patient = Workers(1, 1, 0.2), Workers(1, 1, 600)
        async with anyio.create_task_group() as tasks:
            for _ in range(2):
                tasks.start_soon(ask, hasty, partial(time.sleep, 600))
        await ask(patient, partial(os._exit, 1))
        return await patient.run(partial(tuple, [200, b"{}"]), is_gone)

    assert anyio.run(crowd) == (200, b"{}")
    assert [(each.status_code, bool(each.headers)) for each in refusals] == [(503, True), *[(503, False)] * 2]
    assert all(word in each.detail for word, each in zip(("busy", "0.2 s", "stopped"), refusals, strict=True))


@pytest.fixture
def sent_to_workers(monkeypatch):
    """The commands that would have gone to another process."""
    sent = []

    async def run_sync(work, **_settings):
        sent.append(work.args[0])
        return 200, b"{}"

    monkeypatch.setattr(lanes.to_process, "run_sync", run_sync)
    return sent


def test_slow_uploads_hold_no_place_in_the_queue_but_only_their_bytes(sent_to_workers, monkeypatch):
    uploads, padding = 2 * limits.LONG_JOBS, b" " * limits.BODY_BYTES
    monkeypatch.setattr(limits, "ARRIVING_BYTES", (uploads + 1) * len(padding))

    async def statuses():
        ending, large = anyio.Event(), b'{"file": ""}' + 2 * padding

        async def slowly(begun):
            yield padding
            begun()
            await ending.wait()

        async def upload(task_status):
            await client.post("/api/review", content=slowly(task_status.started))

        async with in_process(application(RuleSets())) as client:
            async with anyio.create_task_group() as tasks:
                for _ in range(uploads):
                    await tasks.start(upload)
                replies = [
                    await client.post("/api/review", content=body) for body in (b'{"file": ""}', large)
                ]
                ending.set()
            return [each.status_code for each in (*replies, await client.post("/api/review", content=large))]

    assert anyio.run(statuses) == [200, 503, 200]


@pytest.mark.parametrize(("deals", "sent"), [(40, []), (400, ["sheet"])])
def test_only_a_very_long_score_sheet_is_added_up_in_another_process(deals, sent, sent_to_workers):
    sheet = fs.ScoreSheet(["Ann", "Bo", "Cy", "Di"], rules="classical")
    sheet.win(1, 100, losers={2: 10, 3: 20, 4: 30})
    data = json.loads(sheet.to_json())
    file = fs.ScoreSheet.from_json(json.dumps(data | {"deals": data["deals"] * deals})).to_json()

    async def request():
        async with in_process(application(RuleSets())) as client:
            return (await client.post("/api/sheet", json={"file": file})).status_code

    assert (anyio.run(request), sent_to_workers) == (200, sent)


def has_ended(process):
    """An orphan stays a zombie on a machine whose first process reaps nothing."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_score_is_answered_while_a_search_is_stuck_and_workers_end_with_the_server():
    with served() as (process, address), client_of(address) as client:
        client.post("api/waits", json={"hand": "234m 456p 345s 88s 67m"}).raise_for_status()
        workers = psutil.Process(process.pid).children()
        for worker in workers:
            worker.suspend()
        try:
            with pytest.raises(httpx.ReadTimeout):
                client.post(
                    "api/advise", json={"hand": "23345578m 44789p S"}, timeout=httpx.Timeout(120, read=0.3)
                )
            assert client.post("api/score", json={"hand": "[CCC] 12356789p WW 7p"}).json()["points"] == 9
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.resume()
    psutil.wait_procs([each for each in workers if not has_ended(each)], timeout=60)
    assert all(map(has_ended, workers))
