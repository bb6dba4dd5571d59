"""Opening the text files that people bring, whichever program saved them."""

import io
import json
from pathlib import Path


def open_text(path: Path, *, errors: str) -> io.TextIOWrapper:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and with any line ending."""
    file = path.open("rb")
    # JSON's detection suits every text that starts with an ASCII character.
    return io.TextIOWrapper(file, encoding=json.detect_encoding(file.peek(4)[:4]), errors=errors)
