import pytest


def test_a_hand_needs_two_players_and_no_hand_in_play(room):
    game = room.table([100])
    room.admin.refused("POST", f"{game.path}/deal", status=409, code="not_enough_players")
    game.sit(2)
    assert game.deal()["hand"]["commitment"]
    room.admin.refused("POST", f"{game.path}/deal", status=409, code="hand_in_progress")


def test_only_a_sandbox_takes_a_script(room, settings):
    settings.SANDBOX = False
    game = room.table([100, 100])
    for script in ({"button": 1}, {"board": ["As"]}, {"hole_cards": {}}):
        room.admin.refused("POST", f"{game.path}/deal", script, status=403, code="forbidden")


def test_cards_are_read_as_people_type_them(room):
    game = room.table([100, 100])
    room.admin.post(f"{game.path}/deal", hole_cards={"1": ["10D", " a♠\ufe0f"]})
    assert game.view(1)["hand"]["players"][0]["hole_cards"] == ["Td", "As"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"hole_cards": {"1": ["As", "as"]}}, "As is a duplicate"),
        ({"hole_cards": {"1": ["As", "Kd"]}, "board": ["Kd"]}, "Kd is a duplicate"),
        ({"hole_cards": {"3": ["As", "Kd"]}}, "Seat 3 is not dealt in"),
        ({"hole_cards": {"one": ["As", "Kd"]}}, "seat number"),
        ({"hole_cards": {"1": ["As"]}}, "at least 2"),
        ({"board": ["1x"]}, "not a card"),
        ({"board": ["2c", "3c", "4c", "5c", "6c", "7c"]}, "no more than 5"),
        ({"button": 7}, "a player who is ready"),
    ],
)
def test_a_bad_script_deals_nothing(room, script, cause):
    game = room.table([100, 100])
    assert cause in room.admin.refused("POST", f"{game.path}/deal", script, status=400, code="invalid")["detail"]
    assert game.view()["hand"] is None


def test_a_scripted_hand_uses_no_committed_deck(room):
    game = room.table([100, 100])
    promised = game.view()["next_commitment"]
    game.deal(1)
    game.finish()
    hand = game.last_hand()
    assert (hand["record"]["scripted"], hand["record"]["commitment"], hand["proof"]) == (True, None, None)
    assert game.deal()["hand"]["commitment"] == promised


def test_the_first_button_is_drawn(room):
    players, buttons = [room.player(), room.player()], set()
    for _ in range(30):
        game = room.table()
        for seat, player in enumerate(players, 1):
            game.sit(seat, 100, player)
        buttons.add(game.deal()["hand"]["button"])
    assert buttons == {1, 2}


def test_a_seed_is_private_and_counts_for_the_next_deal_only(room):
    game = room.table([100, 100])
    before = game.view()
    assert (
        game.change_seat(1, client_seed="lucky ♣", commitment=before["next_commitment"])["sequence"]
        == before["sequence"]
    )
    assert "lucky" not in str([game.view(2), game.events()])
    game.deal()
    late = {"client_seed": "late", "commitment": before["next_commitment"]}
    game.players[2].refused("PATCH", f"{game.path}/seats/me", late, status=409, code="stale_commitment")
    game.finish()
    first = game.last_hand()["record"]
    game.deal()
    game.finish()
    second = game.last_hand()["record"]
    assert (first["commitment"], first["client_seeds"]) == (before["next_commitment"], [{"seat": 1, "seed": "lucky ♣"}])
    assert (second["commitment"], second["client_seeds"]) == (first["next_commitment"], [])


def test_a_straddle_is_by_choice_and_needs_the_tables_leave(room):
    game = room.table([100] * 4, allow_straddle=True)
    game.change_seat(4, straddle=True)
    assert [player["bet"] for player in game.deal(1)["hand"]["players"]] == [0, 5, 10, 20]
    plain = room.table([100])
    body = {"straddle": True}
    plain.players[1].refused("PATCH", f"{plain.path}/seats/me", body, status=409, code="straddle_not_allowed")


def test_twenty_two_players_can_be_dealt_in(room):
    game = room.table([100] * 22, seat_count=22)
    game.deal()
    assert len(game.finish()["last_hand"]["showdown"]) == 22
    assert sum(game.stacks()) == 2200


def test_hands_that_the_blinds_alone_decide_do_not_hold_one_request_for_ever(room):
    game = room.table([1] * 2, auto_deal=True, next_hand_seconds=0)
    assert 1 <= game.view()["last_hand"]["number"] <= 5
    assert sum(game.stacks()) == 2
