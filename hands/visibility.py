"""Who sees a card. Snapshots, events, hand records, exports, admin pages and bots all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Reader:
    player_id: str | None = None
    reveal: bool = False  # an auditor whose look has been logged


PUBLIC = Reader()


def visible_hole_cards(
    cards: Sequence[str], *, reader: Reader, owner_id: str, shown: bool, sealed: bool
) -> list[str] | None:
    if shown or reader.player_id == owner_id or (reader.reveal and sealed):
        return list(cards)
    return None
