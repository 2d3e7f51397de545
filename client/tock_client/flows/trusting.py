"""When a server that the player has met shows another certificate, or none."""

from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.library.errors import Untrusted
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_protocol.errors import TockError


async def ask_to_trust(user: User, server: str, change: Untrusted) -> None:
    """Returns once the player has trusted what the server shows now. Piped input never does."""
    certificates = user.servers.certificates
    if certificates is None:
        raise change
    if not user.console.interactive:
        raise how_to_trust(change, certificates.file(server))
    advice = (
        _("Trust it only if its host sees that new code, in the lobby or the table's menu.")
        if change.fingerprint
        else _("If you trust it, anyone on the network can see your cards and take your seat.")
    )
    told = [
        Line(explain(change), "warning"),
        Line(),
        Line(_("Nothing secret has been sent to it.")),
        Line(advice),
    ]
    items = [Item(_("Stay away"), False), Item(_("Trust it from now on"), True)]
    if not await user.console.menu(lambda: Menu(_("This server has changed"), items, told)):
        raise TockError("You have stayed away from that server. Any seat of yours is kept.")
    certificates.keep(server, change.fingerprint)


def how_to_trust(change: Untrusted, file: object) -> TockError:
    return TockError("{change} To trust it, delete {file}", change=explain(change), file=file)
