"""Following each stack at a table from hand to hand, by the ledger."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hands.verification import Verdict
from players.models import LedgerEntry, table_account

_HANDS_AT_ONCE = 1000


class ChipTrail:
    def __init__(self, table_id: str, hand_count: int) -> None:
        self.stacks: Counter[str] = Counter()
        self._rake: Counter[int] = Counter()
        self._account = table_account(table_id)
        self._entries = _entries_in_order(table_id, hand_count)
        self._upcoming = next(self._entries, None)

    def follow_ledger(self, *, through_hand: float) -> None:
        """Apply the entries that were made up to the deal after this hand."""
        while self._upcoming and self._upcoming[0] <= through_hand:
            after_hand, kind, player_id, to_account, amount = self._upcoming
            if kind == LedgerEntry.Kind.RAKE:
                self._rake[after_hand] += amount
            else:
                self._set(player_id, self.stacks[player_id] + (amount if to_account == self._account else -amount))
            self._upcoming = next(self._entries, None)

    def check_start(self, verdict: Verdict, number: int, players: list[dict[str, Any]]) -> None:
        self.follow_ledger(through_hand=number - 1)
        for index, player in enumerate(players):
            path, held = f"record.players[{index}].starting_stack", self.stacks[player["player_id"]]
            verdict.compare(path, player["starting_stack"], held, "earlier hands and the ledger give")
            self._set(player["player_id"], player["starting_stack"])  # so that one fault is reported once

    def check_end(self, verdict: Verdict, number: int, record: dict[str, Any]) -> None:
        for player in record["players"]:
            self._set(player["player_id"], player["final_stack"])
        self.follow_ledger(through_hand=number)
        rake = sum(pot["rake"] for pot in record["pots"])
        verdict.compare("record.pots' rake", rake, self._rake.pop(number, 0), "the ledger has")

    def _set(self, player_id: str, stack: int) -> None:
        self.stacks[player_id] = stack
        if not stack:
            del self.stacks[player_id]


def _entries_in_order(table_id: str, hand_count: int) -> Iterator[tuple[Any, ...]]:
    entries = LedgerEntry.objects.filter(table_id=table_id).order_by("after_hand")
    for first in range(0, hand_count + 1, _HANDS_AT_ONCE):
        some = entries.filter(after_hand__gte=first, after_hand__lt=first + _HANDS_AT_ONCE)
        yield from some.values_list("after_hand", "kind", "player_id", "to_account_id", "amount")
