from types import SimpleNamespace

from tests.support.consoles import Watched
from tock_client.flows import invitation
from tock_client.flows.user import User
from tock_client.launch.servers import LocalServers
from tock_client.library.discovery import Reach
from tock_client.library.tasks import background
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings
from tock_client.profile.tickets import OwnServer, Ticket


async def test_a_host_is_told_when_their_server_can_encrypt_nothing(tock_home, monkeypatch):
    reach, profile = Reach(("10.0.0.1",), (), None), FolderProfile(tock_home, Settings())
    user = User(Watched(profile.settings), profile, LocalServers(profile))
    ticket = Ticket(name="Léa", server="1", host="127.0.0.1", port=1, own=OwnServer("x", True, 0))
    told = invitation.Invitation(SimpleNamespace(user=user, ticket=ticket, client=reach))

    async def reach_of(address):
        return reach

    monkeypatch.setattr(invitation, "reach_of", reach_of)
    assert "encrypted" not in str(told.lines())
    async with background() as nursery:
        nursery.start_soon(told.follow)
        await user.console.change()
    assert told.lines()[0].text == "This link is not encrypted."
