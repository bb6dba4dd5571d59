"""What holds in every hand, checked on seeded random ones of each structure."""

from dataclasses import asdict
from random import Random

import orjson
import pytest

from hands.engine.betting import legal_actions
from hands.engine.errors import IllegalAction
from hands.engine.facts import DECISIONS, RETURNED, Acted, PotAwarded
from hands.engine.play import act
from hands.engine.state import STRUCTURES, HandState
from tests.support.random_hands import play_out, random_decision, start_random_hand

pytestmark = pytest.mark.parametrize("structure", STRUCTURES)


def stored_copy(state):
    return HandState.restore(orjson.loads(orjson.dumps(state)))


def turns(structure, hands):
    """The state at every decision of some hands."""
    for seed in range(hands):
        rng = Random(seed)
        _, state, _ = start_random_hand(rng, structure=structure)
        while state.actor is not None:
            yield state
            act(state, state.seat_to_act, *random_decision(rng, state))


def test_every_hand_ends_with_its_chips_accounted_for(structure):
    for seed in range(1500):
        rng = Random(seed)
        lineup, state, facts = start_random_hand(rng, structure=structure)
        facts += play_out(rng, state)
        stacks, pot, rake = dict(lineup.stacks), 0, 0
        for fact in facts:
            if isinstance(fact, Acted):
                moved = -fact.amount if fact.type == RETURNED else fact.amount
                stacks[fact.seat] -= moved
                pot += moved
                assert (fact.stack, fact.pot) == (stacks[fact.seat], pot), seed
                assert fact.stack >= 0, seed
            elif isinstance(fact, PotAwarded):
                assert fact.amount == fact.rake + sum(share.amount for share in fact.winners), seed
                assert fact.amount > 0 or (lineup.small_blind is None and state.live_count == 1), seed
                assert not any(state.player_at(seat).folded for seat in fact.seats), seed
                pot, rake = pot - fact.amount, rake + fact.rake
                for share in fact.winners:
                    assert share.seat in fact.seats, seed
                    stacks[share.seat] += share.amount
        assert pot == 0, seed
        assert stacks == {player.seat: player.stack for player in state.players}, seed
        assert state.rules.rake_cap is None or rake <= state.rules.rake_cap, seed


def test_every_listed_action_is_accepted(structure):
    for state in turns(structure, 100):
        for kind, sizes in legal_actions(state).items():
            for size in {*sizes, sum(sizes) // 2}:
                fact = act(stored_copy(state), state.seat_to_act, kind, size)[0]
                assert (fact.type, fact.to if kind in ("bet", "raise") else fact.amount) == (kind, size)


def test_every_other_action_is_refused_and_changes_nothing(structure):
    for state in turns(structure, 100):
        seat, legal, before = state.seat_to_act, legal_actions(state), orjson.dumps(state)
        plausible = state.current_bet + state.increment
        attempts = [(seat, kind, plausible) for kind in (*DECISIONS, "ante", RETURNED) if kind not in legal]
        attempts += [(other.seat, "fold", None) for other in state.players if other.seat != seat]
        for kind in legal.keys() & {"bet", "raise"}:
            attempts += [(seat, kind, size) for size in (None, -1, legal[kind][0] - 1, legal[kind][1] + 1)]
        for attempt in attempts:
            with pytest.raises(IllegalAction):
                act(state, *attempt)
        assert orjson.dumps(state) == before


def test_all_in_is_accepted_just_when_a_listed_action_commits_the_stack(structure):
    for state in turns(structure, 100):
        seat, legal = state.seat_to_act, legal_actions(state)
        facts = [act(stored_copy(state), seat, kind, most)[0] for kind, (_, most) in legal.items()]
        if committing := [fact for fact in facts if not fact.stack]:
            assert [act(stored_copy(state), seat, "all_in")[0]] == committing
        else:
            with pytest.raises(IllegalAction):
                act(state, seat, "all_in")


def test_a_stored_hand_is_the_same_hand(structure):
    for state in turns(structure, 30):
        assert HandState.restore(asdict(state)) == stored_copy(state) == state
        assert state.with_chips_count == sum(player.status == "live" for player in state.players)
        assert state.live_count == sum(not player.folded for player in state.players)
