"""One transaction's work on one tournament, gathered in memory and written at its end."""

from copy import copy
from datetime import datetime

import orjson

from common import clock, sql
from hands.models import Finish
from players import ledger
from players.models import LedgerEntry
from tournaments import store
from tournaments.models import REGISTERING, Entry, Step, Tournament, TournamentTable
from tournaments.play import publishing
from tournaments.results import sealing
from tournaments.results.shapes import Stamp
from tournaments.rules.draws import Draw
from tournaments.snapshot import time_of
from tournaments.tournament_settings import start_time


class TournamentTransaction:
    def __init__(self, tournament: Tournament) -> None:
        """The caller has locked the tournament's row."""
        self.tournament = tournament
        self.now = clock.now()
        self.entries, self.tables = store.Entries(tournament), store.Tables(tournament.id)
        self.ledger_entries: list[LedgerEntry] = []
        self.finishes: list[Finish] = []
        self.has_bounties_to_pay = False
        self.access_changed = False

        self._before = copy(tournament)
        self._steps: list[Step] = []
        self._open_tables: list[TournamentTable] | None = None

    def open_tables(self) -> list[TournamentTable]:
        """By number. To open a table, add it to this list and to ``tables``."""
        if self._open_tables is None:
            self._open_tables = self.tables.still_open()
        return self._open_tables

    def waiting_to_rebuy(self) -> list[Entry]:
        if self.tournament.first_rebuy_ends_ms is None:
            return []
        return self.entries.offered_a_rebuy()

    def sync_every_table(self) -> None:
        for table in self.open_tables():
            table.needs_sync = True

    def publish_access(self) -> None:
        """For a ban or a new invite code. Each stream, here and at the tables, checks its viewer again."""
        if self.tournament.invite_code:
            self.access_changed = True
            for table in self.tables.every():
                table.needs_sync = table.access_changed = True

    def next_order(self) -> int:
        self.tournament.last_order += 1
        return self.tournament.last_order

    def stamp(self) -> Stamp:
        """Returns the number, time and level of the step that will be recorded next."""
        tournament = self.tournament
        return {"step": tournament.step_count + 1, "at": clock.rfc3339(self.now), "level": tournament.level_number}

    def record(self, section: str, step: Stamp) -> None:
        """Keep a step for the sealed result, in its list of that name."""
        self.tournament.step_count = number = step["step"]
        data_json = orjson.dumps(step).decode()
        self._steps.append(Step(tournament_id=self.tournament.id, number=number, section=section, data_json=data_json))

    def draw(self) -> Draw:
        """Returns the random choices of the step that will be recorded next."""
        return Draw(self.tournament.secret, self.tournament.seeds_digest, self.stamp()["step"])

    def save(self) -> None:
        tournament = self.tournament
        statements = [*self.tables.changes(), *self.entries.changes(), *store.insert_steps(self._steps)]
        if tournament.has_ended and not tournament.hands_in_play and not tournament.is_sealed:
            sql.write_together(statements)  # the result is made from the stored rows
            sealing.seal(tournament)
            tournament.is_sealed, statements = True, []
        statements += [*store.insert_finishes(self.finishes), *publishing.publish(self, self._before)]
        tournament.due_at = _due_time(self)
        if tournament.settings != self._before.settings:
            store.save_settings(tournament)
        sql.write_together([*statements, *store.update_state(tournament, self._before)])
        if self.ledger_entries:
            ledger.post(self.ledger_entries)


def _due_time(tx: TournamentTransaction) -> datetime | None:
    tournament = tx.tournament
    times = [
        start_time(tournament.settings) if tournament.status == REGISTERING else None,
        time_of(tournament, tournament.level_ends_ms),
        time_of(tournament, tournament.first_rebuy_ends_ms),
        tournament.break_ends_at,
        publishing.next_due(tournament),
    ]
    return min(filter(None, times), default=None)
