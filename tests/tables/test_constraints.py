"""The database itself refuses what must never happen, whatever the code above it does."""

import pytest
from django.core.management import call_command
from django.db import DatabaseError, IntegrityError, connection, transaction

from hands.models import Action, Hand
from players.models import Account
from tables.models import Seat


@pytest.fixture
def game(room):
    game = room.table([500, 500])
    game.deal()
    game.finish()
    game.deal()
    return game


def copy_of(row, **changes):
    for name, value in changes.items():
        setattr(row, name, value)
    row.save(force_insert=True)


@pytest.mark.parametrize(
    "offence",
    [
        pytest.param(lambda: Seat.objects.update(number=1), id="two players in a seat"),
        pytest.param(lambda: copy_of(Seat.objects.first(), id="twin", number=9), id="one player twice at a table"),
        pytest.param(lambda: copy_of(Hand.objects.get(status="live"), id="twin", number=9), id="two live hands"),
        pytest.param(lambda: copy_of(Action.objects.exclude(turn=None)[0], index=99), id="two actions for a turn"),
        pytest.param(lambda: Account.objects.filter(id__startswith="wallet").update(balance=-1), id="negative wallet"),
        pytest.param(lambda: Account.objects.filter(id="house").update(balance=-(10**15) - 1), id="too many chips"),
        pytest.param(lambda: Seat.objects.update(stack=-1), id="negative stack"),
    ],
)
def test_constraints(game, offence):
    with pytest.raises(IntegrityError), transaction.atomic():
        offence()


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("hands_hand", "digest = 'x'"),
        ("hands_action", "amount = 1"),
        ("hands_handplayer", "net = 1"),
        ("players_ledgerentry", "amount = 1"),
        ("players_staffact", "reason = 'x'"),
    ],
)
def test_triggers_keep_history(game, table, change):
    for statement in (f"UPDATE {table} SET {change}", f"DELETE FROM {table}"):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)


def test_the_migrations_match_the_models(room):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
    assert "hands_hand" in connection.introspection.table_names()
