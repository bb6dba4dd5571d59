"""The house bot, heads-up with 100 big blinds, against a player who always calls and one who plays at random.

python -m benchmarks.bots [--hands 20000] [--seed 1] [--structure no_limit]
"""

import math
import os
import time
from argparse import ArgumentParser
from collections.abc import Callable
from datetime import UTC, datetime
from random import Random
from statistics import fmean, stdev
from typing import Any

import django

from benchmarks import measures
from common.progress import with_progress
from hands.engine.cards import DECK
from hands.engine.play import act, start_hand
from hands.engine.positions import position_labels
from hands.engine.state import STRUCTURES, Lineup, Rules
from hands.visibility import Reader
from tables.bots.strategy import Decision, decide
from tables.state import LiveHand, Turn

Strategy = Callable[[dict[str, Any], Random], Decision]
BIG_BLIND, STACK, BOT = 10, 1000, 1


def always_calls(view: dict[str, Any], rng: Random) -> Decision:
    return view["hand"]["turn"]["legal_actions"][1]["type"], None


def plays_at_random(view: dict[str, Any], rng: Random) -> Decision:
    action = rng.choice(view["hand"]["turn"]["legal_actions"])
    return action["type"], rng.randint(action["min"], action["max"]) if "min" in action else None


def play_hand(settings: dict[str, Any], button: int, rival: Strategy, rng: Random, thinking: list[float]) -> float:
    """The bot's result, in big blinds. Both players get the view that a real table would give them."""
    from tables.snapshot import hand_view

    lineup, cards, now = (
        Lineup({1: STACK, 2: STACK}, button, button, 3 - button),
        rng.sample(DECK, 9),
        datetime.now(UTC),
    )
    engine, _ = start_hand(Rules.from_settings(settings), lineup, {1: cards[:2], 2: cards[2:4]}, cards[4:])
    players = [
        {"seat": seat, "player_id": str(seat), "position": label} for seat, label in position_labels(lineup).items()
    ]
    hand = LiveHand("", 1, "", settings, engine, players, button, 3 - button, False, None, [])
    while seat := engine.seat_to_act:
        hand.turn = Turn(0, seat, now, now)
        view, started = {"my_seat": seat, "hand": hand_view(hand, Reader(str(seat)))}, time.perf_counter()
        decision = (decide if seat == BOT else rival)(view, rng)
        if seat == BOT:
            thinking.append(time.perf_counter() - started)
        act(engine, seat, *decision)
    return next(player.stack - STACK for player in engine.players if player.seat == BOT) / BIG_BLIND


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--structure", choices=STRUCTURES, default="no_limit")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    measures.describe_machine()
    settings = {"structure": options.structure, "small_blind": 5, "big_blind": BIG_BLIND, "max_bet": 50}
    thinking: list[float] = []
    for rival in (always_calls, plays_at_random):
        rng, hands = Random(options.seed), with_progress(range(options.hands), rival.__name__, options.hands)
        results = [play_hand(settings, 1 + number % 2, rival, rng, thinking) for number in hands]
        margin = 1.96 * stdev(results) / math.sqrt(len(results))
        print(f"against {rival.__name__}: {100 * fmean(results):+.0f} ± {100 * margin:.0f} bb/100 (95%)")
    print(f"a decision: {measures.spread_in_ms(thinking)}")


if __name__ == "__main__":
    main()
