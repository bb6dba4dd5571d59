"""There is no Docker engine here, so Compose checks the file and its commands run as local processes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import server as servers
from tests.support.reference import ROOT
from tests.support.services import wait_for

pytestmark = pytest.mark.postgresql

SECRETS = {"POSTGRES_PASSWORD": "p" * 32, "REDIS_PASSWORD": "r" * 32, "FLOORMAN_SECRET_KEY": "s" * 32}


def compose_config(folder, secrets):
    has_plugin = (
        shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    if not has_plugin and not shutil.which("docker-compose"):
        pytest.skip("Docker Compose is not installed; on Debian, apt-get install docker-compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
    command = [*(["docker", "compose"] if has_plugin else ["docker-compose"]), "config"]
    return subprocess.run(command, cwd=folder, env=servers.clean_environment(), capture_output=True, text=True)


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(tmp_path, missing):
    result = compose_config(tmp_path, {name: value for name, value in SECRETS.items() if name != missing})
    assert (result.returncode != 0, missing in result.stderr) == (True, True)


def test_the_image_does_not_run_as_root():
    assert re.findall("^USER (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["floorman"]


def test_the_services_commands_and_health_checks_run_a_room(tmp_path, new_server, monkeypatch):
    result = compose_config(tmp_path, SECRETS)
    assert result.returncode == 0, result.stderr
    services = {
        name: service for name, service in yaml.safe_load(result.stdout)["services"].items() if "build" in service
    }
    server = new_server(FLOORMAN_SECRET_KEY=SECRETS["FLOORMAN_SECRET_KEY"])
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    monkeypatch.setattr(servers, "FLOORMAN", [])

    def environment(name):
        """The service's own, but for the addresses and paths that only a container has."""
        local = {
            "FLOORMAN_HOST": "127.0.0.1",
            "FLOORMAN_PORT": str(server.port),
            "FLOORMAN_ALIVE_FILE": f"{tmp_path}/{name}",
        }
        return {**services[name]["environment"], **server.environment, **local, "PATH": programs}

    def is_healthy(name):
        check = [part.replace("$$", "$") for part in services[name]["healthcheck"]["test"][1:]]
        return server.run(*check, **environment(name)).returncode == 0

    assert server.run(*services["migrate"]["command"], **environment("migrate")).returncode == 0
    lasting = sorted(set(services) - {"migrate"})
    assert [name for name in lasting if is_healthy(name)] == []
    processes = [server.spawn(*services[name]["command"], **environment(name)) for name in lasting]
    wait_for(lambda: all(map(is_healthy, lasting)), 60, "the health checks")

    monkeypatch.undo()
    game = server.room.table([500, 500], auto_deal=True, next_hand_seconds=1)
    wait_for(lambda: game.view()["hand"], what="the clock to deal")
    assert game.finish()["last_hand"]["number"] == 1
    for process in processes:
        process.terminate()
    assert [process.wait(15) for process in processes] == [0] * 4
