"""One transaction's work on one table, gathered in memory and written at its end."""

from collections.abc import Callable

from common import clock, metrics, sql
from common.errors import Conflict
from hands import store as hand_store
from players import ledger
from players.models import LedgerEntry
from streams import wakeups
from streams.event_log import STAFF
from streams.event_types import Fields, NewEvent
from tables import event_types, me_topic, snapshot, store
from tables.event_types import EVENT_LOG
from tables.models import Seat
from tables.play.notices import Notices
from tables.play.policy import TablePolicy
from tables.state import LiveHand
from tables.store import LoadedTable
from webhooks import outbox
from webhooks.messages import Message

_ACTIONS = metrics.counter("actions", "Decisions applied, by who made them.", "source")


class TableTransaction:
    def __init__(self, loaded: LoadedTable, policy: TablePolicy) -> None:
        self.loaded = loaded
        self.policy = policy
        self.table = loaded.table
        self.state = loaded.state
        self.seats = loaded.seats
        self.waiting = loaded.waiting
        self.now = clock.now()
        self.policy_data: object = None  # whatever the policy needs to keep for this transaction

        self.actions: list[hand_store.ActionRow] = []
        self.decision_sources: list[str] = []  # counted once they are saved
        self.ledger_entries: list[LedgerEntry] = []
        self.webhook_messages: list[Message] = []
        self.statements: list[sql.Statement] = []
        self.after_saving: list[Callable[[], object]] = []  # still in the transaction, with the accounts locked too
        self._events: list[NewEvent] = []
        self._notices = Notices(loaded)

        # What viewers already know, so that `publish` can emit whatever else changed.
        self._published_table = snapshot.public_table_values(self.table)
        self._published_seats = {seat.number: snapshot.public_seat_values(seat) for seat in self.seats}
        self._published_waiting = snapshot.waiting_list_view(loaded)

    @property
    def hand(self) -> LiveHand:
        if self.state.hand is None:
            raise Conflict("No hand is in play at this table.", code="no_hand")
        return self.state.hand

    def seat_at(self, number: int) -> Seat:
        """For a seat that is known to be taken."""
        return next(seat for seat in self.seats if seat.number == number)

    def emit(self, event: NewEvent) -> None:
        self.table.sequence += 1
        self._events.append(event)

    def mark_seat_published(self, seat: Seat) -> None:
        """Another event carries this seat, so it needs no ``seat_updated``."""
        self._published_seats[seat.number] = snapshot.public_seat_values(seat)

    def mark_stack_published(self, seat: Seat) -> None:
        """Like ``mark_seat_published``, for the stack alone."""
        self._published_seats[seat.number] = (seat.stack, *self._published_seats[seat.number][1:])

    def publish_again(self, player_id: str) -> None:
        """For a change to the player, which is in none of the table's own rows."""
        if seat := self.loaded.seat_of(player_id):
            self._published_seats[seat.number] = (None,)
        if self.loaded.waiting_entry_of(player_id):
            self._published_waiting = []

    def publish(self) -> None:
        """Emit an event for each change to the table, its seats or its waiting list that has had none."""
        for seat in self.seats:
            if (values := snapshot.public_seat_values(seat)) != self._published_seats[seat.number]:
                self._published_seats[seat.number] = values
                self._emit_seat_updated(seat)
        if (waiting := snapshot.waiting_list_view(self.loaded)) != self._published_waiting:
            self._published_waiting = waiting
            self.emit(event_types.WAITING_LIST_UPDATED({"waiting_list": waiting}))
        if (values := snapshot.public_table_values(self.table)) != self._published_table:
            fields = snapshot.public_fields(self.table)
            compared = zip(snapshot.PUBLIC_FIELD_NAMES, values, self._published_table, strict=True)
            changed = {name: fields.get(name) for name, new, old in compared if new != old}
            self._published_table = values
            self._emit_table_updated(changed)

    def publish_access(self) -> None:
        """For a ban or a new invite code. An event that names ``private`` has each stream check its viewer again."""
        if self.table.private:
            self._emit_table_updated({"private": True})

    def _emit_table_updated(self, changed: Fields) -> None:
        with_code = {**changed, "invite_code": self.table.invite_code}
        private = dict.fromkeys(filter(None, (STAFF, self.table.host_id)), with_code) if "private" in changed else None
        self.emit(event_types.TABLE_UPDATED(changed, private))

    def _emit_seat_updated(self, seat: Seat) -> None:
        owner = seat.player_id
        for_owner = {owner: snapshot.seat_view(self.loaded, seat, owner)} if seat.auto_top_up_to else None
        self.emit(event_types.SEAT_UPDATED(snapshot.seat_view(self.loaded, seat), for_owner))

    def take_unsaved_actions(self) -> list[sql.Statement]:
        actions, self.actions = self.actions, []
        return hand_store.insert_actions(actions)

    @outbox.reading_webhooks_once()
    def save(self) -> None:
        """For a table that is locked."""
        statements = self.statements + self._actions_and_events()
        if self.ledger_entries:
            ledger.post(self.ledger_entries)
        if messages := self.webhook_messages + self._notices.new_offers():
            outbox.enqueue(messages, self.now, chips=self.policy.kind_of_chips(self.table))
        if turn := self._notices.new_turn():
            outbox.enqueue([turn], self.now)  # a turn moves no chips, so their kind does not matter
        store.save(self.loaded, statements)
        self._announce()
        for step in self.after_saving:
            step()
        self.after_saving.clear()  # a step may refer back to this object, which makes a cycle

    def save_if_unchanged(self, conditions: list[sql.Statement]) -> bool:
        """For a table that is not locked. Returns False, with nothing written, if this cannot be one statement."""
        needs_more = self.statements or self.ledger_entries or self.webhook_messages or self.after_saving
        if needs_more or self._notices.new_offers() or self._notices.new_turn():
            return False
        if is_saved := store.save_if_unchanged(self.loaded, self._actions_and_events(), conditions):
            self._announce()
        return is_saved

    def _actions_and_events(self) -> list[sql.Statement]:
        self.publish()
        table, statements = self.table, self.take_unsaved_actions()
        if self._events:
            statements.append(EVENT_LOG.append(table.id, self._events, last_sequence=table.sequence, at=self.now))
        return statements

    def _announce(self) -> None:
        if self._events:
            wakeups.send_after_commit(EVENT_LOG.topic_name, self.table.id)
            me_topic.wake(*self.loaded.arrived_player_ids())
        for source in self.decision_sources:
            _ACTIONS.labels(source).inc()
