"""Checking sealed hands with no database. ``docs/fairness.md`` says what each check proves."""

from hands.verification.chain import Chains, check_link
from hands.verification.hand import check_hand, check_stored_hand
from hands.verification.verdict import Fault, Link, Verdict

__all__ = ["Chains", "Fault", "Link", "Verdict", "check_hand", "check_link", "check_stored_hand"]
