"""The rows of `GET /tournaments` for every viewer at once."""

from collections import defaultdict
from typing import NamedTuple

from streams.event_types import Fields
from streams.list_topics import Row
from tables.models import Restriction
from tournaments import event_types, snapshot, store
from tournaments.models import PAUSED, REGISTERING, RUNNING, Tournament

_MOST_BATCHES = 1000


class _Entries(NamedTuple):
    sequence: int
    by_player: dict[str, Fields]  # the `my_entry` of each entrant's own row


class TournamentRows:
    """A tournament can have thousands of entries, so they are read once, and then kept current from its events."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entries] = {}

    def read(self) -> dict[str, Row]:
        tournaments = list(store.with_hosts(Tournament.objects.filter(status__in=(REGISTERING, RUNNING, PAUSED))))
        self._entries = {each.id: self._updated_entries(each) or _load_entries(each) for each in tournaments}
        rows, banned = {}, _banned_ids([each.id for each in tournaments if each.invite_code])
        for tournament in tournaments:
            entries = self._entries[tournament.id].by_player
            viewer_ids = None
            if tournament.invite_code:
                viewer_ids = {*entries, *filter(None, [tournament.host_id])} - banned[tournament.id]
            rows[tournament.id] = Row(snapshot.lobby_view(tournament, None), viewer_ids, entries)
        return rows

    def _updated_entries(self, tournament: Tournament) -> _Entries | None:
        """Returns None if they must be loaded."""
        known = self._entries.get(tournament.id)
        if known is None or known.sequence == tournament.sequence:
            return known
        events = event_types.EVENT_LOG.read(tournament.id, after=known.sequence, batches=_MOST_BATCHES)
        if not events or events[0].sequence != known.sequence + 1:
            return None
        by_player, events = dict(known.by_player), events[: tournament.sequence - known.sequence]
        for event in events:
            if updated := event_types.ENTRY_UPDATED.data_of(event):
                standing = {name: value for name, value in updated.items() if name != "mine"}
                by_player[updated["player"]["id"]] = {"my_entry": standing}
            elif removed := event_types.ENTRY_REMOVED.data_of(event):
                by_player.pop(removed["player"]["id"], None)
        return _Entries(known.sequence + len(events), by_player)


def _banned_ids(tournament_ids: list[str]) -> dict[str, set[str]]:
    banned: dict[str, set[str]] = defaultdict(set)
    bans = Restriction.objects.filter(kind=Restriction.Kind.BAN, game_id__in=tournament_ids)
    for tournament_id, player_id in bans.values_list("game_id", "player_id"):
        banned[tournament_id].add(player_id)
    return banned


def _load_entries(tournament: Tournament) -> _Entries:
    entries = store.Entries(tournament).every()
    return _Entries(
        tournament.sequence, {each.player_id: {"my_entry": snapshot.standing_view(each)} for each in entries}
    )
