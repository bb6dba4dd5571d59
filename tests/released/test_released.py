"""Rooms and records that earlier releases wrote. Never edit these files: a new format gets a new folder.

Each room has a raked showdown, a void hand, a scripted hand, and a hand in play with a pre-action, a pending top-up and
a waiting player. Its tokens were deleted before it was dumped.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.commands import run_command
from tests.support.room import Game
from tests.support.services import wait_for

FORMATS = sorted(Path(__file__).parent.glob("format_*"))


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_its_hands_still_verify(folder):
    status, output, _ = run_command("verify", folder / "hands.jsonl")
    assert (status, "Verified 3 hands" in output) == (0, True)


@pytest.mark.once
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_its_room_migrates_plays_on_and_passes_the_audit(new_server, folder):
    server = new_server()
    (server.folder / "data").mkdir()
    with closing(sqlite3.connect(server.folder / "data" / "floorman.sqlite3")) as database:
        database.executescript((folder / "room.sql").read_text())
    assert server.run("migrate").returncode == 0
    server.spawn("web", "--port", server.port)  # with no clock, whose deadlines passed long ago
    wait_for(lambda: server.status_of("/healthz") == 200, 60, "the server")
    room = server.room
    game = Game(room, room.admin.get(f"/tables/{room.admin.get('/tables')['results'][0]['id']}"))
    for seat in game.view()["seats"]:
        game.players[seat["seat"]] = room.signed_in(room.admin.post(f"/players/{seat['player']['id']}/tokens"))

    assert game.finish()["last_hand"]["number"] == 4
    game.deal()
    game.finish()
    assert server.run("audit").stdout.startswith("Audited 5 hands")
