"""A TypeScript client whose types are generated from the served OpenAPI document."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(not (shutil.which("node") and shutil.which("npm")), reason="Node.js and npm are not installed"),
]


def test_it_type_checks_and_plays_a_hand(server, tmp_path):
    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    for name in ("package.json", "package-lock.json", "tsconfig.json", "player.ts"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    (tmp_path / "schema.json").write_bytes(server.http.get("/api/schema").content)

    run("npm", "ci", "--include=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
    run("npm", "run", "build")
    hand = json.loads(run("node", "built/player.js", server.url))

    assert hand["status"] == "finished"
    assert [player["is_bot"] for player in hand["players"]] == [False, True]
    assert hand["digest"] == server.room.admin.get(f"/hands/{hand['id']}")["digest"]
