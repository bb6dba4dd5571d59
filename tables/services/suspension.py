"""Suspending a player, which reaches every table that they are at."""

from contextlib import suppress

from django.db import transaction

from common.errors import Conflict, Forbidden, NotFound
from players.models import Player
from players.staff_log import Staff
from tables.services import seats
from tables.services.door import BrokenInvariant


def set_suspended(*, player: Player, suspended: bool, by: Staff) -> None:
    """Safe to repeat: a second call leaves any seat that the first could not."""
    if player.is_bot:
        raise Conflict("A bot cannot be suspended. Remove it from its seat instead.", code="is_bot")
    if player.is_staff and by.account and (not by.account.is_superuser or by.account == player):
        raise Forbidden("Only another account with every role may suspend a member of staff.")
    with transaction.atomic():
        if Player.objects.filter(id=player.id).exclude(suspended=suspended).update(suspended=suspended):
            action = "player.suspended" if suspended else "player.reinstated"
            by.log(action, player.id, before={"suspended": not suspended}, after={"suspended": suspended})
    player.suspended = suspended
    if not suspended:
        return
    for places, leave in ((player.waits, seats.leave_waiting_list), (player.seats, seats.leave_seat)):
        for table_id in places.values_list("table_id", flat=True):
            with suppress(NotFound, BrokenInvariant):
                leave(table_id=table_id, player=player)
