"""One tab's socket: pictures go out, and answers come in."""

from contextlib import suppress

import msgspec
import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from tock_client.consoles.page import limits
from tock_client.consoles.page.display import picture_of
from tock_client.consoles.page.drawing.sheets import draw_message
from tock_client.consoles.page.guests import Guest, Guests, Visitor
from tock_client.consoles.page.limits import Allowance
from tock_client.consoles.page.messages import Answer, Told, Visibility
from tock_client.consoles.page.web.guards import too_fast
from tock_client.library.tasks import background
from tock_client.profile.settings import Settings
from tock_client.words.language import _, explain, speak_for
from tock_protocol.errors import TockError

_POLICY_VIOLATION = 1008
_HEARD = msgspec.json.Decoder(Answer | Visibility)


class Tab:
    def __init__(self, socket: WebSocket, visitor: Visitor, requests: Allowance) -> None:
        self._socket = socket
        self._visitor = visitor
        self._requests = requests
        self._messages = Allowance(*limits.MESSAGES_A_SOCKET)
        self._settings = Settings(language=visitor.language)

    async def attend(self, guests: Guests) -> None:
        with suppress(WebSocketDisconnect):
            await self._socket.accept()
            try:
                await self._follow(guests.admit(self._visitor))
            except TockError as error:
                await self._part(explain(error), _("Try again"))
                await self._socket.close(_POLICY_VIOLATION)

    async def _follow(self, guest: Guest) -> None:
        self._settings = guest.profile.settings
        speak_for(self._settings)
        with trio.CancelScope() as tab:
            guest.take_over(tab)
            try:
                async with background() as nursery:
                    nursery.start_soon(self._tell, guest)
                    nursery.start_soon(self._listen, guest, nursery.cancel_scope)
                    await guest.ended.wait()
            finally:
                guest.let_go(tab)
        if tab.cancel_called:
            await self._part(_("Tock is now open in another tab."), _("Use this one"))

    async def _tell(self, guest: Guest) -> None:
        beat_at = trio.current_time() + limits.BEAT_SECONDS
        while True:
            told = Told()
            try:
                with trio.move_on_at(beat_at):
                    told = await guest.display.news()
            except Exception:
                guest.life.cancel()  # or the next socket would fail on the same picture
                raise
            if trio.current_time() >= beat_at:
                told.beat, beat_at = True, trio.current_time() + limits.BEAT_SECONDS
            if told != Told():
                await self._send(told)

    async def _listen(self, guest: Guest, until_gone: trio.CancelScope) -> None:
        while True:
            until_gone.relative_deadline = limits.SILENCE_SECONDS
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect":
                return until_gone.cancel()
            if not (self._messages.spend() and self._requests.spend(self._visitor.address)):
                raise too_fast()
            try:
                heard = _HEARD.decode(message.get("text") or "")
            except (msgspec.DecodeError, RecursionError):
                raise TockError("The host did not understand this page. Load it again.") from None
            if isinstance(heard, Visibility):
                guest.sleep(heard.hidden)
            else:
                guest.display.take(heard)

    async def _part(self, why: str, way_back: str) -> None:
        await self._send(Told(picture_of(draw_message(why, way_back), self._settings), last=True))

    async def _send(self, told: Told) -> None:
        await self._socket.send_text(msgspec.json.encode(told).decode())
