class ReplayError(Exception):
    """A file or a hand cannot be replayed. The message says why."""


def excerpt(value: object) -> str:
    """A value from a file, cut short and safe to print."""
    try:
        text = ascii(value) if isinstance(value, str | list | dict) else str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a number that long"
    return text if len(text) <= 60 else f"{text[:60]}..."
