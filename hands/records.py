"""The sealed record: a hand's public story, in a form that never changes once released."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

import orjson

from hands.engine.evaluator import evaluate
from hands.engine.facts import CardsShown, Fact, PotAwarded
from hands.engine.state import Lineup

VERSION = 1
SOURCES = ("player", "forced", "timeout", "left")

Record = dict[str, Any]


def canonical(record: Record) -> bytes:
    """RFC 8785. Sorted, compact JSON is that form here: keys are ASCII and numbers are safe integers."""
    return orjson.dumps(record, option=orjson.OPT_SORT_KEYS)


def digest_of(canonical_record: bytes) -> str:
    return sha256(canonical_record).hexdigest()


def showdown_entries(facts: Iterable[Fact], board: Sequence[str]) -> list[Record]:
    entries = []
    for fact in facts:
        if isinstance(fact, CardsShown):
            best = evaluate([*fact.hole_cards, *board])
            entries.append(
                {
                    "seat": fact.seat,
                    "hole_cards": list(fact.hole_cards),
                    "category": best.category,
                    "best_five": list(best.best_five),
                    "description": best.description,
                }
            )
    return entries


def pot_entries(facts: Iterable[Fact]) -> list[Record]:
    return [
        {
            "amount": fact.amount,
            "rake": fact.rake,
            "seats": sorted(fact.seats),
            "winners": [{"seat": share.seat, "amount": share.amount} for share in fact.winners],
        }
        for fact in facts
        if isinstance(fact, PotAwarded)
    ]


def lineup_of(record: Record) -> Lineup:
    """The line-up that the engine needs to play a recorded hand again."""

    def posted(kind: str) -> list[int]:
        return [action["seat"] for action in record["actions"] if action["type"] == kind]

    return Lineup(
        stacks={player["seat"]: player["starting_stack"] for player in record["players"]},
        button=record["button"],
        small_blind=record["small_blind_seat"],
        big_blind=record["big_blind_seat"],
        straddle=next(iter(posted("straddle")), None),
        live_posts=posted("live_post"),
        dead_posts=posted("dead_post"),
    )
