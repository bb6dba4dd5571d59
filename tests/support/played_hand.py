"""A hand played in a few words, for tests of the rules."""

from dataclasses import fields, replace

from hands.engine.betting import legal_actions
from hands.engine.cards import DECK
from hands.engine.facts import DECISIONS, Acted, CardsShown, PotAwarded
from hands.engine.play import act, start_hand
from hands.engine.state import Lineup, Rules
from tests.support.random_answers import scripted_hand
from tests.support.random_hands import plain_lineup

# It makes no straight or flush with a pocket pair, so the higher pair wins.
DRY_BOARD = "2s 4d 7c 9h Jd"


class PlayedHand:
    """Seats 1 to n with the button on seat 1 and blinds of 10 and 20, unless rules or line-up fields say otherwise."""

    def __init__(self, *stacks, cards=(), board=DRY_BOARD, button=1, seats=None, **options):
        placed = {field.name: options.pop(field.name) for field in fields(Lineup)[4:] if field.name in options}
        if "blind_seats" in options:
            placed["small_blind"], placed["big_blind"] = options.pop("blind_seats")
        by_seat = dict(zip(seats or range(1, len(stacks) + 1), stacks, strict=True))
        self.lineup = replace(plain_lineup(by_seat, button), **placed)
        spare = [card for card in DECK if card not in " ".join([*cards, board])]
        held = [pair.split() for pair in cards] or [[spare.pop(), spare.pop()] for _ in stacks]
        rules = Rules(**{"small_blind": 10, "big_blind": 20} | options)
        self.state, self.facts = start_hand(rules, self.lineup, dict(zip(by_seat, held, strict=True)), board.split())

    def play(self, steps):
        """Such as ``"1 raise 60, 2 fold"``."""
        for step in steps.split(","):
            seat, kind, *to = step.split()
            self.facts += act(self.state, int(seat), kind, *map(int, to))
        return self

    def check_down(self):
        while self.turn is not None:
            self.play(f"{self.turn} {'check' if 'check' in self.legal else 'call'}")
        return self

    def sealed(self):
        return scripted_hand(self.lineup, self.state, self.facts)

    @property
    def turn(self):
        return self.state.seat_to_act

    @property
    def legal(self):
        return legal_actions(self.state)

    @property
    def stacks(self):
        return [self.state.player_at(seat).stack for seat in self.lineup.stacks]

    @property
    def forced(self):
        """Posts and returned bets."""
        return [(fact.seat, fact.type, fact.amount) for fact in self.facts_of(Acted) if fact.type not in DECISIONS]

    @property
    def pots(self):
        return [(pot.amount, sorted(pot.seats)) for pot in self.facts_of(PotAwarded)]

    @property
    def shown(self):
        return [fact.seat for fact in self.facts_of(CardsShown)]

    def facts_of(self, kind):
        return [fact for fact in self.facts if isinstance(fact, kind)]
