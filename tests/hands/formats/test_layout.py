"""One hand with a little of everything, as each format tells it."""

import json
import tomllib

from hands.formats import FORMATS
from tests.support.played_hand import PlayedHand
from tests.support.random_answers import player_id

CARDS = ["Ac Ad", "3c 8d", "Kc Kd", "Qc Qd"]
HAND = PlayedHand(50, 400, 200, 400, cards=CARDS, live_posts=[4], dead_posts=[4], rake_bps=500)
ANSWER = HAND.play("4 check, 1 all_in, 2 fold, 3 call, 4 call, 3 check, 4 bet 300, 3 call").sealed().answer(2)


def written(name):
    return FORMATS[name].write_one(ANSWER, player_id(2))


def test_pokerstars_text():
    assert written("pokerstars").splitlines() == [
        f"PokerStars Hand #{int(ANSWER['digest'][:13], 16)}:  Hold'em No Limit (10/20) - 2026/03/01 09:12:42 UTC",
        "Table 'Main' 6-max (Play Money) Seat #1 is the button",
        "Seat 1: user1 (50 in chips)",
        "Seat 2: user2 (400 in chips)",
        "Seat 3: user3 (200 in chips)",
        "Seat 4: user4 (400 in chips)",
        "user2: posts small blind 10",
        "user3: posts big blind 20",
        "user4: posts small & big blinds 30",
        "*** HOLE CARDS ***",
        "Dealt to user2 [3c 8d]",
        "user4: checks",
        "user1: raises 30 to 50 and is all-in",
        "user2: folds",
        "user3: calls 30",
        "user4: calls 30",
        "*** FLOP *** [2s 4d 7c]",
        "user3: checks",
        "user4: bets 300",
        "user3: calls 150 and is all-in",
        "Uncalled bet (150) returned to user4",
        "*** TURN *** [2s 4d 7c] [9h]",
        "*** RIVER *** [2s 4d 7c 9h] [Jd]",
        "*** SHOW DOWN ***",
        "user3: shows [Kc Kd] (one pair, kings)",
        "user4: shows [Qc Qd] (one pair, queens)",
        "user1: shows [Ac Ad] (one pair, aces)",
        "user3 collected 285 from side pot",
        "user1 collected 162 from main pot",
        "*** SUMMARY ***",
        "Total pot 470 Main pot 162. Side pot 285. | Rake 23",
        "Board [2s 4d 7c 9h Jd]",
        "Seat 1: user1 (button) showed [Ac Ad] and won (162) with one pair, aces",
        "Seat 2: user2 (small blind) folded before Flop",
        "Seat 3: user3 (big blind) showed [Kc Kd] and won (285) with one pair, kings",
        "Seat 4: user4 showed [Qc Qd] and lost with one pair, queens",
        *[""] * 3,
    ]


def test_a_limit_header_gives_the_bet_sizes():
    answer = PlayedHand(400, 400, structure="fixed_limit", big_bet=40).play("1 fold").sealed().answer()
    assert "Hold'em Limit (20/40)" in FORMATS["pokerstars"].write_one(answer, None)


def test_phh():
    fields = tomllib.loads(written("phh"))
    assert (fields["seats"], fields["blinds_or_straddles"]) == ([2, 3, 4, 1], [10, 20, -20, 0])
    assert (fields["antes"], fields["_dead_posts"], fields["_rake_bps"]) == ([0, 0, 10, 0], [0, 0, 10, 0], 500)
    assert fields["actions"][-6:] == ["p2 cc", "p2 sm KcKd", "p3 sm QcQd", "p4 sm AcAd", "d db 9h", "d db Jd"]


def test_open_hand_history():
    hand = json.loads(written("ohh"))["ohh"]
    assert (hand["spec_version"], hand["currency"], hand["hero_player_id"]) == ("1.4.7", "XPM", 2)
    assert [each["street"] for each in hand["rounds"]] == ["Preflop", "Flop", "Turn", "River", "Showdown"]
    opening = [(action["action"], action.get("amount")) for action in hand["rounds"][0]["actions"][:5]]
    assert opening == [
        ("Post SB", 10),
        ("Post BB", 20),
        ("Post Extra Blind", 20),
        ("Post Dead", 10),
        ("Dealt Cards", None),
    ]
    assert [(pot["amount"], pot["rake"]) for pot in hand["pots"]] == [(170, 8), (300, 15)]
