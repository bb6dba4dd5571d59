"""What every format offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any

Answer = dict[str, Any]


class Inexpressible(Exception):
    """The format has no true way to tell this hand."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Format(ABC):
    media_type: str
    extension: str  # without the dot
    many_extension: str

    @abstractmethod
    def write_one(self, answer: Answer, reader_id: str | None) -> str:
        """One hand as a whole file, or ``Inexpressible``. A reader who was dealt in is the hand's hero."""

    def write_many(
        self, answers: Iterable[Answer], reader_id: str | None, on_skip: Callable[[Answer, str], None] | None = None
    ) -> Iterator[str]:
        """A file's text, a hand at a time, leaving out the hands that the format cannot express."""
        written = 0
        for answer in answers:
            try:
                text = self.write_one(answer, reader_id)
            except Inexpressible as error:
                if on_skip:
                    on_skip(answer, error.reason)
                if note := self.omission_note(answer, error.reason):
                    yield note
            else:
                written += 1
                yield self.entry(text, written)

    def entry(self, text: str, ordinal: int) -> str:
        """A hand's text as it stands among others."""
        return text

    def omission_note(self, answer: Answer, reason: str) -> str:
        """Empty in a format without comments, where a note would break the programs that read it."""
        return ""
