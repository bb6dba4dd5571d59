"""The engine's facts, as action rows and events."""

from collections.abc import Sequence

from hands.engine.facts import (
    DECISIONS,
    RETURNED,
    Acted,
    BetsCollected,
    BoardDealt,
    CardsShown,
    Fact,
    HoleCardsDealt,
    PotAwarded,
)
from hands.visibility import PUBLIC, Reader, visible_hole_cards
from tables import snapshot
from tables.events import Private
from tables.services.session import Session


def announce_hand(session: Session) -> None:
    """The hand as it stands before any post or card. The facts that follow fill it in."""
    view = snapshot.hand_view(session.hand, PUBLIC)
    players = [{**player, "bet": 0, "status": "live", "hole_cards": None} for player in view["players"]]
    untouched = {**view, "street": "preflop", "board": [], "pot": 0, "pots": [], "players": players}
    session.emit("hand_started", {"hand": untouched})


def narrate(session: Session, facts: Sequence[Fact], *, turn: int | None, source: str) -> None:
    """``turn`` and ``source`` are those of the decision among the facts, if there is one."""
    pots_awarded = 0
    for fact in facts:
        match fact:
            case Acted(type=kind) if kind in DECISIONS:
                _acted(session, fact, turn, source)
            case Acted():
                _acted(session, fact, None, "forced")
            case HoleCardsDealt():
                _hole_cards_dealt(session)
            case BetsCollected(pots):
                session.emit("bets_collected", {"pots": snapshot.pots_view(pots)})
            case BoardDealt(street, board):
                session.emit("board_dealt", {"street": street, "board": board})
            case CardsShown(seat, hole_cards):
                session.emit("cards_shown", {"seat": seat, "hole_cards": hole_cards})
            case PotAwarded():
                _pot_awarded(session, fact, pots_awarded)
                pots_awarded += 1


def _acted(session: Session, fact: Acted, turn: int | None, source: str) -> None:
    hand = session.hand
    entry = {"seat": fact.seat, "street": fact.street, "type": fact.type, "amount": fact.amount, "to": fact.to}
    session.actions.append(
        {
            **entry,
            "hand_id": hand.id,
            "index": hand.action_count,
            "table_id": session.table.id,
            "turn": turn,
            "player_id": session.seat_at(fact.seat).player_id,
            "all_in": not fact.stack,
            "source": source,
            "at": session.now,
        }
    )
    hand.action_count += 1
    player = hand.engine.player_at(fact.seat)  # as all the facts left them, so only their fold can be taken from it
    status = "folded" if player and player.folded else "live" if fact.stack else "all_in"
    data = {**entry, "source": source, "turn": turn, "stack": fact.stack, "status": status, "pot": fact.pot}
    session.emit("bet_returned" if fact.type == RETURNED else "player_acted", data)


def _hole_cards_dealt(session: Session) -> None:
    owners = {dealt["seat"]: dealt["player_id"] for dealt in session.hand.players}
    private: Private = {}
    for player in session.hand.engine.players:
        owner = owners[player.seat]
        cards = visible_hole_cards(player.hole_cards, reader=Reader(owner), owner_id=owner, shown=False, sealed=False)
        private[owner] = {"seat": player.seat, "hole_cards": cards}
    session.emit("hole_cards_dealt", {"seats": list(owners), "seat": None, "hole_cards": None}, private)


def _pot_awarded(session: Session, fact: PotAwarded, index: int) -> None:
    winners = [{"seat": share.seat, "amount": share.amount, "stack": share.stack} for share in fact.winners]
    data = {"index": index, "amount": fact.amount, "rake": fact.rake, "seats": sorted(fact.seats), "winners": winners}
    session.emit("pot_awarded", data)
