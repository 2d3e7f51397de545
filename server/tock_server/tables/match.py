"""A table counts its games and who won them, until its teams change."""

from collections import Counter

from msgspec.structs import replace

from tock_protocol.messages.update import Match
from tock_protocol.record.model import Player
from tock_server.tables.state import TableState, Tally


def shown(state: TableState) -> Match:
    """In the lobby, what the next game would start from."""
    tally = state.tally if state.stage != "lobby" and state.tally else carried_on(state)
    team = _winning_team(state, tally)
    return Match(tally.games, tally.wins, None if team is None else state.resolved.teams[team])


def carried_on(state: TableState) -> Tally:
    """A team keeps its wins in other seats. Other teams, or a match that is won, start from 0."""
    teams, tally = _teams(state), state.tally
    if tally and Counter(teams) == Counter(tally.teams) and _winning_team(state, tally) is None:
        wins = dict(zip(tally.teams, tally.wins, strict=True))
        return Tally(teams, tuple(wins[team] for team in teams), tally.games)
    return Tally(teams, (0,) * len(teams), 0)


def after_game(state: TableState, winners: tuple[str, ...]) -> Tally:
    """A seat that changed hands during the game carries its team's wins on."""
    tally = state.tally or carried_on(state)
    won = [team == winners for team in state.resolved.teams]
    wins = tuple(map(sum, zip(tally.wins, won, strict=True)))
    return Tally(_teams(state), wins, tally.games + 1)


def renamed(tally: Tally, before: Player, after: Player) -> Tally:
    teams = [_in_order([after if who == before else who for who in team]) for team in tally.teams]
    return replace(tally, teams=tuple(teams))


def _winning_team(state: TableState, tally: Tally) -> int | None:
    best_of, most = state.settings.best_of, max(tally.wins)
    decided = best_of and most > best_of // 2 and tally.wins.count(most) == 1
    return tally.wins.index(most) if decided else None


def _teams(state: TableState) -> tuple[tuple[Player, ...], ...]:
    """By name, so that somebody who comes back with a new token is still the same person."""
    return tuple(
        _in_order([state.seats[seat].as_recorded() for seat in team if seat in state.seats])
        for team in state.resolved.teams
    )


def _in_order(team: list[Player]) -> tuple[Player, ...]:
    return tuple(sorted(team, key=lambda who: who.name))
