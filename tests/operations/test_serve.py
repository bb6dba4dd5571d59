"""The ``floorman`` command, as an operator meets it."""

import fcntl
import json
import re
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.room import Caller
from tests.support.server import is_gone
from tests.support.services import free_port, wait_for
from tests.support.streams import open_stream


def one_line(result):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result.stderr
    return result.stderr


@pytest.mark.once
def test_a_first_start_is_safe_restarts_what_dies_and_stops_whole(new_server):
    server = new_server(empty=True).start()
    family = psutil.Process(server.process.pid).children(recursive=True)
    listening = {each.laddr.ip for member in family for each in member.net_connections() if each.status == "LISTEN"}
    assert listening == {"127.0.0.1"}
    assert stat.S_IMODE((server.folder / "data" / "secret_key").stat().st_mode) == 0o600
    wait_for(lambda: f"{server.url}/api/docs" in server.log, what="the greeting")
    assert server.room.anyone.get("/server") | {"version": ""} == {
        "version": "",
        "sign_up": False,
        "guests": False,
        "home_games": False,
        "leaderboard": False,
        "require_sign_in": False,
        "sandbox": False,
        "games": ANY,
        "default_game": "holdem",
        "public_keys": [ANY],
    }
    assert server.room.anyone.get("/tables")["results"] == []

    for child in server.children():
        child.kill()
    wait_for(lambda: all(map(is_gone, family)), what="the killed processes to go")
    server.wait_until_ready()
    game = server.room.table([500, 500], auto_deal=True, next_hand_seconds=1)
    wait_for(lambda: game.view()["hand"], what="the new clock to deal")

    family = psutil.Process(server.process.pid).children(recursive=True)
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(20), all(map(is_gone, family))) == (0, True)


@pytest.mark.once
def test_the_demo_starts_twice_without_twins_and_leaves_nothing_behind_when_killed(new_server, room):
    demo = new_server("--demo", empty=True).start()
    name, password = re.search(r"Admin account: (\S+), password: (\S+)", demo.log).groups()
    family = psutil.Process(demo.process.pid).children(recursive=True)
    demo.process.kill()
    wait_for(lambda: all(map(is_gone, family)), what="the orphans to go")

    anyone = Caller(demo.start().http)
    assert (demo.log.count(password), demo.log.count("Admin account")) == (1, 1)
    assert len(anyone.get("/tables")["results"]) == 5
    assert anyone.post("/tokens", username=name, password=password)["token"]
    guest = Caller(demo.http, anyone.post("/guests")["token"])
    assert guest.balance == 10_000
    assert room.http.get("/api/v1/me", headers=guest.headers).status_code == 401  # another folder, another room


@pytest.mark.once
def test_a_stop_during_the_migration_leaves_nothing_behind(new_server):
    server = new_server(empty=True, database_url="")
    (server.folder / "data").mkdir(exist_ok=True)
    with (server.folder / "data" / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        serve = server.spawn("serve", "--port", server.port)
        [migration] = wait_for(psutil.Process(serve.pid).children, what="the migration to start")
        serve.terminate()
        wait_for(lambda: is_gone(migration), what="the migration to stop")


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@localhost/room"),
        ("REDIS_URL", "localhost"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1:1?ssl_cert_reqs=perhaps"),
        ("FLOORMAN_GUESTS", "maybe"),
        ("FLOORMAN_STARTING_CHIPS", "-5"),
        ("FLOORMAN_CORS_ORIGINS", "front.example"),
        ("FLOORMAN_TRUSTED_PROXIES", "proxy"),
        ("FLOORMAN_SECRET_KEY", "hunter2"),
        ("FLOORMAN_DATA_DIR", "/dev/null/room"),
    ],
)
def test_a_bad_setting_gets_one_line(new_server, name, value):
    line = one_line(new_server(empty=True).run("serve", "--port", free_port(), **{name: value}))
    assert (name in line, "hunter2" in line) == (True, False)


@pytest.mark.once
def test_a_busy_port_or_a_service_that_is_away_gets_one_line(new_server):
    server, other = new_server().start_web(), new_server()
    assert f"port {server.port}: Address already in use" in one_line(other.run("serve", "--port", server.port))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        away = f"127.0.0.1:{closed.getsockname()[1]}"
        serve = ("serve", "--port", other.port)
        assert "database" in one_line(other.run(*serve, DATABASE_URL=f"postgresql://floorman@{away}/room"))
        assert "REDIS_URL" in one_line(other.run(*serve, REDIS_URL=f"redis://{away}"))


def test_createadmin_prints_only_a_token_even_when_two_race_on_a_new_database(new_server):
    server = new_server(empty=True)
    assert "no room" in one_line(server.run("audit"))
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda name: server.run("createadmin", name), ["one", "two"]))
    assert [(bool(re.fullmatch(r"fm_\S+\n", each.stdout)), each.stderr) for each in results] == [(True, "")] * 2
    assert "8 to 256" in one_line(server.run("createadmin", "one", "--password-stdin", stdin="short\n"))


@pytest.mark.once
def test_verify_and_replay_need_no_database(new_server, room, tmp_path):
    game, offline = room.table([500, 500]), new_server(database_url="postgresql://nobody@127.0.0.1:1/none")
    game.deal()
    game.finish()
    for name, command, suffix in (("jsonl", "verify", "jsonl"), ("phh", "replay", "phhs")):
        saved = tmp_path / f"hands.{suffix}"
        saved.write_bytes(game.players[1].send("GET", f"/hands/export?as={name}").content)
        assert offline.run(command, saved).returncode == 0
    assert not (offline.folder / "data").exists()


def test_metrics_and_limits_span_processes_and_logs_hold_no_secret(new_server):
    settings = {"FLOORMAN_METRICS_TOKEN": "scraper", "FLOORMAN_LOG_REQUESTS": "on", "FLOORMAN_RATE_LIMITS": "on"}
    server = new_server(**settings).start_web_and_clock(workers=2)
    game = server.room.table([500, 500], action_seconds=1, time_bank_seconds=0, private=True)
    ticket = game.players[1].post("/stream-tickets")["ticket"]

    def figure(name, **labels):
        text = server.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())

    with open_stream(server.room.anyone, game, ticket=ticket, invite_code=game.invite_code):
        game.deal()
        wait_for(lambda: figure("floorman_actions_total", source="timeout") == figure("floorman_open_streams") == 1)
    assert figure("floorman_clock_lateness_seconds_count") == 1
    wait_for(lambda: figure("floorman_request_seconds_count", method="POST", status="201") == 8)
    assert server.status_of("/metrics") == 401

    guess = {"username": "anyone", "password": "a wrong guess"}
    new_connection = {"Connection": "close", "X-Request-ID": "a-guess"}
    statuses = [server.http.post("/api/v1/tokens", json=guess, headers=new_connection).status_code for _ in range(12)]
    assert statuses == [401] * 10 + [429] * 2

    lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    assert [line["status"] for line in lines if line.get("request_id") == "a-guess"] == statuses
    for secret in (
        ticket,
        game.invite_code,
        game.players[1].token,
        server.room.admin.token,
        guess["password"],
        "scraper",
    ):
        assert secret not in server.log


@pytest.mark.once
def test_behind_a_trusted_proxy_cookies_are_secure_and_only_its_host_is_served(new_server):
    server = new_server(
        FLOORMAN_HTTPS="on",
        FLOORMAN_TRUSTED_PROXIES="127.0.0.1",
        FLOORMAN_ALLOWED_HOSTS="poker.example",
        FLOORMAN_METRICS_TOKEN="scraper",
    ).start_web()
    proxied = {"X-Forwarded-Proto": "https", "Host": "poker.example"}
    page = server.http.get("/admin/login/", headers=proxied)
    assert ("Secure" in page.headers["Set-Cookie"], "Strict-Transport-Security" in page.headers) == (True, True)
    assert [server.status_of(path) for path in ("/admin/login/", "/api/v1/tables/x/stream")] == [400, 400]
    assert server.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).status_code == 200
