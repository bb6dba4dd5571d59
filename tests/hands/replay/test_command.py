import json
from random import Random

import pytest

from hands.management.commands.replay import Command
from hands.replay import replay_file
from hands.replay.files import MAX_FILE_MEGABYTES
from tests.hands.replay.phh_text import BOARD, DEAL, phh
from tests.support.commands import run_command
from tests.support.reference import reference_file

MATCHING = phh(finishing_stacks=[95, 105, 100])


@pytest.fixture
def save(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "hands.phhs").write_bytes(text.encode(encoding))
        return tmp_path / "hands.phhs"

    return write


def json_lines(*paths):
    status, output, _ = run_command(Command(), *paths, "--json")
    return status, [json.loads(line) for line in output.splitlines()]


def test_json_gives_a_line_a_hand_in_order(save):
    path = save(f"[7]\n{MATCHING}\n['b.2'] # next\n{phh()}\n[3]\n{phh(finishing_stacks=[100, 100, 100])}")
    common = {"file": str(path), "finishing_stacks": [95, 105, 100]}
    expected = [common | {"hand": hand, "matches": m} for hand, m in (("7", True), ("b.2", None), ("3", False))]
    assert json_lines(path) == (1, expected)


def test_json_keeps_every_digit(save):
    text = phh(blinds_or_straddles=[0.01, 0.02, 0], min_bet=0.02, starting_stacks="[999999999999999.99, 0.1, 0.2]")
    assert "[999999999999999.98, 0.11, 0.20]" in run_command(Command(), save(text), "--json")[1]


def test_without_json_there_is_a_summary_and_what_went_wrong(save):
    assert run_command(Command(), save(f"[1]\n{MATCHING}[2]\n{MATCHING}")) == (0, "2 hands: 2 matching.\n", "")
    path = save(f"[1]\n{MATCHING}[2]\n{phh(finishing_stacks=[1, 2, 3])}")
    differing = f"{path}, hand 2: ends on [95, 105, 100], but the file records [1, 2, 3]\n"
    assert run_command(Command(), path) == (1, differing, "2 hands: 1 matching, 1 differing.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("header", ["", "[1]\n"])
def test_any_editors_file_is_read(save, encoding, header):
    text = f"{header}# Zoë's hand\n{MATCHING}".replace("\n", "\r\n")
    assert run_command(Command(), save(text, encoding))[:2] == (0, "1 hand: 1 matching.\n")


def test_a_table_of_user_fields_is_no_second_hand(save):
    assert len(json_lines(save(f"{MATCHING}[_notes]\nmood = 'fine'\n"))[1]) == 1
    assert len(json_lines(save(f"[1]\n{MATCHING}[1._notes]\nmood = 'fine'\n"))[1]) == 1


@pytest.mark.parametrize(
    "broken", ["[2]\nvariant = 'NT\n", '[2]\nnote = """\n', f"[2\n{MATCHING}", f"[2]\n{phh('p1 f')}"]
)
def test_a_broken_hand_is_named_and_the_others_still_run(save, broken):
    path = save(f"[1]\n{MATCHING}{broken}[3]\n{MATCHING}")
    status, (first, second, third) = json_lines(path)
    assert (status, first["matches"], third["matches"]) == (1, True, True)
    assert second["error"].startswith(f"{path}, hand 2: ")


def test_broken_toml_is_placed_by_its_line_in_the_file(save):
    assert "at line 10," in json_lines(save(f"[1]\n{MATCHING}[2]\nvariant NT\n"))[1][1]["error"]


def test_a_file_that_cannot_be_used_does_not_stop_the_next(save, tmp_path):
    (tmp_path / "empty").touch()
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_FILE_MEGABYTES * 1_000_000 + 1)
    status, lines = json_lines(tmp_path / "absent", tmp_path, tmp_path / "empty", tmp_path / "huge", save(MATCHING))
    assert (status, lines[-1]["matches"]) == (1, True)
    for line, cause in zip(lines[:-1], ["No such file", "directory", "no hands", "limit of 100 MB"], strict=True):
        assert cause in line["error"]


def test_no_damage_to_one_hand_raises_or_reaches_the_next(save):
    rng, sound = Random(1), phh(f"{DEAL}, p3 cbr 30, p1 cbr 100, p2 f, p3 cc, {BOARD}", _dead_posts=[0, 0, 0])
    for _ in range(1500):
        at = rng.randrange(len(sound) - 2)
        damaged = sound[:at] + rng.choice([*"0159-.?,'[]\n\0 ep", "", "e9"]) + sound[at + rng.randrange(2) :]
        assert json.loads([*replay_file(save(f"[1]\n{damaged}[2]\n{MATCHING}"))][-1].as_json())["matches"]


@pytest.mark.parametrize(("name", "count"), [("pluribus.phhs", 5070), ("wsop-2023.phhs", 9)])
def test_real_hands_end_on_their_recorded_stacks(name, count):
    status, lines = json_lines(reference_file(f"corpus/{name}"))
    assert (status, [line["matches"] for line in lines]) == (0, [True] * count)


def test_a_real_hand_with_comments_unknown_cards_and_an_early_showdown():
    status, [line] = json_lines(reference_file("corpus/dwan-ivey-2009.phh"))
    assert (status, line["finishing_stacks"], line["matches"]) == (0, [572100, 1997500, 1109500], None)


def test_a_real_hand_of_another_game_is_refused_by_name():
    status, [line] = json_lines(reference_file("corpus/omaha-2009.phh"))
    assert (status, "'PO' (pot-limit Omaha)" in line["error"]) == (1, True)
