"""Players who come, go and play at random, and an auditor who watches every step."""

from collections import Counter
from contextlib import suppress
from random import Random

import orjson
from django.db.models import Sum

from common.errors import Conflict, Invalid, NotFound
from hands.models import Hand
from players import accounts, ledger
from players.models import Account
from players.staff_log import Staff
from tables import events, store
from tables.services import actions, floor, seats
from tables.snapshot import table_view
from tables.state import PRE_ACTIONS
from tests.support.reducer import apply_event, cards_in, comparable

STAFF = Staff(None, "simulation")
WALLET = 10**7
NEXT_HAND_SECONDS, ACTION_SECONDS, TIME_BANK_SECONDS = 1, 2, 1


class Watcher:
    """Holds one viewer's table by events alone."""

    def __init__(self, loaded, viewer):
        self.viewer, self.table = viewer, as_json(table_view(loaded, viewer))

    def follow(self, news, loaded):
        for event in news:
            seen = as_json(event.seen_by(events.audience_of(self.viewer)))
            if event.type == "hole_cards_dealt" and seen["data"]["seat"]:
                assert seen["data"]["seat"] == self.table["my_seat"]
            apply_event(self.table, seen)
            if event.type not in ("hole_cards_dealt", "board_dealt", "cards_shown", "hand_finished", "hand_voided"):
                assert not cards_in(seen)
        snapshot = as_json(table_view(loaded, self.viewer))
        assert comparable(self.table) == comparable(snapshot)
        if hand := loaded.play.hand:
            mine = hand.engine.player_at(snapshot["my_seat"])
            assert cards_in({**snapshot, "last_hand": None}) == {*hand.engine.board, *(mine.hole_cards if mine else ())}
            assert bool(snapshot["my_pre_action"]) == bool(hand.pre_action_of(snapshot["my_seat"]))


class Simulation:
    def __init__(self, seed, structure, time):
        self.rng, self.time, self.seen = Random(seed), time, Counter()
        self.loaded = floor.create_table(given=self._settings(structure), by=STAFF)
        self.id = self.loaded.table.id
        self.players = [accounts.enrol(username=f"p{number}", by=STAFF)[0] for number in range(8)]
        for player in self.players:
            ledger.transfer(player=player, amount=WALLET, by=STAFF)
        self.watchers = [Watcher(self.loaded, viewer) for viewer in (self.players[0], self.players[1], None)]
        self.last_record, self.last_big_blind = None, None

    def _settings(self, structure):
        rng = self.rng
        return {
            **{"name": "Simulation", "structure": structure, "small_blind": rng.choice([2, 5]), "big_blind": 10},
            **{"max_bet": 40 if structure == "spread_limit" else None, "seat_count": rng.choice([4, 6])},
            **{"ante": rng.choice([0, 1, 10]), "ante_type": rng.choice(["each", "big_blind"])},
            **{"rake_bps": rng.choice([0, 500]), "rake_cap": rng.choice([None, 8]), "min_buy_in": 3, "max_buy_in": 300},
            **{"allow_straddle": structure in ("no_limit", "pot_limit"), "muck_losers": rng.random() < 0.5},
            **{"action_seconds": ACTION_SECONDS, "time_bank_seconds": TIME_BANK_SECONDS, "sit_out_seconds": 25},
            "next_hand_seconds": NEXT_HAND_SECONDS,
        }

    def run(self, hands):
        while self.loaded.table.hand_count < hands:
            ready_before = {seat.number for seat in self.loaded.seats if seat.is_ready}
            with suppress(Conflict, Invalid, NotFound):
                self._step()
            self._audit(ready_before)

    def _step(self):
        roll, hand = self.rng.random(), self.loaded.play.hand
        is_short_handed = sum(seat.is_ready for seat in self.loaded.seats) < 2
        if roll < 0.22 or (is_short_handed and self.rng.random() < 0.7):
            self._come_or_go(self.rng.choice(self.players))
        elif roll < 0.225:
            self._interfere()
        elif hand and roll < 0.95:
            self._act(hand)
        else:
            self._wait(hand)

    def _come_or_go(self, player):
        rng, seat, who = self.rng, self.loaded.seat_of(player.id), {"table_id": self.id, "player": player}
        if seat is None:
            try:
                wanted = rng.choice([None, rng.randint(1, self.loaded.table.seat_count)])
                seats.take_seat(**who, buy_in=rng.choice([3, 12, 60, 300]), seat=wanted, post_blind=rng.random() < 0.5)
            except Invalid as short:
                seats.take_seat(**who, buy_in=short.extra["min_amount"])
            except Conflict:
                rng.choice([seats.join_waiting_list, seats.leave_waiting_list])(**who)
        elif not seat.stack:
            seats.top_up(**who, amount=rng.choice([4, 40, 200]))
        elif seat.sitting_out:
            seats.update_seat(**who, sitting_out=False, post_blind=rng.random() < 0.5)
        else:
            rng.choice(
                [
                    lambda: seats.leave_seat(**who),
                    lambda: seats.update_seat(**who, sitting_out=True),
                    lambda: seats.top_up(**who, amount=rng.randint(1, 80)),
                    lambda: seats.update_seat(**who, client_seed=str(rng.random())),
                    lambda: seats.update_seat(**who, straddle=rng.random() < 0.4),
                    *[lambda: self._pre_act(who)] * 3,
                ]
            )()

    def _pre_act(self, who):
        if hand := self.loaded.play.hand:
            kind = self.rng.choice(PRE_ACTIONS)
            amount = 10 if kind == "call" else None
            actions.set_pre_action(**who, hand_id=hand.id, street=hand.engine.street, kind=kind, amount=amount)

    def _interfere(self):
        if self.rng.random() < 0.4:
            floor.void_hand(table_id=self.id, by=STAFF)
        else:
            changes = {"free_entry": self.rng.random() < 0.3, "next_hand_seconds": self.rng.choice([0, 1])}
            floor.update_table(table_id=self.id, changes=changes, by=STAFF)

    def _act(self, hand):
        turn = self.watchers[-1].table["hand"]["turn"]
        choice = self.rng.choice(turn["legal_actions"])
        to = self.rng.choice([choice["min"], choice["min"], choice["max"]]) if "min" in choice else None
        [player] = [player for player in self.players if player.id == self.loaded.seat_at(turn["seat"]).player_id]
        try:
            actions.submit_action(table_id=self.id, player=player, turn=turn["id"], kind=choice["type"], to=to)
        except Exception as error:
            raise AssertionError("A listed action was refused.") from error

    def _wait(self, hand):
        """A table with two ready players never stalls: when nobody acts, the clock moves it on."""
        before = self.loaded.table
        can_deal = sum(seat.is_ready for seat in self.loaded.seats) > 1
        self.time.advance(ACTION_SECONDS + TIME_BANK_SECONDS if hand else NEXT_HAND_SECONDS)
        after = store.load(self.id)
        if hand:
            assert not after.play.hand or after.play.hand.turn.id > hand.turn.id
        elif can_deal:
            assert after.table.hand_count > before.hand_count

    def _audit(self, ready_before):
        sequence, self.loaded = self.loaded.table.sequence, store.load(self.id)
        assert (self.loaded.table.fault, self.loaded.table.clock_error) == ("", "")
        news = events.read(self.id, after=sequence, batches=10)
        for watcher in self.watchers:
            watcher.follow(news, self.loaded)
        for event in news:
            self.seen.update([event.type, event.data.get("type"), event.data.get("source")])
            if event.type in ("hand_finished", "hand_voided"):
                self._check_big_blind(Hand.objects.get(id=event.data["hand_id"]).record)
            elif event.type == "hand_started":
                self._check_nobody_was_skipped(event.data["hand"], ready_before)
        if any(event.type in ("hand_finished", "seat_left", "seat_taken") for event in news):
            self._check_chips()

    def _check_chips(self):
        table = self.watchers[-1].table
        seen = sum(seat["stack"] + seat["pending_top_up"] for seat in table["seats"]) + (table["hand"] or {}).get(
            "pot", 0
        )
        elsewhere = Account.objects.exclude(id__in=["house", f"table:{self.id}"]).aggregate(all=Sum("balance"))["all"]
        assert seen + elsewhere == WALLET * len(self.players)

    def _check_nobody_was_skipped(self, hand, ready_before):
        """Whoever was ready all along, dealt in or waiting, is not passed by the big blind."""
        live, last = self.loaded.play.hand, self.last_record
        if last and live and live.id == hand["id"] and not live.button_drawn:
            ready = ready_before & {seat.number for seat in self.loaded.seats if seat.is_ready}
            assert not [seat for seat in ready if lies_between(seat, last["big_blind_seat"], live.big_blind_seat)]

    def _check_big_blind(self, record):
        last, big_blind = self.last_record, record["big_blind_seat"]
        payer = self.loaded.seat_at(big_blind)
        if last and not record["button_drawn"]:
            assert big_blind != last["big_blind_seat"]
            assert not [
                each for each in record["players"] if lies_between(each["seat"], last["big_blind_seat"], big_blind)
            ]
            assert payer is None or payer.id != self.last_big_blind
        dealt = [player["seat"] for player in record["players"]]
        self.seen.update([f"{len(dealt)} players", f"{len(record['pots'])} pots"])
        self.seen.update(["dead button"] * (record["button"] not in dealt))
        self.seen.update(["dead small blind"] * (record["small_blind_seat"] is None))
        self.last_record, self.last_big_blind = record, payer and payer.id


def lies_between(seat, start, end):
    return 0 < (seat - start) % 100 < (end - start) % 100


def as_json(value):
    return orjson.loads(orjson.dumps(value))
