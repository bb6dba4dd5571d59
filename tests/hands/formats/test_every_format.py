import json
import re
import tomllib
from itertools import count, islice

import pytest

from hands.engine.cards import DECK
from hands.formats import FORMATS, Inexpressible
from tests.support.played_hand import PlayedHand
from tests.support.random_answers import random_answers

FINISHED = PlayedHand(400, 400).play("1 fold").sealed().answer()
VOID = PlayedHand(400, 400).sealed().answer() | {"id": "hand_void"}
HAND_HISTORIES = ["phh", "ohh", "pokerstars"]


@pytest.mark.parametrize("name", HAND_HISTORIES)
def test_an_export_holds_just_the_cards_that_its_reader_may_see(name):
    for answer, reader_id in random_answers(seed=1, count=200, void=0, plain=True, structure="no_limit"):
        text = FORMATS[name].write_one(answer, reader_id)
        runs = re.findall(r"\b(?:[2-9TJQKA][cdhs]){1,3}\b", text)
        visible = {card for player in answer["players"] for card in player["hole_cards"] or ()}
        assert {card for card in DECK for run in runs if card in run} == visible | set(answer["record"]["board"])


@pytest.mark.parametrize("name", HAND_HISTORIES)
def test_an_auditors_export_holds_the_folded_cards(name):
    answer = PlayedHand(400, 400, cards=["Ac Ad", "Kc Kd"]).play("1 fold").sealed().answer(reveal=True)
    assert re.findall("[AK][cd]", FORMATS[name].write_one(answer, None)) == ["Kc", "Kd", "Ac", "Ad"]


@pytest.mark.parametrize("name", HAND_HISTORIES)
def test_a_void_hand_is_refused_alone_and_left_out_of_many(name):
    with pytest.raises(Inexpressible, match="void"):
        FORMATS[name].write_one(VOID, None)
    skipped = []
    pieces = FORMATS[name].write_many([VOID, FINISHED], None, lambda answer, reason: skipped.append(answer["id"]))
    assert "".join(pieces).count(FORMATS[name].write_one(FINISHED, None)) == 1
    assert skipped == ["hand_void"]


@pytest.mark.parametrize("name", ["ohh", "pokerstars"])
def test_spread_limit_is_refused_where_it_has_no_name(name):
    answer = PlayedHand(400, 400, structure="spread_limit", max_bet=50).play("1 fold").sealed().answer()
    with pytest.raises(Inexpressible, match="spread limit"):
        FORMATS[name].write_one(answer, None)


@pytest.mark.parametrize("name", FORMATS)
def test_many_hands_are_written_one_at_a_time(name):
    taken = count()
    assert len(list(islice(FORMATS[name].write_many((FINISHED for _ in taken), None), 3))) == 3
    assert next(taken) == 3


def test_json_lines_holds_every_answer_whole():
    text = "".join(FORMATS["jsonl"].write_many([VOID, FINISHED], None))
    assert [json.loads(line) for line in text.splitlines()] == [VOID, FINISHED]


def test_phh_numbers_its_hands_and_notes_those_left_out():
    text = "".join(FORMATS["phh"].write_many([FINISHED, VOID, FINISHED], None))
    assert list(tomllib.loads(text)) == ["1", "2"]
    assert "# Left out hand_void. The hand was void" in text


def test_open_hand_history_puts_one_blank_line_between_hands():
    text = "".join(FORMATS["ohh"].write_many([VOID, FINISHED, FINISHED], None))
    assert [list(json.loads(piece)) for piece in text.split("\n\n")] == [["ohh"], ["ohh"]]
