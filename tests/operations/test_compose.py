"""There is no Docker engine here, so Compose checks the file and its commands run as local processes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
import yaml
from django.conf import settings

from tests.support import server as servers
from tests.support.documents import DEPLOYMENT, deployment_block
from tests.support.reference import ROOT
from tests.support.services import postgresql_bin, wait_for

pytestmark = pytest.mark.postgresql

SECRETS = {"POSTGRES_PASSWORD": "p" * 32, "REDIS_PASSWORD": "r" * 32, "FLOORMAN_SECRET_KEY": "s" * 32}
# Stands in for the engine. As in the image, the database exists only after its service has first started.
LOCAL_DOCKER = """
docker() {
  case "$*" in
    "compose build") ;;
    "compose up --detach --wait postgres") createdb -U floorman floorman ;;
    "compose exec -T postgres "*) "${@:5}" ;;
    "compose run --rm migrate floorman "*) "$PYTHON" "$MANAGE" "${@:6}" ;;
    "compose up --detach") echo "The room is open." ;;
    *) return 1 ;;
  esac
}
"""


def compose_config(folder, secrets):
    has_plugin = (
        shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    if not has_plugin and not shutil.which("docker-compose"):
        pytest.skip("Docker Compose 2 is not installed; it comes with Docker, and conda-forge has it")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
    command = [*(["docker", "compose"] if has_plugin else ["docker-compose"]), "config"]
    return subprocess.run(command, cwd=folder, env=servers.clean_environment(), capture_output=True, text=True)


def compose_services(folder, **variables):
    result = compose_config(folder, SECRETS | variables)
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(tmp_path, missing):
    result = compose_config(tmp_path, {name: value for name, value in SECRETS.items() if name != missing})
    assert (result.returncode != 0, missing in result.stderr) == (True, True)


def test_the_image_does_not_run_as_root():
    assert re.findall("^USER (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["floorman"]


@pytest.mark.parametrize(
    ("variables", "address", "ports"),
    [
        ({}, "127.0.0.1", "8000"),
        ({"FLOORMAN_PORT": 9000}, "127.0.0.1", "9000"),
        ({"FLOORMAN_PORT": 9000, "WEB_PORTS": "127.0.0.2:8000-8003"}, "127.0.0.2", "8000-8003"),
    ],
)
def test_the_published_port_leads_to_the_one_that_web_listens_on(tmp_path, variables, address, ports):
    web = compose_services(tmp_path, **variables)["web"]
    [port] = web["ports"]
    assert (port["host_ip"], port["published"]) == (address, ports)
    assert port["target"] == int(web["environment"]["FLOORMAN_PORT"])


def test_every_log_is_bounded(tmp_path):
    for name, service in compose_services(tmp_path).items():
        assert service["logging"]["options"] == {"max-size": "20m", "max-file": "5"}, name


def test_the_documented_scaling_fits_the_databases_connections(tmp_path):
    commands = {name: " ".join(service["command"]) for name, service in compose_services(tmp_path).items()}
    held = dict(re.findall(r"^\| `([a-z ]+)` \| (\d+) \|$", DEPLOYMENT, re.MULTILINE))
    copies = dict(re.findall(r"--scale (\w+)=(\d+)", DEPLOYMENT))
    assert set(copies) == set(commands) - {"postgres", "redis", "migrate"}
    needed = 0
    for name, count in copies.items():
        process, _, workers = commands[name].removeprefix("floorman ").partition(" --workers ")
        needed += int(count) * int(workers or 1) * int(held[process])
    assert f"up to {needed} connections together" in DEPLOYMENT
    spare = 10  # for migrations, backups and an operator's commands
    assert needed + spare <= int(commands["postgres"].partition("max_connections=")[2])


def test_the_recipe_for_secrets_makes_a_private_file_and_never_replaces_it(tmp_path):
    recipe = ["sh", "-c", deployment_block("> .env").partition("docker compose")[0]]
    subprocess.run(recipe, cwd=tmp_path, umask=0o022, check=True)
    secrets = (tmp_path / ".env").read_text()
    assert re.findall(r"(\w+)=[0-9a-f]{64}\n", secrets) == list(SECRETS)
    assert subprocess.run(recipe, cwd=tmp_path, capture_output=True).returncode != 0
    assert ((tmp_path / ".env").read_text(), (tmp_path / ".env").stat().st_mode & 0o077) == (secrets, 0)


def test_the_backup_and_restore_recipes_bring_a_room_back_from_nothing(tmp_path, new_server):
    postgresql = settings.TEST_POSTGRESQL
    server = new_server(database_url=postgresql.url("floorman"))
    backup = tmp_path / "room.backup"

    def run_recipe(words):
        programs = {"PYTHON": sys.executable, "MANAGE": str(ROOT / "manage.py")}
        database = {"PGHOST": "127.0.0.1", "PGPORT": str(postgresql.port)}
        environment = server.environment | programs | database | {"PATH": f"{postgresql_bin()}:{os.environ['PATH']}"}
        command = ["bash", "-c", LOCAL_DOCKER + deployment_block(words)]
        return subprocess.run(command, cwd=tmp_path, env=environment, umask=0o022, capture_output=True, text=True)

    def administer(statement):
        with psycopg.connect(postgresql.url(), autocommit=True) as connection:
            connection.execute(statement)

    administer("CREATE DATABASE floorman")
    assert server.run("migrate").returncode == 0
    game = server.start_web().room.table([500, 500])
    game.deal()
    assert run_recipe("pg_dump").returncode == 0
    assert backup.stat().st_mode & 0o077 == 0
    server.kill()
    administer("DROP DATABASE floorman WITH (FORCE)")

    whole = backup.read_bytes()
    assert (run_recipe("pg_dump").returncode, backup.read_bytes()) == (1, whole)
    backup.write_bytes(whole[:-5000])
    failed = run_recipe("pg_restore")
    assert (failed.returncode, failed.stdout) == (1, "")
    administer("DROP DATABASE floorman")

    backup.write_bytes(whole)
    restored = run_recipe("pg_restore")
    assert (restored.stderr, restored.stdout.endswith("The room is open.\n")) == ("", True)
    server.start_web()
    assert (game.view(1)["hand"], game.stacks()) == (None, [500, 500])
    assert game.last_hand(1)["status"] == "void"


def test_the_services_commands_and_health_checks_run_a_room(tmp_path, new_server):
    services = {name: service for name, service in compose_services(tmp_path).items() if "build" in service}
    server = new_server(empty=True, preloaded=False, FLOORMAN_SECRET_KEY=SECRETS["FLOORMAN_SECRET_KEY"])
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "floorman").symlink_to(ROOT / "manage.py")
    programs = f"{tmp_path / 'bin'}{os.pathsep}{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    server.program = []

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
    server.wait_until_ready()  # each check starts a process, so they are not polled from the first moment
    wait_for(lambda: all(map(is_healthy, lasting)), 60, "the health checks")

    server.program = servers.FLOORMAN
    game = server.room.table([500, 500], auto_deal=True, next_hand_seconds=1)
    wait_for(lambda: game.view()["hand"], what="the clock to deal")
    assert game.finish()["last_hand"]["number"] == 1
    for process in processes:
        process.terminate()
    assert [process.wait(15) for process in processes] == [0] * 4
