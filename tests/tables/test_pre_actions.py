import pytest


@pytest.fixture
def game(room):
    game = room.table([500] * 4)
    game.deal(1)
    return game


def body(game, kind, **fields):
    hand = game.view()["hand"]
    return {"hand_id": hand["id"], "street": hand["street"], "type": kind, **fields}


def pre_act(game, seat, kind, **fields):
    return game.players[seat].put(f"{game.path}/pre-action", **body(game, kind, **fields))


def decisions(game, seat):
    moves = [event["data"] for event in game.events() if event["type"] == "player_acted"]
    return [(move["type"], move["to"]) for move in moves if move["seat"] == seat and move["source"] == "player"]


def test_a_pre_action_is_private_and_can_be_dropped(game, room):
    others_before = [{**viewer.get(game.path), "server_time": None} for viewer in (room.admin, game.players[2])]
    assert pre_act(game, 1, "call", amount=10)["my_pre_action"] == body(game, "call", amount=10)
    assert [{**viewer.get(game.path), "server_time": None} for viewer in (room.admin, game.players[2])] == others_before
    assert game.players[1].delete(f"{game.path}/pre-action")["my_pre_action"] is None
    assert game.play("4 call")["hand"]["turn"]["seat"] == 1


@pytest.mark.parametrize(
    ("seat", "kind", "amount", "opening", "outcome"),
    [
        (1, "call", 10, "4 call", [("call", 10)]),
        (1, "call", 10, "4 raise 30", []),
        (1, "call_any", None, "4 raise 30", [("call", 30)]),
        (1, "fold", None, "4 raise 30", [("fold", 0)]),
        (3, "check", None, "4 call", [("check", 10)]),
        (3, "check", None, "4 raise 30", []),
        (3, "check_fold", None, "4 call", [("check", 10)]),
        (3, "check_fold", None, "4 raise 30", [("fold", 10)]),
        (3, "call_any", None, "4 call", [("check", 10)]),
    ],
)
def test_what_a_pre_action_does_at_each_price(game, seat, kind, amount, opening, outcome):
    pre_act(game, seat, kind, amount=amount)
    game.play(opening, *(["1 fold", "2 fold"] if seat == 3 else []))
    assert (decisions(game, seat), game.view(seat)["my_pre_action"]) == (outcome, None)


def test_a_pre_action_ends_with_its_street(game):
    game.play("4 call")
    pre_act(game, 4, "call_any")
    game.play("1 call", "2 call", "3 check")
    assert game.view(4)["my_pre_action"] is None


def test_one_that_arrives_on_the_players_turn_is_played_at_once(game):
    assert pre_act(game, 4, "check_fold")["hand"]["players"][3]["status"] == "folded"


@pytest.mark.parametrize(
    ("seat", "changes", "status", "code"),
    [
        (2, {"street": "flop"}, 409, "stale_pre_action"),
        (2, {"hand_id": "another"}, 409, "stale_pre_action"),
        (2, {"type": "check"}, 409, "price_changed"),
        (2, {"type": "call", "amount": 10}, 409, "price_changed"),
        (2, {"type": "call"}, 400, "invalid"),
        (4, {}, 409, "not_in_hand"),
    ],
)
def test_refusals(game, seat, changes, status, code):
    game.play("4 fold")
    game.players[seat].refused("PUT", f"{game.path}/pre-action", body(game, "fold") | changes, status=status, code=code)
