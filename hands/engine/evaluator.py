"""Ranks the best five of five to seven cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from hands.engine.cards import DECK, RANKS, SUITS

CATEGORIES = (
    "high_card",
    "one_pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
)
HIGH_CARD, ONE_PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

# The category, then the five ranks in the order that breaks ties. Higher wins.
Strength = tuple[int, ...]

_ACE = 12
_BIT = {card: 1 << (13 * SUITS.index(card[1]) + RANKS.index(card[0])) for card in DECK}
_ONE_SUIT = (1 << 13) - 1
_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_DESCRIPTIONS = (
    "High card, {top}",
    "One pair, {tops}",
    "Two pair, {tops} and {seconds}",
    "Three of a kind, {tops}",
    "Straight, {top} high",
    "Flush, {top} high",
    "Full house, {tops} over {seconds}",
    "Four of a kind, {tops}",
    "Straight flush, {top} high",
)


def _ranks_of_every_mask() -> list[tuple[int, ...]]:
    table: list[tuple[int, ...]] = [()]
    for rank in range(13):
        table += [(rank, *lower) for lower in table]
    return table


_HIGH_TO_LOW = _ranks_of_every_mask()


@dataclass(frozen=True, slots=True)
class Evaluation:
    category: str
    best_five: tuple[str, ...]
    description: str


def strength(cards: Sequence[str]) -> Strength:
    held = 0
    for card in cards:
        held |= _BIT[card]
    clubs, diamonds, hearts, spades = held & _ONE_SUIT, held >> 13 & _ONE_SUIT, held >> 26 & _ONE_SUIT, held >> 39
    # Seven cards cannot hold both a flush and a full house or four of a kind.
    for suited in (clubs, diamonds, hearts, spades):
        if suited.bit_count() >= 5:
            run = _straight(suited)
            return (STRAIGHT_FLUSH, *run) if run else (FLUSH, *_HIGH_TO_LOW[suited][:5])

    ranks = clubs | diamonds | hearts | spades
    both_minor, both_major = clubs & diamonds, hearts & spades
    any_minor, any_major = clubs | diamonds, hearts | spades
    paired = both_minor | both_major | (any_minor & any_major)
    tripled = (both_minor & any_major) | (both_major & any_minor)

    if quads := both_minor & both_major:
        return (QUADS, *_HIGH_TO_LOW[quads] * 4, _HIGH_TO_LOW[ranks ^ quads][0])
    if tripled and paired.bit_count() > 1:
        top = _HIGH_TO_LOW[tripled][0]
        second = _HIGH_TO_LOW[paired ^ 1 << top][0]
        return (FULL_HOUSE, top, top, top, second, second)
    if run := _straight(ranks):
        return (STRAIGHT, *run)
    if tripled:
        return (TRIPS, *_HIGH_TO_LOW[tripled] * 3, *_HIGH_TO_LOW[ranks ^ tripled][:2])
    if paired.bit_count() > 1:
        top, second = _HIGH_TO_LOW[paired][:2]
        return (TWO_PAIR, top, top, second, second, _HIGH_TO_LOW[ranks ^ 1 << top ^ 1 << second][0])
    if paired:
        return (ONE_PAIR, *_HIGH_TO_LOW[paired] * 2, *_HIGH_TO_LOW[ranks ^ paired][:3])
    return (HIGH_CARD, *_HIGH_TO_LOW[ranks][:5])


def _straight(ranks: int) -> tuple[int, ...]:
    with_low_ace = ranks << 1 | ranks >> _ACE
    runs = with_low_ace & with_low_ace >> 1 & with_low_ace >> 2 & with_low_ace >> 3 & with_low_ace >> 4
    if not runs:
        return ()
    top = runs.bit_length() + 2
    return (top, top - 1, top - 2, top - 3, (top - 4) % 13)


def evaluate(cards: Sequence[str]) -> Evaluation:
    """Name the hand and pick its five cards. Of equal cards, the first given is picked."""
    category, *ranks = strength(cards)
    spare = list(cards)
    if category in (FLUSH, STRAIGHT_FLUSH):
        suits = [card[1] for card in cards]
        spare = [card for card in cards if suits.count(card[1]) >= 5]
    best_five = []
    for rank in ranks:
        best_five.append(next(card for card in spare if card[0] == RANKS[rank]))
        spare.remove(best_five[-1])
    if category == STRAIGHT_FLUSH and ranks[0] == _ACE:
        description = "Royal flush"
    else:
        names = {"top": _NAMES[ranks[0]], "tops": _plural(ranks[0]), "seconds": _plural(ranks[3])}
        description = _DESCRIPTIONS[category].format_map(names)
    return Evaluation(CATEGORIES[category], tuple(best_five), description)


def _plural(rank: int) -> str:
    return "sixes" if _NAMES[rank] == "six" else f"{_NAMES[rank]}s"
