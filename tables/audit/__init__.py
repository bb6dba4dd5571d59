"""Checking the whole database against itself. It only reads, one table's moment at a time, so a room can stay open."""

from tables.audit.room import audit_room, count_hands

__all__ = ["audit_room", "count_hands"]
