"""Replaying a whole file: a result for each hand, whatever became of the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import orjson

from hands.replay.errors import ReplayError, excerpt
from hands.replay.files import read_hands
from hands.replay.play import Outcome, replay_hand


@dataclass(frozen=True, slots=True)
class Result:
    file: str
    hand: str | None  # None when the whole file is refused
    outcome: Outcome | ReplayError

    def as_json(self) -> str:
        fields: dict[str, object] = {"file": self.file, "hand": self.hand}
        if isinstance(self.outcome, ReplayError):
            fields["error"] = str(self)
        else:
            # A fragment keeps the decimal digits exact, which a float would not.
            fields["finishing_stacks"] = orjson.Fragment(_listed(self.outcome.finishing_stacks))
            fields["matches"] = self.outcome.matches
        return orjson.dumps(fields).decode()

    def __str__(self) -> str:
        place = self.file if self.hand is None else f"{self.file}, hand {self.hand}"
        if isinstance(self.outcome, ReplayError):
            return f"{place}: {self.outcome}"
        text = f"{place}: ends on {_listed(self.outcome.finishing_stacks)}"
        if self.outcome.matches is False:
            return f"{text}, but the file records [{', '.join(map(excerpt, self.outcome.recorded_stacks or []))}]"
        return text


def replay_file(path: Path) -> Iterator[Result]:
    file, is_empty = _printable(str(path)), True
    try:
        for hand in read_hands(path):
            is_empty = False
            outcome: Outcome | ReplayError
            try:
                outcome = replay_hand(hand.parse())
            except ReplayError as error:
                outcome = error
            yield Result(file, _printable(hand.name), outcome)
        if is_empty:
            raise ReplayError("The file holds no hands.")
    except ReplayError as error:
        yield Result(file, None, error)


def _listed(amounts: list[Decimal]) -> str:
    return f"[{', '.join(f'{amount:f}' for amount in amounts)}]"


def _printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)
