"""Holding freed seats for the waiting list."""

from datetime import timedelta

from django.conf import settings

from tables.services.session import Session
from tables.services.turns import OUTAGE


def open_seats(session: Session) -> list[int]:
    """Seats that are neither taken nor held."""
    used = {seat.number for seat in session.seats} | {entry.offered_seat for entry in session.waiting}
    return [number for number in range(1, session.table.seat_count + 1) if number not in used]


def make_offers(session: Session) -> None:
    """Whoever let an offer run out leaves the list, and each open seat is held for the next in line."""
    if not session.waiting:
        return
    offer_ends = session.now + timedelta(seconds=settings.SEAT_OFFER_SECONDS)
    for entry in session.waiting:
        if entry.offer_ends and session.now - entry.offer_ends > OUTAGE:
            entry.offer_ends = offer_ends
    session.waiting[:] = [entry for entry in session.waiting if not entry.offer_ends or entry.offer_ends > session.now]
    unserved = [entry for entry in session.waiting if entry.offered_seat is None]
    for entry, number in zip(unserved, open_seats(session), strict=False):
        entry.offered_seat, entry.offer_ends = number, offer_ends
