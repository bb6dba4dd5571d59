"""Giving those who are out their places and prizes, and handing on their bounties."""

from collections.abc import Mapping, Sequence

from hands.models import Finish
from tournaments.models import OUT, Entry
from tournaments.play import money
from tournaments.play.transaction import TournamentTransaction
from tournaments.results.shapes import SealedBounty, SealedPlace
from tournaments.rules.bounties import added_to_own_bounty
from tournaments.rules.places import DISQUALIFIED, SETTLED, WON, Exit, assign_places
from tournaments.rules.prizes import divide_evenly


def pay_bounties(tx: TournamentTransaction) -> None:
    tournament, tx.has_bounties_to_pay = tx.tournament, False
    for loser in sorted(tx.entries.out_with_a_bounty(), key=lambda entry: entry.exit_order):
        amount, loser.bounty = loser.bounty, 0
        tx.record("bounties", SealedBounty(**tx.stamp(), player_id=loser.player_id, amount=amount))
        if loser.exit_reason in (WON, SETTLED):
            money.pay_bounty(tx, loser, amount)
        elif winner_ids := loser.knocked_out_by.split():
            _share_bounty(tx, amount, winner_ids)
        else:
            tournament.bounties_for_winner += amount


def place_and_pay(tx: TournamentTransaction, agreed: Mapping[str, int] | None = None) -> None:
    """The prize pool is final. ``agreed`` has a settlement's prizes, by player."""
    tournament = tx.tournament
    unplaced = {entry.player_id: entry for entry in tx.entries.out_with_no_place()}
    exits = map(_exit_of, unplaced.values())
    for place in assign_places(exits, players_left=tournament.players_left, prizes=tournament.prizes()):
        entry = unplaced[place.player_id]
        entry.place = place.place
        tx.record("places", SealedPlace(**tx.stamp(), player_id=entry.player_id, place=place.place))
        prize = agreed[entry.player_id] if agreed else place.prize
        (money.forfeit if entry.exit_reason == DISQUALIFIED else money.pay_prize)(tx, entry, prize)
    tournament.unplaced_count = 0
    _pay_first_place(tx, [entry for entry in unplaced.values() if entry.place == 1])
    tx.finishes += (
        Finish(hand_id=entry.exit_hand_id, player_id=entry.player_id, place=entry.place or 0, prize=entry.prize)
        for entry in unplaced.values()
        if entry.exit_hand_id
    )


def _share_bounty(tx: TournamentTransaction, amount: int, winner_ids: Sequence[str]) -> None:
    winners = [entry for player_id in winner_ids if (entry := tx.entries.of_player(player_id))]
    progressive = tx.tournament.settings["progressive"]
    for winner, share in zip(winners, divide_evenly(amount, len(winner_ids)), strict=True):
        added = added_to_own_bounty(share, progressive=progressive, is_still_in=winner.status != OUT)
        winner.bounty += added
        money.pay_bounty(tx, winner, share - added)


def _pay_first_place(tx: TournamentTransaction, winners: list[Entry]) -> None:
    """First place gets the bounties of those who left without being knocked out."""
    if not winners:
        return
    shares = divide_evenly(tx.tournament.bounties_for_winner, len(winners))
    for entry, share in zip(winners, shares, strict=True):
        (money.forfeit if entry.exit_reason == DISQUALIFIED else money.pay_bounty)(tx, entry, share)
    tx.tournament.bounties_for_winner = 0


def _exit_of(entry: Entry) -> Exit:
    reason = entry.exit_reason or ""
    return Exit(entry.player_id, reason, entry.exit_order, entry.exit_stack, entry.exit_final_stack, entry.entered_step)
