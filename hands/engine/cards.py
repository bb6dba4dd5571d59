"""Cards are two-letter strings: a rank and a suit, such as ``As`` or ``Td``."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

# Phone keyboards follow a suit symbol with an invisible variation selector.
_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f")


def parse_card(text: str) -> str:
    """Read a card as people type it: any letter case, ``10`` for ten, or a suit symbol."""
    plain = text.strip().translate(_SUIT_SYMBOLS).replace("10", "T")
    card = plain[:-1].upper() + plain[-1:].lower()
    if card not in DECK:
        raise ValueError(f"{text[:20]!r} is not a card. Write a rank and a suit, such as As, Td or 2c.")
    return card
