import pytest

from tests.support.played_hand import PlayedHand


def test_the_small_blind_need_not_be_half_the_big():
    assert PlayedHand(400, 400, 400, small_blind=3).play("1 call").legal["call"] == (17, 17)


def test_a_hand_can_have_no_small_blind():
    hand = PlayedHand(400, 400, 400, blind_seats=(None, 2))
    assert (hand.forced, hand.turn) == ([(2, "big_blind", 20)], 3)


def test_a_walk_with_no_small_blind_wins_an_empty_pot():
    hand = PlayedHand(400, 400, 400, blind_seats=(None, 2)).play("3 fold, 1 fold")
    assert (hand.pots, hand.stacks) == ([(0, [2])], [400, 400, 400])


def test_antes_come_first_and_count_towards_no_bet():
    hand = PlayedHand(400, 400, 400, ante=4)
    assert [kind for _, kind, _ in hand.forced] == ["ante", "ante", "ante", "small_blind", "big_blind"]
    assert hand.legal["call"] == (20, 20)


def test_a_player_short_of_the_ante_wins_only_a_matching_share():
    hand = PlayedHand(3, 400, 400, ante=8, cards=["Ac Ad", "Kc Kd", "Qc Qd"]).check_down()
    assert hand.pots == [(9, [1, 2, 3]), (50, [2, 3])]
    assert hand.stacks == [9, 422, 372]


def test_a_big_blind_ante_is_paid_from_what_the_blind_leaves():
    hand = PlayedHand(400, 400, 26, ante=20, ante_type="big_blind")
    assert hand.forced == [(2, "small_blind", 10), (3, "big_blind", 20), (3, "ante", 6)]


def test_a_big_blind_ante_goes_whole_into_the_main_pot():
    hand = PlayedHand(5, 400, 400, ante=20, ante_type="big_blind").check_down()
    assert hand.pots == [(35, [1, 2, 3]), (30, [2, 3])]


def test_a_short_big_blind_leaves_the_price_as_it_is():
    assert PlayedHand(400, 400, 12).legal == {"fold": (0, 0), "call": (20, 20), "raise": (40, 400)}


def test_blinds_that_put_everyone_all_in_end_the_hand_at_once():
    hand = PlayedHand(6, 15, cards=["Ac Ad", "Kc Kd"])
    assert (hand.turn, hand.stacks) == (None, [12, 9])


@pytest.mark.parametrize(("structure", "most"), [("no_limit", 400), ("pot_limit", 150)])
def test_a_straddle_doubles_the_price_and_the_least_raise(structure, most):
    hand = PlayedHand(400, 400, 400, 400, 400, straddle=4, structure=structure)
    assert (hand.turn, hand.legal) == (5, {"fold": (0, 0), "call": (40, 40), "raise": (80, most)})


def test_the_straddler_acts_last_and_the_flop_is_bet_in_big_blinds():
    hand = PlayedHand(400, 400, 400, straddle=1).play("2 call, 3 call")
    assert (hand.turn, list(hand.legal)) == (1, ["fold", "check", "raise"])
    assert hand.play("1 check").legal["bet"] == (20, 360)


@pytest.mark.parametrize(
    ("stacks", "rules"),
    [
        ([39, 400, 400], {}),
        ([41, 400, 400], {"ante": 2}),
        ([400, 400], {}),
        ([400, 400, 400], {"structure": "fixed_limit"}),
        ([400, 400, 400], {"structure": "spread_limit", "max_bet": 100}),
    ],
)
def test_there_is_no_straddle_when_short_heads_up_or_in_a_limit_game(stacks, rules):
    hand = PlayedHand(*stacks, straddle=1, **rules)
    assert (hand.turn, hand.state.current_bet) == (1, 20)


def test_a_live_post_counts_as_a_bet_and_keeps_its_option():
    hand = PlayedHand(400, 400, 400, 400, 400, live_posts=[5]).play("4 call")
    assert (hand.turn, hand.legal) == (5, {"fold": (0, 0), "check": (0, 0), "raise": (40, 400)})


def test_a_dead_post_counts_for_nothing_and_goes_whole_into_the_main_pot():
    hand = PlayedHand(5, 400, 400, 400, dead_posts=[4])
    assert hand.legal["call"] == (20, 20)
    assert hand.check_down().pots == [(30, [1, 2, 3, 4]), (45, [2, 3, 4])]


def test_a_straddle_stands_for_the_live_post_but_not_the_dead_one():
    hand = PlayedHand(400, 400, 400, 400, straddle=4, live_posts=[4], dead_posts=[4])
    assert hand.forced[2:] == [(4, "straddle", 40), (4, "dead_post", 10)]
