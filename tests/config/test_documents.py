"""The instructions in the README and the docs work."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from tests.support.commands import run_command
from tests.support.reference import ROOT
from tests.support.server import FLOORMAN

pytestmark = pytest.mark.once

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def script_under(heading, page):
    return re.search(f"## {heading}.*?```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def output_of(script, server, tmp_path):
    script = script.replace("http://127.0.0.1:8000", server.url).replace(".venv/bin/floorman", " ".join(FLOORMAN))
    result = subprocess.run(
        ["bash", "-e", "-c", script], env=server.environment, cwd=tmp_path, capture_output=True, text=True
    )
    assert (result.returncode, re.sub(r"Wrote \d+ hands? as jsonl.\n", "", result.stderr)) == (0, "")
    return result.stdout


def test_the_readmes_walk_through_ends_with_a_verified_hand(server, tmp_path):
    output = output_of(script_under("A hand with curl", "README.md"), server, tmp_path)
    assert output.endswith("Verified 1 hand: no faults.\n")


def test_the_tournament_recipe_ends_with_a_verified_result(server, tmp_path):
    start = script_under("A hand with curl", "README.md").partition("TABLE=")[0]
    output = output_of(start + script_under("Running one", "docs/tournaments.md"), server, tmp_path)
    assert output.startswith("[300]\n")
    assert output.endswith("no faults.\n")
    assert "absent" not in output


def test_the_example_player_plays(server):
    example, game = (
        ROOT / "examples" / "player.py",
        server.room.table(auto_deal=True, next_hand_seconds=0, max_buy_in=5000),
    )
    server.room.admin.post(f"{game.path}/bots")
    result = subprocess.run([sys.executable, example, server.url, "2"], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr, result.stdout.count("my stack is")) == (0, "", 2)


def test_every_setting_is_documented(room, monkeypatch):
    read = set()

    class RecordingEnvironment(dict):
        def get(self, name, default=None):
            read.add(name)
            return super().get(name, default)

    monkeypatch.setattr(os, "environ", RecordingEnvironment(os.environ))
    runpy.run_path(ROOT / "config" / "settings.py")
    for command, app in get_commands().items():
        if (ROOT / app).is_dir():
            load_command_class(app, command).create_parser("floorman", command)
    assert run_command("createadmin", "somebody")[0] == 0

    documented = set(re.findall(r"FLOORMAN_\w+", (ROOT / "docs" / "operating.md").read_text()))
    assert {name for name in read if name.startswith("FLOORMAN_")} == documented


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"(?s)```.*?```", "", page.read_text()))
    assert [target for target in targets if not Path(page.parent, target).exists()] == []
