"""What we write is read back to the same stacks: by ``replay``, by PokerKit, and by a tracker's sums."""

import tomllib

import pytest
from pokerkit import HandHistory

from hands.engine.state import STRUCTURES
from hands.formats import FORMATS, Inexpressible
from hands.replay import replay_hand
from tests.support.export_totals import check_ohh_totals, check_pokerstars_totals, final_stacks
from tests.support.played_hand import PlayedHand
from tests.support.random_answers import random_answers

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")

BROADWAY = "As Kh Qs Jh Ts"
HANDS = {
    "a walk": PlayedHand(400, 400, 400).play("1 fold, 2 fold"),
    "a walk heads-up": PlayedHand(400, 400).play("1 fold"),
    "a chopped pot": PlayedHand(400, 400, 400, small_blind=5, board=BROADWAY).play("1 call, 2 fold").check_down(),
    "side pots": PlayedHand(50, 120, 300, 400, cards=["Ac Ad", "Kc Kd", "Qc Qd", "Tc Td"])
    .play("4 all_in")
    .check_down(),
    "a muck": PlayedHand(400, 400, cards=["Kc Kd", "Ac Ad"], muck_losers=True).check_down(),
    "a dead button": PlayedHand(400, 400, 400, seats=[1, 4, 6], button=3).check_down(),
    "no small blind": PlayedHand(400, 400, 400, blind_seats=(None, 2)).play("3 raise 60").check_down(),
    "a live post": PlayedHand(400, 400, 400, 400, 400, live_posts=[5]).play("4 call, 5 raise 70").check_down(),
}
PHH_ONLY = {
    "antes": PlayedHand(3, 400, 400, ante=8).check_down(),
    "a big-blind ante heads-up": PlayedHand(400, 400, ante=20, ante_type="big_blind").check_down(),
    "a short big-blind ante": PlayedHand(400, 400, 26, ante=20, ante_type="big_blind").check_down(),
    "a straddle": PlayedHand(400, 400, 400, 400, straddle=4).check_down(),
    "a dead post": PlayedHand(400, 400, 400, 400, live_posts=[4], dead_posts=[4], ante=2).check_down(),
    "fixed limit": PlayedHand(400, 400, structure="fixed_limit", big_bet=40).play("1 raise 40").check_down(),
    "pot limit": PlayedHand(400, 400, structure="pot_limit").play("1 raise 60").check_down(),
}


def stacks_in_pokerkit(name, answer, reader_id=None):
    text = FORMATS[name].write_one(answer, reader_id)
    [history] = [HandHistory.loads(text)] if name == "phh" else HandHistory.from_pokerstars(text, error_status=True)
    return dict(zip(history.seats, list(history)[-1].stacks, strict=True))


@pytest.mark.parametrize("structure", STRUCTURES)
def test_replay_reads_our_phh(structure):
    for answer, reader_id in random_answers(seed=2, count=400, void=0, scripted=0.9, structure=structure):
        fields = tomllib.loads(FORMATS["phh"].write_one(answer, reader_id))
        assert dict(zip(fields["seats"], replay_hand(fields).finishing_stacks, strict=True)) == final_stacks(answer)


@pytest.mark.parametrize(
    ("name", "situation"), [*(("phh", each) for each in HANDS | PHH_ONLY), *(("pokerstars", each) for each in HANDS)]
)
def test_pokerkit_reads(name, situation):
    answer = (HANDS | PHH_ONLY)[situation].sealed().answer()
    assert stacks_in_pokerkit(name, answer) == final_stacks(answer)


@pytest.mark.parametrize(("name", "rules"), [("phh", {}), ("pokerstars", {"ante": 0})])
def test_pokerkit_reads_random_no_limit_hands(name, rules):
    rules = rules | {"structure": "no_limit", "rake_bps": 0, "small_blind": 5, "big_blind": 10}
    for answer, reader_id in random_answers(seed=3, count=150, void=0, scripted=0.9, plain=True, **rules):
        # PokerKit gives all of a pot's odd chips to one winner.
        odd_chips = sum(pot["amount"] % len(pot["winners"]) for pot in answer["record"]["pots"])
        expected = pytest.approx(final_stacks(answer), abs=odd_chips if odd_chips > 1 else 0)
        assert stacks_in_pokerkit(name, answer, reader_id) == expected


@pytest.mark.parametrize("structure", ["no_limit", "pot_limit", "fixed_limit"])
def test_the_totals_add_up(structure):
    refusals = []
    for answer, reader_id in random_answers(seed=4, count=500, void=0, scripted=0.9, structure=structure):
        check_ohh_totals(FORMATS["ohh"].write_one(answer, reader_id), answer)
        try:
            check_pokerstars_totals(FORMATS["pokerstars"].write_one(answer, reader_id), answer)
        except Inexpressible as error:
            refusals.append(error.reason)
    assert len(refusals) < 25
    assert all("dead post" in reason for reason in refusals)
