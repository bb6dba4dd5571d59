"""A tournament as one viewer sees it. Events carry these same pieces, so that the two agree."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from common import clock
from common.database import consistent_read
from players.models import Player
from tournaments import shapes, store
from tournaments.models import Entry, Tournament, TournamentTable
from tournaments.rules.draws import commitment_to


def read_view(tournament_id: str, viewer: Player | None) -> shapes.Tournament:
    with consistent_read():
        return tournament_view(store.load(tournament_id), viewer)


def tournament_view(tournament: Tournament, viewer: Player | None) -> shapes.Tournament:
    tables = store.open_table_seats(tournament.id)
    entry = entry_of(tournament, viewer)
    return {
        "id": tournament.id,
        **public_fields(tournament),
        "prizes": tournament.prizes(),
        "tables": [{"id": table_id, "players": taken_seats.bit_count()} for table_id, taken_seats in tables],
        "invite_code": tournament.invite_code if tournament.is_run_by(viewer) else None,
        "host": tournament.host_summary,
        "sequence": tournament.sequence,
        "server_time": clock.rfc3339(clock.now()),
        "my_entry": standing_view(entry) if entry else None,
    }


def lobby_view(tournament: Tournament, entry: Entry | None) -> shapes.LobbyTournament:
    return {
        "id": tournament.id,
        "host": tournament.host_summary,
        **tournament.all_settings(),
        **progress_view(tournament),
        "my_entry": standing_view(entry) if entry else None,
    }


def entry_of(tournament: Tournament, player: Player | None) -> Entry | None:
    return store.Entries(tournament).of_player(player.id) if player else None


def public_fields(tournament: Tournament) -> shapes.PublicFields:
    is_stopped = tournament.is_in_play and not tournament.is_clock_running
    is_break_waiting = tournament.on_break and not tournament.break_ends_at
    return {
        **tournament.all_settings(),
        **progress_view(tournament),
        "average_stack": tournament.chips_in_play // max(tournament.players_left, 1),
        "next_level": _blinds(tournament, ahead=1),
        "level_seconds_left": -((tournament.played_ms - tournament.level_ends_ms) // 1000) if is_stopped else None,
        "break_seconds_left": -(-tournament.break_ms_left // 1000) if is_break_waiting else None,
        "commitment": commitment_to(tournament.secret),
    }


def table_sizes(tables: Iterable[TournamentTable]) -> list[shapes.TableSize]:
    return [{"id": table.id, "players": table.size} for table in tables]


def standing_view(entry: Entry) -> shapes.Standing:
    return {
        "player": entry.player_summary,
        "status": entry.status,
        "table_id": entry.table_id,
        "seat": entry.seat,
        "stack": entry.stack,
        "place": entry.place,
        "prize": entry.prize,
        "bounty": entry.bounty,
        "bounties_won": entry.bounties_won,
        "entries": entry.entries,
        "rebuys": entry.rebuys,
        "add_on": entry.add_on,
        "spent": entry.spent,
    }


def time_of(tournament: Tournament, played_ms: int | None) -> datetime | None:
    """Returns when the level clock will reach this, or None if it is stopped."""
    if played_ms is None or not tournament.is_clock_running:
        return None
    return tournament.played_ms_at + timedelta(milliseconds=played_ms - tournament.played_ms)


def progress_view(tournament: Tournament) -> shapes.Progress:
    level_ends_at = clock.rfc3339_or_none(time_of(tournament, tournament.level_ends_ms))
    return {
        "status": tournament.status,
        "started_at": clock.rfc3339_or_none(tournament.started_at),
        "ended_at": clock.rfc3339_or_none(tournament.ended_at),
        "registration_open": tournament.sales_open,
        "entry_count": tournament.entry_count,
        "player_count": tournament.player_count,
        "players_left": tournament.players_left,
        "prize_pool": tournament.prize_pool,
        "level": {**_blinds(tournament), "ends_at": level_ends_at},
        "on_break": tournament.on_break,
        "break_ends_at": clock.rfc3339_or_none(tournament.break_ends_at),
        "hand_for_hand": tournament.hand_for_hand,
        "next_id": tournament.next_id,
    }


def _blinds(tournament: Tournament, ahead: int = 0) -> shapes.Blinds:
    level = tournament.level(ahead)
    return {
        "number": tournament.level_number + ahead,
        "small_blind": level["small_blind"],
        "big_blind": level["big_blind"],
        "ante": level["ante"],
    }
