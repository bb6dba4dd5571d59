import csv
import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import resolve

from common.errors import Unavailable
from operations import report_process
from operations.pauses import Pauses
from operations.report_process import KINDS, ReportProcess
from tests.support.server import is_gone
from tests.support.services import wait_for


def children_of(server):
    return {" ".join(child.cmdline()).strip().removeprefix("floorman "): child for child in server.children()}


def test_every_path_is_a_report():
    for path in [path for kind in KINDS for path in kind.paths]:
        view = resolve(f"{path}/" if path.startswith("/admin") else path).func
        assert view.view_class.__module__.startswith("reports.")


def test_a_stuck_report_delays_nothing_else_and_its_process_is_replaced(new_server):
    server = new_server(FLOORMAN_LEADERBOARD="on").start_web()
    admin, game = server.room.admin, server.room.table([500, 500])
    assert admin.get("/leaderboard")["results"] == []
    books, web = children_of(server)["books"], psutil.Process(server.process.pid)
    assert books.nice() > web.nice()
    assert [each for each in books.net_connections() if each.status == "LISTEN"] == []

    books.suspend()
    with ThreadPoolExecutor(1) as thread:
        stuck = thread.submit(admin.send, "GET", "/leaderboard")
        turn = game.deal()["hand"]["turn"]
        game.players[turn["seat"]].post(f"{game.path}/actions", turn=turn["id"], type="fold")
        assert admin.get("/reports/chip-flow")["hands"] == 1
        assert not stuck.done()
        books.kill()
        assert (stuck.result().status_code, stuck.result().json()["code"]) == (503, "unavailable")

    with ThreadPoolExecutor(1) as thread:  # play signals the new process while it starts
        asked = thread.submit(admin.get, "/reports/players")
        while not asked.done():
            game.change_seat(1, client_seed="again")
    rows = asked.result()["results"]
    assert [row["net"] for row in rows] == [5, -5]
    download = admin.send("GET", "/reports/players?as=csv")
    assert download.headers["Content-Disposition"].startswith("attachment")
    assert [line["net"] for line in csv.DictReader(download.text.splitlines())] == ["5", "-5"]
    assert "restarting a process that died" in server.log

    family = server.children()
    assert server.stop() == 0
    wait_for(lambda: all(map(is_gone, family)), what="the report processes to go")


@pytest.mark.once
def test_they_end_when_their_web_process_is_killed(new_server):
    server = new_server().start_web()
    family = server.children()
    assert len(family) >= len(KINDS)
    server.process.kill()
    wait_for(lambda: all(map(is_gone, family)), what="the orphans to go")


def made_up_report(environ, start_response):
    start_response("200 OK", [("Set-Cookie", "a=1"), ("Set-Cookie", "b=2")])
    time.sleep(environ.get("seconds", 0))
    if environ.get("download"):
        return StreamingHttpResponse([b"first", b"second"])
    return HttpResponse(str(len(report_process._downloads)))


@pytest.fixture
def process(monkeypatch):
    """A real child, whose reports say how many downloads it keeps open."""
    monkeypatch.setattr(report_process, "_handler", lambda: made_up_report)
    monkeypatch.setattr(report_process, "close_old_connections", lambda: None)  # they are this process's
    monkeypatch.setattr(multiprocessing, "get_context", lambda *_, real=multiprocessing.get_context: real("fork"))
    made = ReportProcess(KINDS[0], Pauses())
    yield made
    made._process.kill()


def ask(process, **environ):
    return process(environ, lambda status, headers: None)


def test_every_cookie_arrives_and_a_dropped_download_is_forgotten(process):
    started = []
    download = process({"download": True}, lambda *given: started.extend(given))
    assert started == ["200 OK", [("Set-Cookie", "a=1"), ("Set-Cookie", "b=2")]]
    assert (next(iter(download)), ask(process).content) == (b"first", b"1")
    del download
    assert ask(process).content == b"0"


def test_a_report_that_takes_too_long_is_stopped_and_an_open_download_fails(process, monkeypatch):
    chunks = iter(download := ask(process, download=True))
    assert (download.streaming, next(chunks)) == (True, b"first")
    monkeypatch.setattr(report_process, "LONGEST_SECONDS", 0.01)
    with pytest.raises(Unavailable):
        ask(process, seconds=600)
    monkeypatch.setattr(report_process, "LONGEST_SECONDS", 30)
    with pytest.raises(Unavailable):
        next(chunks)
    assert ask(process).content == b"0"
