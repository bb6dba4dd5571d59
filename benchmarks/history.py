"""Whether a long history slows anything: actions, the audit, exports, the admin site and the API's lists.

python -m benchmarks.history [--hands 100000]

Two rooms on one PostgreSQL, one with a tenth of the other's hands, are measured by turns.
"""

import os
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from statistics import median

import django
import psycopg
import uvloop

from benchmarks import measures
from benchmarks.flat_out import CONNECTIONS, play_flat_out
from benchmarks.tables import seat_players
from hands.formats import FORMATS
from tests.support.room import Caller
from tests.support.server import FLOORMAN, Server

PASSWORD = "only for this benchmark"
TURNS, SECONDS = 7, 4


class FilledRoom:
    def __init__(self, server: Server, hands: int) -> None:
        self.server, self.hands = server.start(), hands
        self.staff = Caller(server.http, server.staff_token("benchmark", password=PASSWORD))
        self.games = uvloop.run(seat_players(server.port, self.staff.token, CONNECTIONS))
        ids = [game.path.removeprefix("/tables/") for game in self.games]
        fill = [sys.executable, "-m", "benchmarks.fill", str(hands // 2)]
        fillers = [subprocess.Popen([*fill, *ids[half::2]], env=server.environment) for half in range(2)]
        if any([filler.wait() for filler in fillers]):  # noqa: C419 - both must end, whichever fails
            raise SystemExit("Storing the hands failed.")
        with psycopg.connect(server.database_url, autocommit=True) as database:
            database.execute("VACUUM ANALYZE")  # as autovacuum would have over the weeks that this stands for
            database.execute("CHECKPOINT")

    def run_command(self, *arguments: str) -> tuple[float, float]:
        """Hands a second, start-up included, and peak megabytes."""
        started, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen([*FLOORMAN, *arguments], env=self.server.environment, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"floorman {arguments[0]} failed.")
        return self.hands / (time.perf_counter() - started), usage.ru_maxrss / 1000

    def download(self) -> float:
        """The peak megabytes of the web server while it streams every hand."""
        web, peak = self.server.child("web"), 0.0
        processes = [web, *web.children()]  # without the report processes, which take no part
        with self.server.http.stream("GET", "/api/v1/hands/export?as=jsonl", headers=self.staff.headers) as response:
            for _ in response.raise_for_status().iter_bytes(4_000_000):
                peak = max(peak, sum(each.memory_info().rss for each in processes) / 1e6)
        return peak

    def first_byte(self, format_name: str) -> float:
        """The seconds until an export of every hand starts to arrive."""
        started, url = time.perf_counter(), f"/api/v1/hands/export?as={format_name}"
        with self.server.http.stream("GET", url, headers=self.staff.headers) as response:
            next(response.raise_for_status().iter_raw())
            return time.perf_counter() - started

    def page_times(self) -> dict[str, float]:
        """The slowest of three loads of each page, after one to warm up."""
        os.environ.update(self.server.environment, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        from benchmarks.admin_pages import admin_pages

        http, player = self.server.http, Caller(self.server.http, self.games[0].tokens[1])
        csrf = re.findall(r'csrfmiddlewaretoken" value="(\w+)', http.get("/admin/login/").text)[0]
        http.post("/admin/login/", data={"username": "benchmark", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
        hand, me = player.get("/hands", limit=1)["results"][0], player.get("/me")["id"]
        table, hook = hand["table_id"], self.staff.post("/webhooks", url="http://localhost/", events=["hand.voided"])
        staff_lists = [
            "tables",
            "players",
            "hands",
            f"hands?table={table}",
            f"hands?player={me}",
            "hands?until=2020-01-01",
        ]
        staff_lists += ["ledger", f"ledger?table={table}", "ledger?kind=buy_in", "reports/rake", "admin-log"]
        pages = dict.fromkeys(admin_pages(table, me, hand["id"], hook["id"]), self.staff)
        pages |= {f"/api/v1/{path}": self.staff for path in (*staff_lists, f"tables/{table}/chain")}
        pages |= {f"/api/v1/{path}": player for path in ("hands?limit=200", "me/ledger", "me/stats")}

        def load(url: str) -> float:
            return http.get(url, headers=pages[url].headers).raise_for_status().elapsed.total_seconds()

        return {url: max([load(url) for _ in range(4)][1:]) for url in pages}

    def actions_a_second(self) -> float:
        return uvloop.run(play_flat_out(self.server.port, self.staff.token, self.games, SECONDS)).actions_a_second


def compare(small: FilledRoom, large: FilledRoom) -> None:
    for command in [("audit",), *(("export", "--as", name) for name in FORMATS)]:
        (_, less), (rate, more) = small.run_command(*command), large.run_command(*command)
        print(f"{' '.join(command)}: {rate:,.0f} hands/s; {less:.0f} MB then {more:.0f} MB ({more / less - 1:+.0%})")
    less, more = small.download(), large.download()
    print(f"export over HTTP: {less:.0f} MB then {more:.0f} MB ({more / less - 1:+.0%})")
    for name in FORMATS:
        less, more = (1000 * median(room.first_byte(name) for _ in range(3)) for room in (small, large))
        print(f"first byte of an export as {name}, median of 3: {less:.0f} ms then {more:.0f} ms")

    times = large.page_times()
    print(f"{len(times)} admin pages and lists: median {1000 * median(times.values()):.0f} ms. The slowest:")
    for url in sorted(times, key=times.__getitem__)[:-7:-1]:
        print(f"  {1000 * times[url]:.0f} ms {url}")

    rates = [(small.actions_a_second(), large.actions_a_second()) for _ in range(TURNS)]
    less, more = (median(side) for side in zip(*rates, strict=True))
    print(f"flat out, median of {TURNS} turns each: {less:,.0f} actions/s then {more:,.0f} ({more / less - 1:+.1%})")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    hands = parser.parse_args().hands
    measures.describe_machine()
    print(f"each figure is for {hands // 10:,} stored hands, then {hands:,}")
    with measures.production_stack() as (postgresql, redis), ExitStack() as servers:

        def filled(count: int) -> FilledRoom:
            server = Server("--workers=2", database_url=postgresql.new_database(), redis_url=redis.url)
            return FilledRoom(servers.enter_context(server), count)

        compare(filled(hands // 10), filled(hands))


if __name__ == "__main__":
    main()
