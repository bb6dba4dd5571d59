"""The events and webhook messages of a transaction. They are found by comparing its rows before and after."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from common import sql
from streams import wakeups
from streams.event_log import STAFF
from streams.event_types import NewEvent
from tournaments import event_types, snapshot, webhook_events
from tournaments.event_types import EVENT_LOG
from tournaments.models import CANCELLED, FINISHED, OUT, Entry, Tournament
from webhooks import outbox
from webhooks.messages import Message, WebhookPlayer

if TYPE_CHECKING:
    from tournaments.play.transaction import TournamentTransaction

# An event carries the whole lists of tables and prizes. With more players than this, they are sent only now and then.
_BIG_FIELD, _BIG_FIELD_DELAY = 1000, timedelta(seconds=5)
_PRIZES_DEPEND_ON = {"prize_pool", "payouts", "entry_count", "player_count"}
_EVENTS_IN_A_BATCH = 50


def publish(tx: "TournamentTransaction", before: Tournament) -> list[sql.Statement]:
    """Returns the statements that store the events."""
    tournament, statements = tx.tournament, []
    events = [*_entry_events(tx), *_tournament_events(tx, before)]
    for first in range(0, len(events), _EVENTS_IN_A_BATCH):
        batch = events[first : first + _EVENTS_IN_A_BATCH]
        tournament.sequence += len(batch)
        statements.append(EVENT_LOG.append(tournament.id, batch, last_sequence=tournament.sequence, at=tx.now))
    if events:
        wakeups.send_after_commit(EVENT_LOG.topic_name, tournament.id)
    if messages := [*_entry_messages(tx), *_tournament_messages(tournament, before)]:
        outbox.enqueue(messages, tx.now)
    return statements


def next_due(tournament: Tournament) -> datetime | None:
    if tournament.has_unpublished_lists and tournament.lists_published_at:
        return tournament.lists_published_at + _BIG_FIELD_DELAY
    return None


def _entry_updated(entry: Entry) -> NewEvent:
    row = snapshot.standing_view(entry)
    return event_types.ENTRY_UPDATED({**row, "mine": False}, {entry.player_id: {**row, "mine": True}})


def _entry_events(tx: "TournamentTransaction") -> Iterator[NewEvent]:
    for entry_id, before in tx.entries.as_first_read.items():
        if entry_id not in tx.entries.by_id:
            player = before.player_summary
            mine = {before.player_id: event_types.EntryRemoved(player=player, mine=True)}
            yield event_types.ENTRY_REMOVED({"player": player, "mine": False}, mine)
    for entry in tx.entries.by_id.values():
        was = tx.entries.as_first_read.get(entry.id)
        if was is None or snapshot.standing_view(was) != snapshot.standing_view(entry):
            yield _entry_updated(entry)


def _tournament_events(tx: "TournamentTransaction", before: Tournament) -> Iterator[NewEvent]:
    tournament, old = tx.tournament, snapshot.public_fields(before)
    changed = {name: value for name, value in snapshot.public_fields(tournament).items() if value != old.get(name)}
    tournament.has_unpublished_lists |= not _PRIZES_DEPEND_ON.isdisjoint(changed)
    if _should_publish_lists(tx):
        changed |= {"tables": snapshot.table_sizes(tx.open_tables()), "prizes": tournament.prizes()}
        tournament.lists_published_at, tournament.has_unpublished_lists = tx.now, False
    if tx.access_changed:
        changed["private"] = True
    if changed:
        with_code = {**changed, "invite_code": tournament.invite_code}
        private = dict.fromkeys(filter(None, (STAFF, tournament.host_id)), with_code) if "private" in changed else None
        yield event_types.TOURNAMENT_UPDATED(changed, private)


def _should_publish_lists(tx: "TournamentTransaction") -> bool:
    last = tx.tournament.lists_published_at
    must_wait = tx.tournament.players_left > _BIG_FIELD and last and last <= tx.now < last + _BIG_FIELD_DELAY
    return tx.tournament.has_unpublished_lists and not must_wait


def _entry_messages(tx: "TournamentTransaction") -> Iterator[Message]:
    for entry in tx.entries.by_id.values():
        was = tx.entries.as_first_read.get(entry.id)
        if was is None or was.entries < entry.entries:
            yield webhook_events.ENTRY_REGISTERED(_entry_message(tx.tournament, entry))
        elif entry.status == OUT != was.status and tx.tournament.status != CANCELLED:
            yield webhook_events.ENTRY_OUT(_entry_message(tx.tournament, entry))


def _entry_message(tournament: Tournament, entry: Entry) -> webhook_events.EntryMessage:
    player: WebhookPlayer = {**entry.player_summary, "external_id": entry.external_id}
    return {
        "tournament_id": tournament.id,
        "chips": tournament.settings["chips"],
        **snapshot.standing_view(entry),
        "player": player,
    }


def _tournament_messages(tournament: Tournament, before: Tournament) -> Iterator[Message]:
    message_types = [webhook_events.TOURNAMENT_STARTED] if tournament.started_at != before.started_at else []
    if tournament.ended_at != before.ended_at:
        is_finished = tournament.status == FINISHED
        message_types.append(webhook_events.TOURNAMENT_FINISHED if is_finished else webhook_events.TOURNAMENT_CANCELLED)
    for message_type in message_types:
        yield message_type(
            {
                "tournament_id": tournament.id,
                "name": str(tournament),
                "chips": tournament.settings["chips"],
                **snapshot.progress_view(tournament),
            }
        )
