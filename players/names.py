"""What makes a username, and when two are the same."""

import unicodedata

from common.errors import Invalid
from common.text import is_one_line

MAX_LENGTH = 40
BOT_SUFFIX = "(bot)"

# Letters and marks that draw nothing, beside the format characters (Cf).
_BLANKS = {"\u034f", "\u115f", "\u1160", "\u2800", *map(chr, range(0xFE00, 0xFE10))}


def tidy(username: str) -> str:
    return " ".join(unicodedata.normalize("NFC", username).split())


def username_key(username: str) -> str:
    """Equal for names that differ only in letter case, Unicode form, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf" and char not in _BLANKS)
    return " ".join(visible.split())


def checked_username(username: str) -> str:
    name, key = tidy(username), username_key(username)
    if not key or len(name) > MAX_LENGTH or not is_one_line(name):
        raise Invalid.field("username", f"Give 1 to {MAX_LENGTH} visible characters.")
    if key.endswith(BOT_SUFFIX):
        raise Invalid.field("username", f"Only the house's bots have names that end in {BOT_SUFFIX}.")
    return name
