import pytest

from hands.engine.facts import BoardDealt, CardsShown, PotAwarded
from tests.support.played_hand import PlayedHand

ACES, KINGS, QUEENS, TENS = "Ac Ad", "Kc Kd", "Qc Qd", "Tc Td"
BROADWAY = "As Kh Qs Jh Ts"
TO_THE_RIVER = "1 call, 2 call, 3 check" + ", 2 check, 3 check, 1 check" * 2


def rakes(hand):
    return [pot.rake for pot in hand.facts_of(PotAwarded)]


def test_the_last_live_player_wins_unseen_and_the_board_stops():
    hand = PlayedHand(400, 400).play("1 call, 2 check, 2 bet 50, 1 fold")
    assert (hand.shown, len(hand.state.board), hand.stacks) == ([], 3, [380, 420])


def test_the_last_river_aggressor_shows_first():
    assert PlayedHand(400, 400, 400).play(f"{TO_THE_RIVER}, 2 bet 20, 3 call, 1 raise 60").check_down().shown == [
        1,
        2,
        3,
    ]


def test_a_bet_on_an_earlier_street_does_not_decide_who_shows_first():
    assert PlayedHand(400, 400, 400).play("1 raise 60").check_down().shown == [2, 3, 1]


def test_muck_losers_hides_only_a_hand_beaten_by_one_already_shown():
    hand = PlayedHand(400, 400, 400, 400, cards=[ACES, QUEENS, TENS, "Qh Qs"], muck_losers=True).check_down()
    assert hand.shown == [2, 4, 1]


def test_nobody_mucks_when_someone_is_all_in():
    assert PlayedHand(20, 400, 400, cards=[TENS, ACES, KINGS], muck_losers=True).check_down().shown == [2, 3, 1]


def test_hands_are_shown_before_the_board_is_run_out():
    hand = PlayedHand(400, 400).play("1 all_in, 2 call")
    assert [type(fact) for fact in hand.facts_of(CardsShown | BoardDealt)] == [CardsShown] * 2 + [BoardDealt] * 3


def test_each_live_all_in_cuts_a_pot():
    hand = PlayedHand(50, 120, 300, 400, cards=[ACES, KINGS, QUEENS, TENS]).play("4 all_in").check_down()
    assert hand.pots == [(200, [1, 2, 3, 4]), (210, [2, 3, 4]), (360, [3, 4])]
    assert hand.stacks == [200, 210, 360, 100]


def test_folded_chips_cut_no_pot():
    hand = PlayedHand(400, 400, 400, 400).play("4 raise 45, 1 raise 111, 2 call, 3 fold, 4 fold").check_down()
    assert hand.pots == [(287, [1, 2])]


def test_a_side_pot_goes_to_its_last_contender_whatever_they_hold():
    hand = PlayedHand(30, 400, 400, cards=[ACES, KINGS, TENS]).play("1 all_in, 2 raise 90, 3 call, 2 fold")
    assert hand.stacks == [90, 310, 430]


def test_odd_chips_go_one_each_clockwise_from_the_button():
    hand = PlayedHand(400, 400, 400, 400, small_blind=5, board=BROADWAY, button=3)
    assert hand.play("2 call, 3 call, 4 fold").check_down().stacks == [402, 402, 401, 395]


def test_each_pot_is_split_on_its_own():
    hand = PlayedHand(21, 24, 400, 400, 400, cards=[TENS, KINGS, ACES, "Ah As", QUEENS])
    hand.play("4 raise 60, 5 call, 1 call, 2 call, 3 call, 3 check, 4 check, 5 check").check_down()
    assert [amount for amount, _ in hand.pots] == [105, 12, 108]
    assert hand.stacks == [0, 0, 453, 452, 340]


@pytest.mark.parametrize(("steps", "rake"), [("1 raise 99, 2 fold", 0), ("1 raise 99, 2 call, 2 bet 200, 1 fold", 9)])
def test_rake_needs_a_flop_is_rounded_down_and_spares_a_returned_bet(steps, rake):
    hand = PlayedHand(400, 400, rake_bps=500).play(steps)
    assert (rakes(hand), sum(hand.stacks)) == ([rake], 800 - rake)


@pytest.mark.parametrize(("cap", "expected"), [(None, [20, 21, 36]), (30, [20, 10, 0]), (0, [0, 0, 0])])
def test_pots_pay_rake_in_turn_up_to_one_cap(cap, expected):
    assert rakes(PlayedHand(50, 120, 300, 400, rake_bps=1000, rake_cap=cap).play("4 all_in").check_down()) == expected
