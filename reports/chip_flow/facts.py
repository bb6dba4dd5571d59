"""The few facts that the report needs about each hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from common import clock
from hands.engine.game import Cards
from hands.records import Record
from reports.chip_flow.flows import flows_in
from reports.chip_flow.marks import marks_of

# Plain tuples, because they are stored as JSON arrays, and a report loads a great many.
Flow = tuple[int, int, int, int]  # the giver, the taker, the chips and the marks
HandFacts = tuple[int, int, int, list[int], list[Flow]]  # its position, its end in ms, the big blind, players, flows


class EndedHand(NamedTuple):
    position: int  # in the hands' feed
    record: Record
    hole_cards: Mapping[int, Cards]


class Facts(NamedTuple):
    """Of a run of hands. Ids are long, so each hand gives its players as indexes into ``player_ids``."""

    player_ids: list[str]
    hands: list[HandFacts]


def facts_of(hands: Sequence[EndedHand]) -> Facts:
    player_ids = sorted({player["player_id"] for hand in hands for player in hand.record["players"]})
    indexes = {player_id: index for index, player_id in enumerate(player_ids)}
    return Facts(player_ids, [_hand_facts(hand, indexes) for hand in hands])


def is_contest(chips: int, big_blind: int) -> bool:
    """Whether more than a blind moved. Lost blinds say nothing about a player, and there are many."""
    return chips > big_blind


def _hand_facts(hand: EndedHand, indexes: Mapping[str, int]) -> HandFacts:
    position, record, hole_cards = hand
    players = {player["seat"]: indexes[player["player_id"]] for player in record["players"]}
    lost = {player["seat"]: player["starting_stack"] - player["final_stack"] for player in record["players"]}
    big_blind, seen, flows = record["settings"]["big_blind"], set(), []
    for (giver, taker), chips in sorted(flows_in(record).items(), key=lambda flow: (-flow[1], flow[0])):
        # A loss is marked once, against whoever got the most of it.
        is_judged = giver not in seen and lost[giver] > 0 and is_contest(chips, big_blind)
        marks = int(marks_of(record, hole_cards, giver, lost[giver])) if is_judged else 0
        flows.append((players[giver], players[taker], chips, marks))
        seen.add(giver)
    ended_at = round(clock.parse(record["ended_at"]).timestamp() * 1000)
    return position, ended_at, big_blind, sorted(players.values()), flows
