"""Adding up the facts of a period, by pair of players."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from reports.chip_flow.facts import Facts, is_contest

Pair = tuple[str, str]


class Contest(NamedTuple):
    position: int
    chips: int
    marks: int


class Losses:
    """What one player lost to another."""

    __slots__ = ("_contests", "big_blinds", "chips", "count", "marked", "squares")

    def __init__(self) -> None:
        self.chips = 0
        # The rest is about contests only. Sizes are in big blinds, so that all stakes weigh the same.
        self.count, self.big_blinds, self.squares = 0, 0.0, 0.0
        self.marked: dict[int, int] = {}  # how many had each combination of marks
        self._contests = array("q")  # a fifth of the memory that tuples would take

    def add_contest(self, position: int, chips: int, big_blind: int, marks: int) -> None:
        self.count += 1
        self.big_blinds += (size := chips / big_blind)
        self.squares += size * size
        self._contests.extend((position, chips, marks))
        if marks:
            self.marked[marks] = self.marked.get(marks, 0) + 1

    def contests(self) -> Iterator[Contest]:
        return map(Contest, self._contests[0::3], self._contests[1::3], self._contests[2::3])


class Tally:
    def __init__(self) -> None:
        self.hands = 0
        self.together: Counter[Pair] = Counter()  # the lower id first
        self.losses: defaultdict[Pair, Losses] = defaultdict(Losses)  # the loser first

    def add(self, facts: Facts, since_ms: float = -math.inf, until_ms: float = math.inf) -> None:
        ids, lineups = facts.player_ids, Counter[tuple[int, ...]]()
        for position, ended_at, big_blind, players, flows in facts.hands:
            if since_ms <= ended_at < until_ms:
                lineups[tuple(players)] += 1
                for giver, taker, chips, marks in flows:
                    losses = self.losses[ids[giver], ids[taker]]
                    losses.chips += chips
                    if is_contest(chips, big_blind):
                        losses.add_contest(position, chips, big_blind, marks)
        for lineup, count in lineups.items():
            self.hands += count
            for pair in combinations([ids[index] for index in lineup], 2):
                self.together[pair] += count

    def lost(self, giver: str, taker: str) -> Losses:
        return self.losses.get((giver, taker)) or Losses()
