"""Joins, leaves, drops, pauses, repeated acts, full disks and crashes, in a seeded disorder."""

import logging
from collections import Counter
from random import Random

import pytest

from tests.support.club import BOT_DELAY, GRACE
from tests.support.guests import NAMES


class Evening:
    def __init__(self, club, dice):
        self.club, self.dice = club, dice
        club.says = {"understands": ["clock"]}
        self.guests = [club.guest(name) for name in NAMES[:6]]
        self.host = self.guests[0]  # never leaves, so that the table lasts
        self.table = self.host.ok(
            "create", rules={"options": ["fast-start"]}, take_back=True, clock=40
        )["table"]
        self.host.ok("watch")
        self.last_acts = {}
        self.accepted = Counter()

    def step(self):
        guest = self.dice.choice(self.guests)
        if not guest.connected:
            return self.come_back(guest)
        steps = {
            self.act: 30,
            self.enter: 6,
            self.wait: 6,
            self.repeat: 4,
            self.command: 4,
            self.pause: 2,
            self.drop: 2,
            self.meddle: 8,
            self.leave: 1,
            self.crash: 0.3,
        }
        [step] = self.dice.choices(list(steps), list(steps.values()))
        if step == self.crash or self.dice.random() > 0.05:
            return step(guest)
        with self.club.read_only_disk():
            return step(guest)

    def come_back(self, guest):
        if guest.table is None:
            guest.token = None
        guest.come_back()

    def seat(self, guest):
        return guest.view["seat"] if guest.table and guest.updates else None

    def act(self, guest):
        waiting = [one for one in self.guests if one.connected and self.seat(one) and one.prompt]
        if not waiting:
            return self.club.wait(BOT_DELAY)
        guest = self.dice.choice(waiting)
        reply = guest.ask("act", **(act := guest.answer(self.dice)))
        assert reply.get("code") in (None, "storage")
        if reply["type"] == "ok":
            self.last_acts[guest] = act
            self.accepted[act["prompt"]] += 1
        return None

    def repeat(self, guest):
        if self.seat(guest) and guest in self.last_acts:
            before = self.club.everything()
            guest.ok("act", **self.last_acts[guest])
            assert self.club.everything() == before

    def enter(self, guest):
        kind = self.dice.choice(["join", "join", "watch"])
        if guest.table is None:
            self.last_acts.pop(guest, None)
        if guest.ask(kind, table=self.table)["type"] == "ok":
            guest.table = self.table

    def leave(self, guest):
        if guest is not self.host and guest.ask("leave")["type"] == "ok":
            guest.table = None

    def command(self, guest):
        if self.host.connected:
            watching = [one["id"] for one in self.host.view["spectators"]] or [""]
            self.host.ask(
                self.dice.choice(
                    ["start", "add_bot", "give_seat", "give_seat", "remove", "move_for"]
                ),
                seat=self.dice.choice("abcd"),
                spectator=self.dice.choice(watching),
                level="random",
            )

    def meddle(self, guest):
        kind = self.dice.choice(["take_back", "take_back", "sleep", "nudge", "ask_seat"])
        guest.ask(kind, asleep=self.dice.random() < 0.3, seat=self.dice.choice("abcd"))

    def pause(self, guest):
        guest.ask("pause", paused=self.dice.random() < 0.2)

    def wait(self, guest):
        self.club.wait(self.dice.choice([BOT_DELAY, BOT_DELAY, GRACE]))

    def drop(self, guest):
        guest.drop()

    def crash(self, guest):
        self.club.restart()

    def check(self):
        state = self.club.database.table(self.table)
        if table := self.club.open_tables.tables.get(self.table):
            assert table.state == state
        assert set(self.accepted.values()) <= {1}
        present = [guest for guest in self.guests if guest.connected and guest.table]
        seats = [seat for guest in present if (seat := guest.view["seat"])]
        assert len(seats) == len(set(seats))
        assert sum(guest.view["owner"] for guest in present) == (
            bool(seats) or self.host in present
        )
        for guest in present:
            seat, game = guest.view["seat"], state.snapshot
            assert guest.update["seq"] == state.seq
            assert {one["seat"] for one in guest.view["seats"] if one["connected"]} == {
                *seats,
                *(seat for seat, taken in state.seats.items() if taken.bot),
            }
            assert sorted(guest.view["hand"]) == sorted(game.hands[seat] if game and seat else ())
            due = game and seat and not state.paused and seat in (game.turn, *game.givers)
            assert bool(guest.prompt) == bool(due)
        if game := state.snapshot:
            self.check_cards(game, state.resolved)
            log, _ = self.club.database.log(state.game.id, state.seq, 10**6)
            positions = [event.position for event in log if event.type in ("start", "play")]
            assert positions[-1] == game.position

    @staticmethod
    def check_cards(game, rules):
        held = [card for hand in game.hands.values() for card in hand]
        on_their_way = [
            card for seat, card in game.given.items() if rules.receiver(seat) in game.givers
        ]
        cards = [*held, *on_their_way, *game.stock, *game.discards]
        assert sorted(cards) == sorted(rules.all_cards())


@pytest.mark.parametrize("seed", range(4))
def test_an_unruly_evening(club, caplog, seed):
    evening = Evening(club, Random(seed))
    for _ in range(500):
        evening.step()
        evening.check()
    assert len(evening.accepted) > 20
    for guest in evening.guests:
        seqs = [update["seq"] for update in guest.updates]
        assert seqs == sorted(seqs)
        assert "internal" not in {message.get("code") for message in guest.messages}
    faults = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert {record.name for record in faults} <= {"tock_server.store.store"}
