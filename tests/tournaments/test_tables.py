"""Seats, balance, hand for hand, and what a tournament's table allows."""

from itertools import takewhile

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from players.models import Player
from tables.models import Seat
from tables.services.actions import submit_action
from tests.support.tournaments import Event, level


def seated(event):
    return [len(game.view()["seats"]) for game in event.tables()]


def held(room, game):
    return room.admin.refused("POST", f"{game.path}/deal", {}, status=409, code="table_waiting")["detail"]


def test_the_start_uses_the_fewest_tables_and_the_lobby_lists_them_only_when_asked(room):
    event = Event(room, 7, seat_count=3).start()
    assert seated(event) == event.sizes() == [3, 2, 2]
    assert room.anyone.get("/tables")["results"] == []
    listed = room.anyone.get("/tables", tournament=event.id)["results"]
    assert [(table["tournament_id"], table["free_seats"]) for table in listed] == [(event.id, 0)] * 3


def test_cash_requests_are_refused_at_its_tables(room):
    event = Event(room, 2).start()
    [game], member, outsider, reason = event.tables(), event.players[0], room.player(), {"reason": "No"}
    for caller, method, path, body in [
        (outsider, "POST", "/seats", {"buy_in": 1000}),
        (member, "POST", "/seats", {"buy_in": 1000}),
        (member, "POST", "/seats/me/top-ups", {"amount": 1}),
        (member, "GET", "/buy-in", None),
        (member, "DELETE", "/seats/me", None),
        (outsider, "POST", "/waiting-list", {}),
        (room.admin, "DELETE", f"/seats/{min(game.players)}", reason),
        (room.admin, "POST", "/bots", {}),
        (room.admin, "POST", "/pause", reason),
        (room.admin, "POST", "/close", reason),
        (room.admin, "PATCH", "", {"big_blind": 50}),
    ]:
        caller.refused(method, game.path + path, body, status=409, code="tournament_table")


@pytest.mark.once  # Django does not log the text of plain SQL on PostgreSQL
def test_an_ordinary_action_touches_no_row_of_the_tournament(room):
    [game] = Event(room, 3).start().tables()
    player, body = game.action(f"{game.deal()['hand']['turn']['seat']} call")
    with CaptureQueriesContext(connection) as queries:
        player.post(f"{game.path}/actions", **body)
    texts = [query["sql"] for query in queries]
    assert [text for text in texts if "tables_table" in text]
    assert not [text for text in texts if "tournaments_" in text]


@pytest.mark.postgresql  # on SQLite, writes are not joined
def test_a_knockout_holds_the_tournament_for_few_statements_and_seals_its_hand_first(room):
    event = Event(room, 8, seat_count=4, bounty=10).start()
    winner, loser = list(event.tables()[0].players.values())[:2]
    game = event.deal_all_in(winner, loser)
    texts = []
    with connection.execute_wrapper(lambda execute, text, *rest: texts.append(text) or execute(text, *rest)):
        event.finish_all_in(game, winner, loser)
    [locked] = [at for at, text in enumerate(texts) if "FROM tournaments_tournament t" in text and "UPDATE" in text]
    under_the_lock = list(takewhile(lambda text: "SAVEPOINT" not in text, texts[locked:]))
    assert event.entry(loser)["place"] == 8
    assert any("UPDATE hands_hand" in text for text in texts[:locked])
    assert len(under_the_lock) == 10


def test_after_a_pause_tables_of_9_9_and_2_are_7_7_and_6_before_any_deal(room, time):
    event = Event(room, 27, auto_deal=True, next_hand_seconds=1).start()
    games = event.tables()
    time.run(2)
    games[2].finish("fold", "check")
    event.staff("pause")
    for player in list(games[2].players.values())[:7]:
        event.disqualify(player)
    assert event.sizes() == [9, 9, 2]

    for game in games[:2]:
        game.finish("fold", "check")
    time.run(3)
    assert "paused" in held(room, games[2])
    event.staff("resume")
    time.run(1)

    assert sorted(seated(event)) == [6, 7, 7]
    assert [game.view()["hand"]["number"] for game in games] == [2, 2, 2]


def test_the_next_big_blind_moves_with_stack_time_bank_and_absence(room):
    event = Event(room, 6, seat_count=3).start()
    full, short = event.tables()
    Seat.objects.update(time_bank_ms=1234)
    hand = full.deal()["hand"]
    for player in list(short.players.values())[:2]:
        event.resign(player)
    mover = full.players[hand["button"]]  # at a table of three, the button is next due for the big blind
    before = full.view()["sequence"]
    full.change_seat(hand["button"], sitting_out=True)
    full.finish("fold")

    [left] = [each["data"] for each in full.events(after=before) if each["type"] == "seat_left"]
    assert (left["player"]["id"], left["reason"], event.sizes()) == (mover.id, "moved", [2, 2])
    seat = short.seat(event.entry(mover)["seat"])
    assert (seat["stack"], seat["time_bank_seconds"], seat["status"]) == (1000, 4.234, "sitting_out")
    assert not seat["owes_big_blind"]


def test_a_late_entry_opens_a_table_when_all_are_full_and_the_others_feed_it(room):
    event = Event(room, 4, seat_count=4, late_levels=1).start()
    [first] = event.tables()
    first.deal()
    late = event.enter()
    assert event.sizes() == [4, 1]
    assert "second player" in held(room, event.table_of(late))

    first.finish()
    assert seated(event) == [3, 2]


def test_the_clock_makes_good_a_lost_hint(room, time, monkeypatch):
    event = Event(room, 4, seat_count=3).start()
    kept, broken = event.tables()
    monkeypatch.setattr(transaction, "on_commit", lambda hint, **_: None)
    event.resign(next(iter(broken.players.values())))
    assert (event.sizes(), seated(event)) == ([3], [2])
    assert "on their way" in held(room, kept)

    time.run(0.2)
    assert (seated(event), broken.view()["status"], broken.view()["seats"]) == ([3], "closed", [])


def test_63_are_paid_66_are_left_and_two_go_out_on_one_hand(room):
    event = Event(room, payouts=[204] + [158] * 62)
    room.admin.post(f"{event.path}/bots", count=66)
    event.start()
    game = event.tables()[0]
    winner, *losers = sorted(game.players)[:3]
    cards = {winner: ["As", "Ah"], losers[0]: ["Ks", "Kh"], losers[1]: ["Qs", "Qh"]}
    table = room.admin.post(f"{game.path}/deal", hole_cards=cards, board=["2c", "3d", "7h", "8s", "4h"])
    while table["hand"]:
        turn = table["hand"]["turn"]
        player = Player.objects.get(seats__table_id=game.id, seats__number=turn["seat"])
        kind = "all_in" if turn["seat"] in cards else "fold"
        submit_action(table_id=game.id, player=player, turn=turn["id"], kind=kind)
        table = game.view()

    view = event.view()
    assert (len(view["prizes"]), view["players_left"], view["hand_for_hand"]) == (63, 64, True)
    assert [(row["place"], row["prize"]) for row in event.standings()[-2:]] == [(65, 0), (65, 0)]


@pytest.fixture
def bubble(room):
    """Six players at two tables, and five prizes."""
    return Event(room, 6, seat_count=3, payouts=[3000, 2500, 2000, 1500, 1000], bounty=10).start()


def test_in_a_round_nobody_is_placed_or_paid_and_stalling_gains_nothing(room, bubble):
    quick, slow = bubble.tables()
    for game in (quick, slow):
        game.deal(button=1)
        game.finish("fold")  # the small blinds, in seat 2, now have 990
    early, late = quick.players[1], slow.players[2]

    bubble.all_in(quick.players[3], early)
    assert "hand for hand" in held(room, quick)
    assert (bubble.entry(early)["place"], bubble.entry(quick.players[3])["bounties_won"]) == (None, 0)
    bubble.all_in(slow.players[3], late)

    assert [(bubble.entry(each)["place"], bubble.entry(each)["prize"]) for each in (early, late)] == [(5, 60), (6, 0)]
    assert (bubble.view()["hand_for_hand"], bubble.entry(quick.players[3])["bounties_won"]) == (False, 10)


def test_a_void_hand_is_not_a_tables_hand_of_the_round(room, bubble):
    first, _ = bubble.tables()
    first.deal()
    room.admin.post(f"{first.path}/void", reason="Misdeal")
    assert first.deal()["hand"]["number"] == 2


def test_an_absent_player_posts_is_folded_at_once_and_keeps_the_seat(room, time):
    event = Event(room, 3).start()
    [game] = event.tables()
    button, small_blind, _ = game.players
    game.change_seat(small_blind, sitting_out=True)
    game.deal(button=button)
    game.play(f"{button} call")
    game.finish()

    record = game.last_hand()["record"]
    moves = [(each["type"], each["source"]) for each in record["actions"] if each["seat"] == small_blind]
    assert (moves, record["version"]) == ([("small_blind", "forced"), ("fold", "absent")], 2)
    assert (record["tournament_id"], record["chips"], record["tournament"]["level"]) == (event.id, "tournament", 1)
    time.run(86_400)
    assert game.seat(small_blind)["stack"] == 990


def test_only_absent_players_get_a_hand_a_second_and_their_tournament_ends(room, time):
    event = Event(
        room, 2, auto_deal=True, next_hand_seconds=0, action_seconds=1, time_bank_seconds=0, levels=[level(200, 3)]
    )
    [game] = event.start().tables()
    for seat in game.players:
        game.change_seat(seat, sitting_out=True)
    number = game.view()["last_hand"]["number"]

    time.run(0.9)
    assert game.view()["last_hand"]["number"] == number
    for _ in range(100):
        time.run(1)
    assert event.view()["status"] == "finished"


def test_a_fault_at_a_table_is_repaired_from_the_entries(room):
    event = Event(room, 2).start()
    [game] = event.tables()
    Seat.objects.filter(number=min(game.players)).update(stack=5)
    room.admin.refused("POST", f"{game.path}/deal", {}, status=409, code="table_fault")

    room.admin.post(f"{game.path}/repair", reason="A test")
    room.admin.post(f"{game.path}/resume")

    assert game.stacks() == [1000, 1000]
    assert game.deal()["hand"]
