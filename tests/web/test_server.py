import os
import socket
import time
from functools import partial
from types import SimpleNamespace

import anyio
import httpx
import psutil
import pytest
import segno

import fansolve as fs
from fansolve.web import server
from fansolve.web.app import application
from fansolve.web.lanes import Workers
from fansolve.web.rule_sets import RuleSets
from support.serving import served


def status_for(headers, opened):
    """Calls the application directly, so a Host header is only a word and nothing is sent to it."""

    async def request():
        transport = httpx.ASGITransport(application(RuleSets(), ["Laptop.local"] * opened, opened))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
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
    replies = []

    async def ask(workers, work):
        async def question():
            return work

        async def is_gone():
            return False

        replies.append(await workers.run(question, is_gone))

    async def crowd():
        hasty, patient = Workers(1, 1, 0.2), Workers(1, 1, 60)
        async with anyio.create_task_group() as tasks:
            for _ in range(2):
                tasks.start_soon(ask, hasty, partial(time.sleep, 600))
        await ask(patient, partial(os._exit, 1))
        await ask(patient, partial(tuple, [200, b"{}"]))

    anyio.run(crowd)
    assert [status for status, _ in replies] == [503, 503, 503, 200]
    assert all(
        word in reply for word, (_, reply) in zip((b"busy", b"0.2 s", b"stopped"), replies, strict=False)
    )


def test_a_score_is_answered_while_a_search_is_stuck_and_workers_end_with_the_server():
    with (
        served() as (process, address),
        httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
    ):
        client.post("api/waits", json={"hand": "234m 456p 345s 88s 67m"}).raise_for_status()
        workers = psutil.Process(process.pid).children()
        for worker in workers:
            worker.suspend()
        with pytest.raises(httpx.ReadTimeout):
            client.post("api/advise", json={"hand": "23345578m 44789p S"}, timeout=0.3)
        assert client.post("api/score", json={"hand": "[CCC] 12356789p WW 7p"}).json()["points"] == 9
        for worker in workers:
            worker.resume()
    assert psutil.wait_procs(workers, timeout=30)[1] == []
