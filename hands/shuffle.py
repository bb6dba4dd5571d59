"""The verifiable shuffle. ``docs/fairness.md`` gives these bytes, and stored hands depend on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from secrets import token_hex

from hands.engine.cards import DECK
from hands.engine.state import clockwise

_POSITION_BYTES = [bytes([position]) for position in range(52)]


@dataclass(frozen=True, slots=True)
class CommittedDeck:
    """The private order of a deck, with each position's salt and hash."""

    cards: list[str]
    salts: list[bytes]
    hashes: list[bytes]

    @property
    def commitment(self) -> str:
        return commitment_of(self.hashes)


@dataclass(frozen=True, slots=True)
class DealPositions:
    """Where in the committed deck each dealt card lies."""

    hole_cards: dict[int, tuple[int, int]]
    board: list[int]


def new_secret() -> str:
    return token_hex(32)


def private_order(secret: str) -> list[str]:
    return [DECK[index] for index in _permutation(b"floorman/1/order" + bytes.fromhex(secret))]


def commit_deck(secret: str) -> CommittedDeck:
    cards = private_order(secret)
    salt_key = b"floorman/1/salt" + bytes.fromhex(secret)
    salts = [sha256(salt_key + position).digest() for position in _POSITION_BYTES]
    return CommittedDeck(cards, salts, list(map(card_hash, range(52), cards, salts)))


def card_hash(position: int, card: str, salt: bytes) -> bytes:
    return sha256(salt + _POSITION_BYTES[position] + card.encode()).digest()


def commitment_of(card_hashes: Sequence[bytes]) -> str:
    return sha256(b"".join(card_hashes)).hexdigest()


def public_permutation(commitment: str, seeds: Mapping[int, str]) -> list[int]:
    """The deck's positions in the order that they are dealt."""
    return _permutation(b"floorman/1/deal" + _public_input(commitment, seeds))


def draw_button(commitment: str, seeds: Mapping[int, str], seats: Sequence[int]) -> int:
    """A game's first button. It decides who gets which cards, so the server may not pick it."""
    stream = _byte_stream(b"floorman/1/button" + _public_input(commitment, seeds))
    return sorted(seats)[_below(len(seats), stream)]


def deal_positions(permutation: Sequence[int], seats: Sequence[int], button: int) -> DealPositions:
    """One card at a time from the left of the button, with a burn before each street."""
    order = clockwise(seats, after=button)
    dealt = len(order)
    return DealPositions(
        hole_cards={seat: (permutation[index], permutation[dealt + index]) for index, seat in enumerate(order)},
        board=[permutation[2 * dealt + offset] for offset in (1, 2, 3, 5, 7)],
    )


def _public_input(commitment: str, seeds: Mapping[int, str]) -> bytes:
    parts = [bytes.fromhex(commitment)]
    for seat in sorted(seeds):
        seed = seeds[seat].encode()
        parts += [bytes([seat]), len(seed).to_bytes(2, "big"), seed]
    return b"".join(parts)


def _permutation(material: bytes) -> list[int]:
    stream, items = _byte_stream(material), list(range(52))
    for last in range(51, 0, -1):
        chosen = _below(last + 1, stream)
        items[last], items[chosen] = items[chosen], items[last]
    return items


def _byte_stream(material: bytes) -> Iterator[int]:
    key = sha256(material).digest()
    for block in count():
        yield from sha256(key + block.to_bytes(4, "big")).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes from the last, incomplete run of `bound` values would favour the low results.
    limit = 256 - 256 % bound
    while (byte := next(stream)) >= limit:
        pass
    return byte % bound
