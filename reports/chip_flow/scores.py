"""How far each pair is from what the two players' games against everyone else would predict.

Evidence is counted in powers of ten: 3 is about as rare as one in a thousand, and independent evidence adds up.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from reports.chip_flow.marks import Mark
from reports.chip_flow.tally import Contest, Losses, Tally

MIN_HANDS = 50
MAX_HANDS_SHOWN = 30
ONE_WAY_FLOW = "one_way_flow"
# The marks of a reason overlap, so only the strongest counts.
MARKS_BY_REASON = {
    "pots_given_up": (Mark.BUILT_AND_FOLDED, Mark.FOLDED_TO_SMALL_BET),
    "folded_best_hand": (Mark.FOLDED_BEST, Mark.FOLDED_STRONG_BEST),
    "paid_with_weak_hand": (Mark.LOST_WITH_WEAK, Mark.CALLED_WITH_WEAK),
}
REASONS = (ONE_WAY_FLOW, *MARKS_BY_REASON)

_WORTH_NAMING = 2
_WORTH_REVERSING = 5  # a pair is listed against its net flow only with this score
# A rate starts from the one above it, as if from this many contests: the usual rate, the room's, then the player's.
_USUAL_RATE, _PRIOR_CONTESTS = 0.02, 100
_PRIOR_MARKS = 20  # likewise for how much more often than others a player makes opponents do something
_PRIOR_BIG_BLINDS = 2000  # and for a player's edge, which starts from none
_MARKS = [int(mark) for mark in Mark]


class Finding(NamedTuple):
    evidence: float
    reason: str
    mark: Mark | None
    seen: float  # hands with the mark, or big blinds for the flow
    expected: float


@dataclass
class Lead:
    giver: str
    taker: str
    amount: int
    hands_together: int
    score: float
    findings: list[Finding]  # the strongest first
    losses: Losses

    def hands(self) -> list[Contest]:
        """The giver's losses that show the findings, and then the others, each by size."""
        marks = sum(finding.mark or 0 for finding in self.findings)
        return nlargest(MAX_HANDS_SHOWN, self.losses.contests(), lambda hand: (bool(hand.marks & marks), hand.chips))


@dataclass
class _Totals:
    """Of some contests, from one side."""

    contests: int = 0
    won: float = 0
    lost: float = 0
    made: list[int] = field(default_factory=lambda: [0] * len(_MARKS))
    caused: list[int] = field(default_factory=lambda: [0] * len(_MARKS))

    def edge_without(self, won: Losses, lost: Losses) -> float:
        gains, losses = self.won - won.big_blinds, self.lost - lost.big_blinds
        return (gains - losses) / (gains + losses + _PRIOR_BIG_BLINDS)


def leads_in(tally: Tally, player_id: str | None = None) -> list[Lead]:
    """Each pair once, the most suspect first. Everyone's hands count towards what is expected."""
    scorer, leads = _Scorer(tally), []
    for (one, other), hands in tally.together.items():
        if hands >= MIN_HANDS and player_id in (None, one, other):
            lead, reverse = scorer.lead(one, other, hands), scorer.lead(other, one, hands)
            if lead.amount < 0:
                lead, reverse = reverse, lead
            leads.append(reverse if reverse.score > max(lead.score, _WORTH_REVERSING) else lead)
    return sorted(leads, key=lambda lead: (-lead.score, -lead.amount, lead.giver, lead.taker))


class _Scorer:
    def __init__(self, tally: Tally) -> None:
        self._tally, self._room = tally, _Totals()
        self._players: defaultdict[str, _Totals] = defaultdict(_Totals)
        for (giver_id, taker_id), losses in tally.losses.items():
            giver, taker = self._players[giver_id], self._players[taker_id]
            giver.contests += losses.count
            taker.contests += losses.count
            self._room.contests += 2 * losses.count
            giver.lost += losses.big_blinds
            taker.won += losses.big_blinds
            for index, count in _mark_counts(losses).items():
                giver.made[index] += count
                taker.caused[index] += count
                self._room.made[index] += count

    def lead(self, giver_id: str, taker_id: str, hands: int) -> Lead:
        lost, won = self._tally.lost(giver_id, taker_id), self._tally.lost(taker_id, giver_id)
        giver, taker = self._players[giver_id], self._players[taker_id]
        strongest = {ONE_WAY_FLOW: _flow(giver, taker, lost, won)}
        for index, count in _mark_counts(lost).items():
            finding = self._habit(giver, taker, index, count, lost.count + won.count)
            if finding.reason not in strongest or finding.evidence > strongest[finding.reason].evidence:
                strongest[finding.reason] = finding
        score = sum(finding.evidence for finding in strongest.values())
        named = sorted((each for each in strongest.values() if each.evidence >= _WORTH_NAMING), reverse=True)
        return Lead(giver_id, taker_id, lost.chips - won.chips, hands, score, named, lost)

    def _habit(self, giver: _Totals, taker: _Totals, index: int, count: int, contests: int) -> Finding:
        """Expects the giver's rate against others, scaled by how often the taker's other opponents do the same."""
        room = self._room
        usual = (room.made[index] - count + _USUAL_RATE * _PRIOR_CONTESTS) / (
            room.contests - contests + _PRIOR_CONTESTS
        )
        others = giver.contests - contests + _PRIOR_CONTESTS
        own = (giver.made[index] - count + usual * _PRIOR_CONTESTS) / others
        pull = (taker.caused[index] - count + _PRIOR_MARKS) / (usual * (taker.contests - contests) + _PRIOR_MARKS)
        rate = min(own * pull, 0.9)
        mark, reason = _MARKS_AND_REASONS[index]
        return Finding(_excess(count, contests, rate), reason, mark, count, rate * contests)


_MARKS_AND_REASONS = [(mark, reason) for mark in Mark for reason, marks in MARKS_BY_REASON.items() if mark in marks]


def _mark_counts(losses: Losses) -> dict[int, int]:
    counts: dict[int, int] = {}
    for marks, count in losses.marked.items():
        for index, mark in enumerate(_MARKS):
            if marks & mark:
                counts[index] = counts.get(index, 0) + count
    return counts


def _flow(giver: _Totals, taker: _Totals, lost: Losses, won: Losses) -> Finding:
    """Measures the net flow, less what skill explains, against the spread of the pair's own pots."""
    net, spread = lost.big_blinds - won.big_blinds, math.sqrt(lost.squares + won.squares)
    edge = taker.edge_without(lost, won) - giver.edge_without(won, lost)
    expected = (lost.big_blinds + won.big_blinds) * max(0, min(edge, 0.5))
    if net <= expected:
        return Finding(0, ONE_WAY_FLOW, None, net, expected)
    chance = math.erfc((net - expected) / spread / math.sqrt(2))
    return Finding(-math.log10(max(chance, 1e-300)), ONE_WAY_FLOW, None, net, expected)


def _excess(count: int, trials: int, rate: float) -> float:
    """The binomial likelihood ratio of the rate that was seen to the one expected, if it is higher."""
    if count <= rate * trials:
        return 0
    misses = trials - count
    for_misses = misses * math.log10(misses / (trials * (1 - rate))) if misses else 0
    return count * math.log10(count / (trials * rate)) + for_misses
