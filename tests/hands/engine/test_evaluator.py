from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
from phevaluator import evaluate_cards

from hands.engine.cards import DECK
from hands.engine.evaluator import CATEGORIES, evaluate, strength


def test_every_five_card_hand_falls_into_the_known_counts():
    strengths = Counter(map(strength, combinations(DECK, 5)))
    categories = Counter()
    for (category, *_), count in strengths.items():
        categories[CATEGORIES[category]] += count
    assert len(strengths) == 7462
    assert categories == {
        "high_card": 1_302_540,
        "one_pair": 1_098_240,
        "two_pair": 123_552,
        "three_of_a_kind": 54_912,
        "straight": 10_200,
        "flush": 5_108,
        "full_house": 3_744,
        "four_of_a_kind": 624,
        "straight_flush": 40,
    }


def random_sevens(count):
    rng = Random(7)
    # The narrow decks bring up the rare hands: five ranks, two suits, and the cards of the wheel.
    decks = [DECK, DECK, DECK[:20], DECK[::2], DECK[:20] + DECK[-4:]]
    return [rng.sample(rng.choice(decks), 7) for _ in range(count)]


def test_seven_card_hands_are_ordered_as_phevaluator_orders_them():
    ranked = sorted({(strength(cards), -evaluate_cards(*cards)) for cards in random_sevens(40_000)})
    assert all(lower[0] < higher[0] and lower[1] < higher[1] for lower, higher in pairwise(ranked))


def test_the_best_five_are_five_of_the_seven_and_worth_as_much():
    for cards in random_sevens(5_000):
        best_five = evaluate(cards).best_five
        assert len(set(best_five) & set(cards)) == 5
        assert evaluate_cards(*best_five) == evaluate_cards(*cards)


@pytest.mark.parametrize(
    ("cards", "best_five", "description"),
    [
        ("2c Kd 9h 4s Jc 7d 3h", "Kd Jc 9h 7d 4s", "High card, king"),
        ("Qc Kd Ah 2s 3c 7d 8h", "Ah Kd Qc 8h 7d", "High card, ace"),
        ("6c 6d 9h 4s Jc Ad 3h", "6c 6d Ad Jc 9h", "One pair, sixes"),
        ("5c 5d 9h 9s Kc Kd 2h", "Kc Kd 9h 9s 5c", "Two pair, kings and nines"),
        ("8c 8d 8h 4s Jc Ad 3h", "8c 8d 8h Ad Jc", "Three of a kind, eights"),
        ("Ac 2d 3h 4s 5c Kd Kh", "5c 4s 3h 2d Ac", "Straight, five high"),
        ("Ac 2d 3h 4s 5c 6d Kh", "6d 5c 4s 3h 2d", "Straight, six high"),
        ("Qc Qh 9h 2h 5h 7h 3h", "Qh 9h 7h 5h 3h", "Flush, queen high"),
        ("2c 2d 2h Js Jc Jd Ah", "Js Jc Jd 2c 2d", "Full house, jacks over twos"),
        ("3c 3d 3h 3s 9c 9d Th", "3c 3d 3h 3s Th", "Four of a kind, threes"),
        ("9c Td 9s 8s 7s 6s 5s", "9s 8s 7s 6s 5s", "Straight flush, nine high"),
        ("Ah Kh Qh Jh Th 9h Ac", "Ah Kh Qh Jh Th", "Royal flush"),
    ],
)
def test_a_hand_is_named_with_its_five_cards(cards, best_five, description):
    best = evaluate(cards.split())
    assert (" ".join(best.best_five), best.description) == (best_five, description)


def test_the_fifth_card_breaks_a_tie_but_the_sixth_and_the_suits_do_not():
    board = ["As", "Ad", "Kc", "Qh", "5s"]
    assert strength([*board, "8c", "2d"]) > strength([*board, "7c", "6d"]) == strength([*board, "7h", "2s"])
