import pytest

from hands.engine.errors import IllegalAction
from hands.engine.facts import Acted
from tests.support.played_hand import PlayedHand

LIMPS = "1 call, 2 call, 3 check"


def test_check_and_bet_need_no_bet_to_face_and_call_and_raise_need_one():
    hand = PlayedHand(400, 400, 400).play(LIMPS)
    assert list(hand.legal) == ["fold", "check", "bet"]
    assert list(hand.play("2 bet 20").legal) == ["fold", "call", "raise"]


def test_an_unraised_big_blind_may_check_or_raise():
    assert list(PlayedHand(400, 400, 400).play("1 call, 2 call").legal) == ["fold", "check", "raise"]


def test_a_street_goes_on_until_everyone_has_acted_and_matched():
    hand = PlayedHand(400, 400, 400).play(f"{LIMPS}, 2 check, 3 check, 1 bet 30, 2 call")
    assert (hand.state.street, hand.turn) == ("flop", 3)
    assert hand.play("3 call").state.street == "turn"


def test_the_only_player_with_chips_owes_the_largest_real_wager():
    assert PlayedHand(400, 14).legal == {"fold": (0, 0), "call": (4, 4)}


def test_the_only_player_with_chips_gets_no_turn_once_that_is_matched():
    assert PlayedHand(17, 400, 400).play("1 call, 2 fold").turn is None


def test_no_raise_is_offered_that_nobody_could_answer():
    assert list(PlayedHand(90, 900, 90).play("1 raise 90").legal) == ["fold", "call"]
    assert list(PlayedHand(90, 900, 91).play("1 raise 90").legal) == ["fold", "call", "raise"]


def test_a_short_stack_may_raise_only_by_going_all_in():
    hand = PlayedHand(33, 400, 400)
    assert hand.legal["raise"] == (33, 33)
    with pytest.raises(IllegalAction, match="cannot raise to 32, and may only fold, call 20 or raise to 33"):
        hand.play("1 raise 32")


@pytest.mark.parametrize(
    ("stacks", "steps", "expected"),
    [
        ([300, 400, 400], "1 all_in", ("raise", 300)),
        ([20, 400, 400], "1 all_in", ("call", 20)),
        ([400, 400, 400], f"{LIMPS}, 2 all_in", ("bet", 380)),
    ],
)
def test_all_in_is_whichever_action_commits_the_stack(stacks, steps, expected):
    last = PlayedHand(*stacks).play(steps).facts_of(Acted)[-1]
    assert (last.type, last.to) == expected


def test_all_in_is_refused_above_the_limit():
    with pytest.raises(IllegalAction, match="cannot go all-in"):
        PlayedHand(400, 400, 400, structure="pot_limit").play("1 all_in")


def test_the_unmatched_part_of_a_wager_goes_back():
    assert PlayedHand(400, 400, 130).play("1 raise 300, 2 fold, 3 call").forced[-1] == (1, "returned", 170)


def test_an_unmatched_blind_goes_back_but_no_ante_does():
    hand = PlayedHand(2, 400, ante=5)
    assert hand.forced[-1] == (2, "returned", 20)
    assert hand.pots == [(4, [1, 2]), (3, [2])]


class TestNoLimit:
    def test_the_least_raise_adds_the_last_full_increment(self):
        hand = PlayedHand(900, 900, 900).play("1 raise 70")
        assert hand.legal["raise"] == (120, 900)
        assert hand.play("2 raise 200").legal["raise"] == (330, 900)

    def test_each_street_starts_again_from_the_big_blind(self):
        assert PlayedHand(900, 900).play("1 raise 200, 2 call").legal["bet"] == (20, 700)

    def test_a_short_all_in_leaves_the_increment_and_reopens_nothing(self):
        hand = PlayedHand(900, 119, 900).play("1 raise 70, 2 raise 119")
        assert hand.legal["raise"] == (169, 900)
        assert list(hand.play("3 call").legal) == ["fold", "call"]

    def test_short_all_ins_add_up_to_reopen_the_betting(self):
        hand = PlayedHand(95, 120, 900, 900).play("4 raise 70, 1 raise 95, 2 raise 120, 3 call")
        assert hand.legal["raise"] == (170, 900)

    def test_a_check_is_an_action_so_a_short_opening_bet_cannot_be_check_raised(self):
        hand = PlayedHand(900, 900, 27).play(f"{LIMPS}, 2 check, 3 bet 7")
        assert hand.legal["raise"] == (27, 880)
        assert list(hand.play("1 call").legal) == ["fold", "call"]

    def test_a_post_is_not_an_action(self):
        assert PlayedHand(25, 900, 900).play("1 raise 25, 2 call").legal["raise"] == (45, 900)


class TestPotLimit:
    def test_the_most_is_the_bet_plus_the_pot_after_calling(self):
        hand = PlayedHand(900, 900, 900, structure="pot_limit")
        assert hand.legal["raise"] == (40, 70)
        assert hand.play("1 raise 70").legal["raise"] == (120, 230)

    def test_antes_are_part_of_the_pot(self):
        assert PlayedHand(900, 900, 900, structure="pot_limit", ante=3).legal["raise"] == (40, 79)

    def test_short_and_dead_blinds_count_in_full_before_the_flop(self):
        assert PlayedHand(900, 4, 9, 900, structure="pot_limit").legal["raise"] == (40, 70)
        assert PlayedHand(900, 900, 900, structure="pot_limit", blind_seats=(None, 2)).legal["raise"] == (40, 70)

    def test_only_real_chips_count_after_the_flop(self):
        assert PlayedHand(900, 900, 9, structure="pot_limit").play("1 call, 2 call").legal["bet"] == (20, 49)


class TestSpreadLimit:
    def test_a_raise_lies_between_the_last_increment_and_the_spread(self):
        hand = PlayedHand(900, 900, 900, structure="spread_limit", max_bet=60)
        assert hand.legal["raise"] == (40, 80)
        assert hand.play("1 raise 65").legal["raise"] == (110, 125)

    def test_a_short_all_in_does_not_count_towards_the_cap(self):
        hand = PlayedHand(25, 900, 900, structure="spread_limit", max_bet=60, bet_cap=2).play("1 raise 25")
        assert list(hand.play("2 raise 45").legal) == ["fold", "call"]


class TestFixedLimit:
    def test_the_big_bet_comes_on_the_turn(self):
        hand = PlayedHand(900, 900, structure="fixed_limit", big_bet=50).play("1 call, 2 check")
        sizes = []
        for _ in range(3):
            sizes.append(hand.legal["bet"])
            hand.play("2 check, 1 check")
        assert sizes == [(20, 20), (50, 50), (50, 50)]

    def test_an_all_in_of_half_a_bet_counts_and_reopens(self):
        hand = PlayedHand(900, 50, 900, structure="fixed_limit").play("1 raise 40, 2 raise 50")
        assert hand.legal["raise"] == (70, 70)
        assert hand.play("3 call").legal["raise"] == (70, 70)

    def test_a_smaller_one_may_be_completed_only_by_a_player_who_may_raise(self):
        hand = PlayedHand(900, 49, 900, structure="fixed_limit").play("1 raise 40, 2 raise 49")
        assert hand.legal["raise"] == (60, 60)
        assert list(hand.play("3 call").legal) == ["fold", "call"]

    def test_the_cap_counts_the_big_blind_and_holds_heads_up(self):
        hand = PlayedHand(900, 900, structure="fixed_limit", bet_cap=3).play("1 raise 40, 2 raise 60")
        assert list(hand.legal) == ["fold", "call"]
        assert list(hand.play("1 call, 2 bet 20, 1 raise 40").legal) == ["fold", "call", "raise"]


@pytest.mark.parametrize("rules", [{"structure": "fixed_limit", "bet_cap": None}, {"bet_cap": 2}])
def test_no_cap_binds_when_it_is_null_or_the_game_is_no_limit(rules):
    assert "raise" in PlayedHand(900, 900, **rules).play("1 raise 40, 2 raise 60, 1 raise 80, 2 raise 100").legal
