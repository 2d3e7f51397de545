"""What every picture of a table shows: who leads, and what has just happened."""

from collections.abc import Iterable
from dataclasses import replace

from tock_client.history.race import pawns_home, share_of_race
from tock_client.play.journal import TURNS, Entry, Journal
from tock_client.play.scene import CardFace, LaidCard, Scene, Standing
from tock_client.play.table import Table
from tock_client.words.cards import card_briefly
from tock_client.words.events import logged, news
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator
from tock_protocol.board import EMPTY
from tock_protocol.messages import events
from tock_protocol.messages.update import View

_LAST_ENTRIES = 60


def told(narrator: Narrator, entries: Iterable[Entry]) -> list[Line]:
    lines = (logged(replace(narrator, names=names), event) for event, names in entries)
    return [line for line in lines if line]


def scene_of(view: View, narrator: Narrator, journal: Journal) -> Scene:
    rules = view.resolved
    position = view.position or rules.format_position(EMPTY)
    scene = Scene(view, narrator.names, position, view.name, _subtitle(view))
    scene.teams = standings(view, narrator, position)
    scene.cards = [CardFace(card, card_briefly(rules, card)) for card in view.hand]
    entries, last_cards, last_move = journal.entries[-_LAST_ENTRIES:], {}, None
    for event, _names in entries:
        if isinstance(event, events.Played | events.Discarded):
            scene.last_card = LaidCard(event.seat, event.card)
            last_cards[event.seat] = event.card
            last_move = event if isinstance(event, events.Played) else last_move
        elif isinstance(event, events.Folded):
            last_cards.pop(event.seat, None)
    for part in last_move.parts if last_move else ():
        scene.marks.leave_trail(part)
    scene.last_cards, scene.log = last_cards, told(narrator, entries)
    return scene


def resting_scene(table: Table) -> Scene:
    """The table with no move being chosen."""
    view, narrator = table.view, table.narrator
    scene = scene_of(view, narrator, table.journal)
    scene.text, scene.story, scene.numbered = table.coaching, table.story, table.names_squares
    if view.state == "over":
        scene.result, scene.score = narrator.result(view.winners or ()), score(view, narrator)
        return scene
    unseen = table.journal.since_turn_of(view.seat)
    scene.fresh, scene.news = len(told(narrator, unseen[-_LAST_ENTRIES:])), news_for(table)
    if view.received in view.hand:
        received = view.hand.index(view.received)
        scene.cards = [face._replace(new=n == received) for n, face in enumerate(scene.cards)]
    scene.cards_title = _("Your hand") if view.seat else ""
    scene.dimmed = bool(table.trouble) or view.paused
    if view.time_left:
        own_or_any = view.time_left.get(view.seat or "", min(view.time_left.values()))
        scene.seconds_left = table.left_of(own_or_any)
    return scene


def news_for(table: Table) -> list[Line]:
    """What has happened to the player since their last turn, and what waits for their answer."""
    view, narrator = table.view, table.narrator
    lines: list[Line] = []
    outdated = False  # a nudge or a take-back is news only until the next card is laid down
    for event, names in reversed(table.journal.since_turn_of(view.seat)):
        if not (outdated and isinstance(event, events.Nudged | events.TookBack)):
            lines[:0] = news(replace(narrator, names=names), event)
        outdated |= isinstance(event, TURNS)
    if view.seat and view.received:
        team = view.resolved.team_of(view.seat)
        giver, card = narrator.name(team[team.index(view.seat) - 1]), narrator.card(view.received)
        lines.append(Line(_("{player} gave you {card}.", player=giver, card=card), "strong"))
    for asking in view.spectators:
        if asking.asks and asking.id == view.you:
            lines.append(Line(_("You have asked for a seat. The host will answer."), "strong"))
        elif asking.asks and view.owner:
            asked = logged(narrator, events.AskedSeat(asking.asks, asking.name))
            lines += [asked._replace(style="warning")] if asked else []
    return list(dict.fromkeys(lines))


def standings(view: View, narrator: Narrator, position: str) -> list[Standing]:
    """The player's own team first."""
    rules, match = view.resolved, view.match
    shares = [share_of_race(rules, team, position) for team in rules.teams]
    wins = dict(enumerate(match.wins)) if match and (match.games or view.settings.best_of) else {}
    teams = [
        Standing(
            team,
            ", ".join(map(narrator.name, team)),
            pawns_home(rules, team, position),
            share,
            wins.get(number),
            leads=sum(other >= share for other in shares) == 1,
        )
        for number, (team, share) in enumerate(zip(rules.teams, shares, strict=True))
    ]
    return sorted(teams, key=lambda team: view.seat not in team.seats)


def score(view: View, narrator: Narrator) -> str:
    """How the match stands after a game, or in the lobby."""
    match = view.match
    if not match or not (match.games > 1 or view.settings.best_of or view.state == "lobby"):
        return ""
    if match.winners:
        games = " - ".join(map(str, sorted(match.wins, reverse=True)))
        return _(
            "The match goes to {names}, {score}.", names=narrator.people(match.winners), score=games
        )
    teams = sorted(zip(match.wins, view.resolved.teams, strict=False), key=lambda each: -each[0])
    return _(
        "Games won: {score}.",
        score=", ".join(f"{narrator.people(team)} ({wins})" for wins, team in teams),
    )


def _subtitle(view: View) -> list[str]:
    game = view.match.games + (view.state == "playing") if view.match else 1
    said = [_("deal {number}", number=view.deal)] if view.deal else []
    if best_of := view.settings.best_of:
        said.insert(0, _("game {number} of {count}", number=game, count=best_of))
    elif game > 1:
        said.insert(0, _("game {number}", number=game))
    return said
