class RuleError(Exception):
    """The rules cannot do what was asked."""


class IllegalAction(RuleError):
    """The action was refused, and the hand is unchanged."""


class MissingCards(RuleError):
    """A replayed hand lacks a card that its result depends on."""
