import csv
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from django.urls import resolve

from operations.report_process import KINDS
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

    rows = admin.get("/reports/players")["results"]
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
    assert len(family) == len(KINDS)
    server.process.kill()
    wait_for(lambda: all(map(is_gone, family)), what="the orphans to go")
