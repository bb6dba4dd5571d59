"""A tournament's tables. They lock the tournament only between hands, so an ordinary action never does."""

from collections.abc import Sequence
from datetime import datetime

from common import clock
from common.errors import Conflict, Problem
from hands.records.shapes import Record, StartingPlayer, TableLabels
from hands.verification import Verdict
from tables.models import Seat, Table
from tables.play.policy import AutomaticAction, HandPlan, StackAudit, TableRequests
from tables.play.transaction import TableTransaction
from tables.policies import lineups
from tournaments.play import hands
from tournaments.services.locking import lock_from_table, peek_from_table, synced

_FOLD_ON_LEAVING, _FOLD_WHEN_ABSENT = AutomaticAction("fold", "left"), AutomaticAction("fold", "absent")


class TournamentPolicy:
    def kind_of_chips(self, table: Table) -> str:
        return "tournament"

    def requests(self) -> TableRequests:
        raise Conflict("Its tournament runs this table. Use the tournament's routes.", code="tournament_table")

    def before_change(self, tx: TableTransaction) -> None:
        for seat in tx.seats:
            seat.sitting_out |= seat.is_suspended or seat.is_excluded

    def after_change(self, tx: TableTransaction) -> None:
        if tx.state.hand is None:
            synced(tx)

    def next_due(self, tx: TableTransaction) -> datetime | None:
        return None

    def can_deal(self, tx: TableTransaction) -> bool:
        return self._why_waiting(tx) is None

    def refusal_to_deal(self, tx: TableTransaction) -> Problem:
        return Conflict(self._why_waiting(tx) or "", code="table_waiting")

    def seconds_between_hands(self, tx: TableTransaction) -> int:
        """Without a pause, a table of absent players would deal without end."""
        return max(tx.table.next_hand_seconds, 0 if synced(tx).row.had_decision else 1)

    def plan_hand(self, tx: TableTransaction, button: int | None) -> HandPlan:
        return lineups.plan_hand(tx, [seat.number for seat in tx.seats if seat.stack], button)

    def before_hand(self, tx: TableTransaction, plan: HandPlan) -> None:
        lineups.update_blinds_owed(tx, plan.seating)
        locked = lock_from_table(tx)
        hands.hand_started(locked.tx, locked.row, plan)

    def automatic_action(self, tx: TableTransaction, seat: Seat) -> AutomaticAction | None:
        if seat.leaving:
            return _FOLD_ON_LEAVING
        return _FOLD_WHEN_ABSENT if seat.sitting_out else None

    def record_labels(self, tx: TableTransaction) -> TableLabels:
        tournament, row = peek_from_table(tx)  # so that the hand is sealed before the lock is taken
        settings = tournament.settings
        return {
            "practice": False,
            "chips": self.kind_of_chips(tx.table),
            "tournament_id": tournament.id,
            "tournament": {
                "name": settings["name"],
                "level": row.level_number,
                "table_number": row.number,
                "buy_in": settings["buy_in"],
                "fee": settings["fee"],
                "bounty": settings["bounty"],
                "progressive": settings["progressive"],
                "rebuys": settings["rebuys"],
                "re_entries": settings["re_entries"],
                "starting_stack": settings["starting_stack"],
                "max_players": settings["max_players"],
                "first_level_seconds": settings["levels"][0]["seconds"],
                "sit_and_go": settings["starts_at"] is None,
                "started_at": clock.rfc3339(tournament.started_at or tx.now),
            },
        }

    def after_hand(self, tx: TableTransaction, record: Record) -> None:
        locked, last_hand = lock_from_table(tx), tx.state.last_hand
        hands.hand_ended(locked.tx, locked.row, record, last_hand["digest"] if last_hand else "")

    def stack_audit(self, table: Table) -> StackAudit:
        return _NoStackAudit()

    def stacks_match_history(self, tx: TableTransaction) -> bool:
        entries = lock_from_table(tx).tx.entries.belonging_or_seated_at(tx.table.id)
        return {seat.player_id for seat in tx.seats} == {
            each.player_id for each in entries if each.seated_at == tx.table.id
        }

    def repair_stacks(self, tx: TableTransaction) -> None:
        """The entries have each stack as of the last hand's end."""
        lock_from_table(tx).row.needs_sync = True
        synced(tx)
        tx.loaded.account_balance = sum(seat.stack for seat in tx.seats)

    def _why_waiting(self, tx: TableTransaction) -> str | None:
        locked = synced(tx)
        tournament = locked.tx.tournament
        if not tournament.is_clock_running:
            return "The tournament is on a break." if tournament.on_break else f"The tournament is {tournament.status}."
        if tournament.round_order and not locked.row.owes_hand:
            return "Play is hand for hand, and other tables have not finished this round."
        if not locked.has_everyone:
            return "A player is on their way from another table."
        if sum(seat.stack > 0 for seat in tx.seats) < 2:
            return "This table is waiting for a second player with chips."
        return None


class _NoStackAudit:
    """Stacks move between tables, so the tournament's own audit follows them."""

    def check_start(self, verdict: Verdict, number: int, players: Sequence[StartingPlayer]) -> None: ...

    def check_end(self, verdict: Verdict, number: int, record: Record) -> None: ...

    def check_seats(self, verdict: Verdict, seats: list[Seat]) -> None: ...
