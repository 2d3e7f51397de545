"""Going through a finished game again."""

from tock_client.flows.menus import Item
from tock_client.flows.reviewing import review
from tock_client.flows.user import User
from tock_client.library.client import Client
from tock_client.play.replay import Replay
from tock_client.profile.profile import PastGame
from tock_client.words.language import _, explain, listed
from tock_client.words.lines import Line
from tock_client.words.narrator import shown_name
from tock_client.words.rules import rules_briefly
from tock_protocol.errors import TockError
from tock_protocol.record.model import Record


async def replay(user: User, record: Record, client: Client | None = None) -> None:
    console, notation = user.console, user.profile.settings.notation
    moments = await user.servers.retell(record, client)
    replayed = Replay(record, moments, spoken=console.spoken, notation=notation)
    while await console.replay(replayed):
        replayed.running = False
        with console.or_notice():
            await review(user, record, client)


async def replay_a_past_game(user: User) -> None:
    games, damaged = user.profile.past_games()
    if not games:
        raise TockError("No finished game is recorded yet.")
    entries: list[Item[PastGame] | Line] = [
        *map(_past_item, games),
        *(Line(explain(error), "warning") for error in damaged),
    ]
    game = None
    while game := await user.console.choose(_("Past games"), entries, game):
        await replay(user, game.read())


def _past_item(game: PastGame) -> Item[PastGame]:
    heading = game.heading
    outcome = _("won") if heading.you in heading.winners else _("lost")
    if not (heading.you and heading.winners):
        outcome = _("drawn") if heading.you else _("watched")
    label = f"{heading.date.astimezone():%Y-%m-%d %H:%M}  {heading.table}, {outcome}"
    players = listed(shown_name(player.name) for player in heading.players.values())
    return Item(label, game, f"{players}; {rules_briefly(heading.rules)}")
