"""Who acts when, the streets, and the names of the positions."""

import pytest

from hands.engine.cards import DECK, parse_card
from hands.engine.errors import IllegalAction
from hands.engine.facts import BoardDealt
from hands.engine.positions import position_labels
from hands.engine.state import Lineup
from tests.support.played_hand import PlayedHand


def test_the_deck_has_52_different_cards():
    assert len(set(DECK)) == len(DECK) == 52


@pytest.mark.parametrize("text", ["Td", "td", "TD", "10d", "10♦", "T♢", " 10♦\ufe0f "])
def test_a_card_is_read_as_people_type_it(text):
    assert parse_card(text) == "Td"


@pytest.mark.parametrize("text", ["", "T", "1d", "Tx", "AsKs", "dT"])
def test_other_text_is_not_a_card(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_card(text)


def test_the_player_left_of_the_big_blind_opens_before_the_flop():
    assert PlayedHand(400, 400, 400, 400, 400, seats=[2, 5, 9, 14, 22], button=9).turn == 2


def test_the_first_live_player_left_of_the_button_opens_later_streets():
    assert PlayedHand(400, 400, 400, 400).play("4 call, 1 call, 2 fold, 3 check").turn == 3


def test_heads_up_the_button_is_the_small_blind_and_acts_first_only_before_the_flop():
    hand = PlayedHand(400, 400, button=2)
    assert hand.forced == [(2, "small_blind", 10), (1, "big_blind", 20)]
    assert hand.turn == 2
    assert hand.play("2 call, 1 check").turn == 1


def test_an_empty_seat_can_hold_the_button():
    hand = PlayedHand(400, 400, 400, seats=[1, 4, 6], button=3)
    assert hand.play("1 call, 4 call, 6 check").turn == 4


def test_the_board_comes_as_three_cards_then_one_and_one():
    hand = PlayedHand(400, 400, board="2s 4d 7c 9h Jd").check_down()
    dealt = [(fact.street, " ".join(fact.board)) for fact in hand.facts_of(BoardDealt)]
    assert dealt == [("flop", "2s 4d 7c"), ("turn", "2s 4d 7c 9h"), ("river", "2s 4d 7c 9h Jd")]


def test_a_table_of_22_plays_to_a_showdown():
    assert len(PlayedHand(*[400] * 22).check_down().shown) == 22


def test_nobody_acts_out_of_turn_or_after_the_end():
    hand = PlayedHand(400, 400)
    with pytest.raises(IllegalAction, match="seat 1's turn"):
        hand.play("2 fold")
    with pytest.raises(IllegalAction, match="over"):
        hand.play("1 fold, 2 check")


@pytest.mark.parametrize(
    ("seats", "button", "small_blind", "big_blind", "labels"),
    [
        ([1, 2], 1, 1, 2, "BTN BB"),
        ([1, 2, 3], 1, 2, 3, "BTN SB BB"),
        ([1, 2, 3, 4], 1, 2, 3, "BTN SB BB UTG"),
        ([1, 2, 3, 4, 5], 1, 2, 3, "BTN SB BB UTG CO"),
        ([1, 2, 3, 4, 5, 6], 4, 5, 6, "UTG HJ CO BTN SB BB"),
        (range(1, 10), 1, 2, 3, "BTN SB BB UTG UTG+1 UTG+2 UTG+3 HJ CO"),
        ([1, 2, 4, 5], 2, None, 4, "CO BTN BB UTG"),
        ([1, 2, 4, 5], 3, 4, 5, "UTG CO SB BB"),
    ],
)
def test_positions(seats, button, small_blind, big_blind, labels):
    lineup = Lineup(dict.fromkeys(seats, 100), button, small_blind, big_blind)
    assert position_labels(lineup) == dict(zip(seats, labels.split(), strict=True))
