import pytest

LEAST = {"name": "Main", "small_blind": 5, "big_blind": 10}


def test_defaults(room):
    table = room.admin.post("/tables", **LEAST)
    expected = {
        **{"structure": "no_limit", "seat_count": 9, "min_buy_in": 200, "max_buy_in": 2000, "bet_cap": 4, "ante": 0},
        **{"action_seconds": 30, "time_bank_seconds": 30, "next_hand_seconds": 4, "sit_out_seconds": 600},
        **{"auto_deal": True, "private": False, "rake_bps": 0, "rake_cap": None, "status": "open", "hand": None},
    }
    assert {name: table[name] for name in expected} == expected
    assert room.admin.post("/tables", **LEAST, structure="fixed_limit")["big_bet"] == 20


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"small_blind": 11}, "small_blind"),
        ({"big_blind": 0}, "big_blind"),
        ({"name": "  "}, "name"),
        ({"seat_count": 1}, "seat_count"),
        ({"seat_count": 23}, "seat_count"),
        ({"structure": "omaha"}, "structure"),
        ({"structure": "spread_limit"}, "max_bet"),
        ({"structure": "spread_limit", "max_bet": 9}, "max_bet"),
        ({"structure": "fixed_limit", "big_bet": 9}, "big_bet"),
        ({"structure": "fixed_limit", "allow_straddle": True}, "allow_straddle"),
        ({"max_bet": 50}, "max_bet"),
        ({"min_buy_in": 500, "max_buy_in": 400}, "min_buy_in"),
        ({"action_seconds": 86_401}, "action_seconds"),
        ({"rake_bps": 10_001}, "rake_bps"),
        ({"private": "yes"}, "private"),
    ],
)
def test_impossible_settings_name_their_field(room, settings, field):
    assert list(room.admin.refused("POST", "/tables", LEAST | settings, status=400, code="invalid")["errors"]) == [
        field
    ]
    assert room.admin.get("/tables")["results"] == []


def test_a_change_applies_from_the_next_hand(room):
    game = room.table([500, 500])
    game.deal(1)
    table = room.admin.patch(game.path, small_blind=25, big_blind=50)
    assert (table["big_blind"], table["hand"]["settings"]["big_blind"]) == (50, 10)
    game.play("1 raise 20", "2 fold")
    assert game.deal()["hand"]["pot"] == 75


def test_changes_must_agree_with_what_stays(room):
    game = room.table([500] * 3, structure="fixed_limit")
    room.admin.refused("PATCH", game.path, {"big_blind": 4}, status=400, code="invalid")
    room.admin.refused("PATCH", game.path, {"seat_count": 2}, status=409, code="seat_taken")
    assert room.admin.patch(game.path, big_blind=30)["big_bet"] == 60
    assert room.admin.patch(game.path, structure="no_limit")["big_bet"] is None


def test_after_a_table_shrinks_the_button_is_on_a_seat_that_exists(room):
    game = room.table([500] * 3)
    game.sit(9)
    game.deal(3)
    game.finish("fold")
    game.leave(9)
    room.admin.patch(game.path, seat_count=3)
    assert game.deal()["hand"]["button"] <= 3
