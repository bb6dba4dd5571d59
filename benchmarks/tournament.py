"""A tournament over HTTP on PostgreSQL and Redis, with cash tables beside it: its start, and then play to a winner.

python -m benchmarks.tournament [--entrants N] [--only-start] [--pause SECONDS] [--cash-tables N]
"""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

import psycopg
import uvloop

from benchmarks import measures
from benchmarks.client import Connection, Json, call, follow
from benchmarks.paced import PacedRoom
from benchmarks.tables import seat_players
from common.progress import with_progress
from tests.support.server import Server

# Short levels and many all-ins, so that it ends within half an hour at a person's pace.
SETTINGS = {"name": "Benchmark", "buy_in": 100, "fee": 10, "bounty": 20, "progressive": True}
LEVELS = [{"small_blind": 250, "big_blind": 500, "seconds": 45}]
_DEALT_IN = "SELECT count(*) FROM tables_seat WHERE NOT is_new AND house_chips"


@dataclass
class Timings:
    answered: list[float] = field(default_factory=list)  # seconds from sending an action to its answer
    # By player and table: each time of day at which the player's stream showed them seated there.
    seated_at: defaultdict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))


class Entrant:
    """Follows their table on a stream, and their moves from table to table, as a front-end does."""

    def __init__(self, port: int, path: str, session: Json) -> None:
        self._port, self._path, self._token, self._id = port, path, session["token"], session["player"]["id"]

    async def play(self, pause: float, timings: Timings, rng: Random) -> None:
        while (await self._call("GET", f"{self._path}/entries/me"))["table_id"]:
            await self._play_at(await self._table_with_my_seat(), pause, timings, rng)

    async def _table_with_my_seat(self) -> str:
        """The entry's table would not do: a player may be moved again before they sit down there."""
        async with aclosing(follow(self._port, self._token, "/me")) as events:
            return await anext(seat["table_id"] async for event in events for seat in event["data"]["seats"])

    async def _play_at(self, table_id: str, pause: float, timings: Timings, rng: Random) -> None:
        async with aclosing(follow(self._port, self._token, f"/tables/{table_id}")) as events:
            async for event in events:
                kind, data = event["type"], event["data"]
                if kind == "snapshot":
                    if not (seat := data["my_seat"]):
                        return
                    timings.seated_at[self._id, table_id].append(time.time())
                if kind == "seat_left" and data["player"]["id"] == self._id:
                    return
                turn = (
                    data["turn"] if kind == "turn_started" else kind == "snapshot" and (data["hand"] or {}).get("turn")
                )
                if turn and turn["seat"] == seat:
                    await asyncio.sleep(rng.uniform(0.5, 1.5) * pause)
                    body, sent = {"turn": turn["id"], **_choose(turn["legal_actions"], rng)}, time.perf_counter()
                    await self._call("POST", f"/tables/{table_id}/actions", body)
                    timings.answered.append(time.perf_counter() - sent)

    async def _call(self, method: str, path: str, body: Json | None = None) -> Json:
        return await call(self._port, self._token, method, path, body)


def _choose(legal_actions: list[Json], rng: Random) -> Json:
    if rng.random() < 0.3:
        last = legal_actions[-1]
        return {"type": last["type"], "to": last.get("max")}
    return {"type": "check" if legal_actions[1]["type"] == "check" else "fold"}


async def enter_guests(port: int, path: str, count: int) -> list[Entrant]:
    entrants, to_enter = [], iter(with_progress(range(count), "Entering", count))

    async def enter() -> None:
        web = await Connection.open(port)
        for _ in to_enter:
            session = await web.call("", "POST", "/guests")
            await web.call(session["token"], "POST", f"{path}/entries")
            entrants.append(Entrant(port, path, session))
        web.transport.close()

    await asyncio.gather(*(enter() for _ in range(3)))
    return entrants


async def wait_until_dealt_in(database_url: str, entrants: int, start: datetime) -> None:
    async with await psycopg.AsyncConnection.connect(database_url, autocommit=True) as database:
        while await (await database.execute(_DEALT_IN)).fetchone() != (entrants,):
            await asyncio.sleep(0.1)
    print(f"all {entrants:,} dealt in: {(datetime.now(UTC) - start).total_seconds():.1f} s after starts_at")


def move_times(result: Json, timings: Timings) -> list[float]:
    """From the tournament's decision to move a player, to that player's seeing their new seat."""
    table_ids, times = {table["number"]: table["id"] for table in result["tables"]}, []
    arrivals = {key: list(moments) for key, moments in timings.seated_at.items()}
    for move in reversed(result["moves"][1:]):
        decided = datetime.fromisoformat(move["at"]).timestamp()
        for seat in move["seats"]:
            seen = arrivals.get((seat["player_id"], table_ids[seat["table"]]))
            if seen and seen[-1] >= decided:  # not for a player who was moved again before they sat down
                times.append(seen.pop() - decided)
    return times


async def run(server: Server, options: Namespace) -> None:
    port, staff, timings = server.port, server.staff_token("benchmark"), Timings()
    settings = {**SETTINGS, "levels": LEVELS, "starts_at": (datetime.now(UTC) + timedelta(days=1)).isoformat()}
    path = f"/tournaments/{(await call(port, staff, 'POST', '/tournaments', settings))['id']}"
    entrants = await enter_guests(port, path, options.entrants)
    games = await seat_players(port, staff, options.cash_tables, action_seconds=6, time_bank_seconds=0)
    async with asyncio.TaskGroup() as group:
        cash = PacedRoom(port, games, group)
        await cash.open_streams()
        await cash.play(staff, seconds=5, pause=options.pause, silent_share=0.05)
        start = datetime.now(UTC) + timedelta(seconds=2)
        await call(port, staff, "PATCH", path, {"starts_at": start.isoformat()})
        await wait_until_dealt_in(server.database_url, options.entrants, start)
        if not options.only_start:
            await asyncio.gather(*(each.play(options.pause, timings, Random(n)) for n, each in enumerate(entrants)))
        cash.close()
    if not options.only_start:
        result = (await call(port, staff, "GET", f"{path}/result"))["result"]
        hands, minutes = sum(table["hand_count"] for table in result["tables"]), datetime.now(UTC) - start
        print(f"played to a winner: {hands:,} hands in {minutes.total_seconds() / 60:.1f} minutes")
        print(f"  action answered: {measures.spread_in_ms(timings.answered)}")
        print(f"  move: {measures.spread_in_ms(move_times(result, timings))}")
    print(f"{options.cash_tables} cash tables beside it")
    print(f"  action answered: {measures.spread_in_ms(cash.timings.answered)}")
    print(f"  clock lateness: {measures.spread_in_ms(cash.timings.timeouts_late)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=1000)
    parser.add_argument("--only-start", action="store_true")
    parser.add_argument("--pause", type=float, default=2, help="the seconds that a player thinks, on average")
    parser.add_argument("--cash-tables", type=int, default=50)
    options = parser.parse_args()
    measures.describe_machine()
    guests = {"FLOORMAN_GUESTS": "on", "FLOORMAN_STARTING_CHIPS": "1000"}
    with measures.running_server("postgresql", "--workers=2", **guests) as server:
        uvloop.run(run(server, options))
        measures.audit(server)


if __name__ == "__main__":
    main()
