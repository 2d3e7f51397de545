"""No message lets its receiver learn a card that they could not see at a real table."""

import re
from random import Random

import pytest

from tests.support.club import BOT_DELAY
from tests.support.guests import asked
from tock_protocol.cards import packs

PACK = packs(1, jokers=0)
CARD = re.compile(r"\b(?:[2-9AJQK]|10)[SHDC]\b")


class Stacked(Random):
    """Shuffles as ever, and then puts some cards in the place of others."""

    def __init__(self, purpose, swaps):
        super().__init__(purpose)
        self._swaps = swaps

    def shuffle(self, cards):
        super().shuffle(cards)
        cards[:] = [self._swaps.get(card, card) for card in cards]


def pry(guest, open_prompts):
    """Every request whose answer, or whose refusal, might turn on a hidden card."""
    for kind in ("tables", "log", "hint", "record"):
        guest.ask(kind)
    guest.ask("record", game=guest.view["game"])
    for card in PACK[::4]:
        guest.ask("preview", move=card)
    for prompt in (0, *open_prompts):
        for card in PACK[::3]:
            if card not in guest.view["hand"]:
                guest.ask("act", prompt=prompt, move=f"give {card}")
                guest.ask("act", prompt=prompt, move=f"{card} camp-a18")
    guest.come_back()


def transcript(clubs, seat, moves, swaps, script=None):
    """What one seat, or a spectator, hears; the moves made; and the cards that stayed hidden."""
    club, dice = clubs(dice=lambda purpose: Stacked(purpose, swaps)), Random(moves)
    guests = club.game(rules={"options": ["fast-start"]})
    watcher = guests["abcd".index(seat)] if seat else club.spectator(guests[0])
    made, seen = [], set(club.state(watcher).snapshot.hands.get(seat, ()))
    for number in range(moves):
        guest = asked(guests)
        move = script[number] if script else guest.answer(dice)["move"]
        swapped = CARD.sub(lambda card: swaps.get(card[0], card[0]), move)
        guest.ok("act", prompt=guest.prompt["id"], move=swapped)
        made.append(move)
        game = club.state(watcher).snapshot
        seen |= {*game.discards, *game.hands.get(seat, ())}
    pry(watcher, club.state(watcher).prompts.values())
    return watcher.messages, made, [card for card in PACK if card not in seen]


@pytest.mark.parametrize("seat", ["a", "d", None])
@pytest.mark.parametrize("moves", [0, 2, 3, 4, 9, 26, 33])
def test_dealing_the_hidden_cards_differently_changes_no_message(clubs, seat, moves):
    heard, made, hidden = transcript(clubs, seat, moves, {})
    swaps = dict(zip(hidden, hidden[5:] + hidden[:5], strict=True))
    assert len(swaps) > 10
    assert transcript(clubs, seat, moves, swaps, made)[0] == heard


@pytest.mark.parametrize(
    "rules", [{}, {"preset": "pioche"}, {"preset": "faucheuse", "options": ["skip-10"]}]
)
def test_no_update_names_a_hidden_card_even_with_bots_and_stand_ins(club, rules):
    alice, bruno, chloe = club.game(3, "random", rules=rules)
    zoe, dice = club.spectator(alice), Random(1)
    chloe.drop()
    alice.ok("add_bot", seat="c")
    for _ in range(100):
        before = club.state(alice).snapshot
        heard = {guest: len(guest.messages) for guest in (alice, bruno, zoe)}
        if guest := asked([alice, bruno]):
            guest.play(dice)
        else:
            club.wait(BOT_DELAY)
        after = club.state(alice).snapshot
        if len(after.discards) < len(before.discards) or not after.discards:
            continue  # a shuffle has hidden the card just played
        for guest, seat in ((alice, "a"), (bruno, "b"), (zoe, None)):
            known = {*after.discards, *before.hands.get(seat, ()), *after.hands.get(seat, ())}
            assert set(CARD.findall(str(guest.messages[heard[guest] :]))) <= known


def test_a_gift_is_seen_only_once_ones_own_has_been_given(club):
    alice, _, chloe, _ = club.game()
    gift = chloe.play()["move"].split()[1]
    assert gift not in str(alice.messages)
    assert gift not in chloe.view["hand"]
    alice.play()
    assert (alice.view["received"], gift in alice.view["hand"]) == (gift, True)


def test_there_is_no_record_before_the_end(club):
    alice, bruno = club.game(2)
    zoe, stranger, game = club.spectator(alice), club.guest(), alice.view["game"]
    alice.play()
    for guest in (alice, zoe):
        assert guest.refused("record") == guest.refused("record", game=game) == "not_allowed"
    bruno.ok("leave")
    for guest in (bruno, stranger):
        assert guest.refused("record", game=game) == "no_such_game"


def test_nobody_is_told_anothers_token(club):
    guests = club.game(2)
    guests.append(club.spectator(guests[0]))
    for guest in guests:
        guest.ok("tables")
        for other in guests:
            assert (other.token[:12] in str(guest.messages)) == (other is guest)
