"""Checking that the cards dealt are the cards committed to."""

from collections.abc import Mapping, Sequence
from typing import Any

from hands import shuffle
from hands.records import Record
from hands.verification.verdict import Verdict

HoleCards = Mapping[int, Sequence[str]]
OpenCards = Mapping[int, str]  # by position in the committed deck

UNOPENED = "Only an audit shows that the unopened cards make a true deck."
NO_SEEDS = "No player sent a seed, so nothing shows that the server did not choose the deal."


def open_deck(verdict: Verdict, record: Record, secret: str) -> OpenCards:
    deck = shuffle.commit_deck(secret)
    verdict.compare("record.commitment", record["commitment"], deck.commitment, "the secret gives")
    return dict(enumerate(deck.cards))


def open_proof(verdict: Verdict, record: Record, proof: dict[str, Any]) -> OpenCards:
    hashes = [bytes.fromhex(card_hash) for card_hash in proof["card_hashes"]]
    verdict.compare("record.commitment", record["commitment"], shuffle.commitment_of(hashes), "the card hashes give")
    opened: dict[int, str] = {}
    for index, opening in enumerate(proof["openings"]):
        position, card = opening["position"], opening["card"]
        if shuffle.card_hash(position, card, bytes.fromhex(opening["salt"])) != hashes[position]:
            verdict.fault(f"proof.openings[{index}]", f"does not match the card hash at position {position}.")
        if position in opened or card in opened.values():
            verdict.fault(f"proof.openings[{index}]", f"opens {card} or position {position} a second time.")
        opened[position] = card
    if proof["secret"] is None:
        verdict.unchecked.append(UNOPENED)
    elif shuffle.commit_deck(proof["secret"]).hashes != hashes:
        verdict.fault("proof.secret", "does not give the committed deck.")
    return opened


def check_deal(verdict: Verdict, record: Record, hole_cards: HoleCards, opened: OpenCards) -> None:
    """Each known card must lie where the commitment and the seeds say that it was dealt from."""
    commitment, seats = record["commitment"], [player["seat"] for player in record["players"]]
    seeds = {entry["seat"]: entry["seed"] for entry in record["client_seeds"]}
    if len(seeds) < len(record["client_seeds"]):
        verdict.fault("record.client_seeds", "holds two seeds for one seat.")
    if not seeds:
        verdict.unchecked.append(NO_SEEDS)
    if record["button_drawn"]:
        drawn = shuffle.draw_button(commitment, seeds, seats)
        verdict.compare("record.button", record["button"], drawn, "the draw gives")
    elif record["number"] == 1:
        verdict.fault("record.button_drawn", "must be true in a table's first hand.")

    def check_cards(path: str, cards: Sequence[str], positions: Sequence[int]) -> None:
        for index, (card, position) in enumerate(zip(cards, positions, strict=False)):
            if opened.get(position) != card:
                found = f"holds {opened[position]}" if position in opened else "is not opened"
                verdict.fault(
                    f"{path}[{index}]", f"is {card}, but it was dealt from position {position}, which {found}."
                )
                return

    dealt = shuffle.deal_positions(shuffle.public_permutation(commitment, seeds), seats, record["button"])
    check_cards("record.board", record["board"], dealt.board)
    for seat, cards in hole_cards.items():
        check_cards(f"players[{seats.index(seat)}].hole_cards", cards, dealt.hole_cards[seat])
