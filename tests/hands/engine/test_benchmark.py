import tomllib

from benchmarks.engine import measure
from tests.hands.replay.phh_text import BOARD, DEAL, phh


def test_the_benchmark_plays_both_sides_to_the_same_stacks():
    showdown = phh(f"{DEAL}, p3 cbr 100, p1 cc, p2 f, p3 sm QcQd, p1 sm AcAd, {BOARD}")
    *_, agreed = measure([tomllib.loads(text) for text in (phh(), showdown)])
    assert agreed == 2
