"""What every request must pass, and the headers of every reply."""

import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tock_client.consoles.page.limits import Allowance
from tock_client.profile.settings import Settings
from tock_client.words.language import _, best_language, explain, speak_for
from tock_protocol.errors import TockError

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def language_of(request: HTTPConnection) -> str:
    """Browsers list their languages by falling preference."""
    accepted = request.headers.get("accept-language", "").split(",")
    return best_language(entry.partition(";")[0].strip() for entry in accepted)


class Guards:
    def __init__(self, app: ASGIApp, names: Iterable[str], requests: Allowance) -> None:
        own = socket.gethostname()
        self._app = app
        self._names = {name.lower() for name in ("localhost", own, f"{own}.local", *names)}
        self._requests = requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        host = request.headers.get("host", "").lower()
        ours = self._is_ours(host)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Safari before 15.4 does not count a socket as 'self'.
                policy = _POLICY.format(socket=f" ws://{host}" if ours and "[" not in host else "")
                headers["Content-Security-Policy"] = policy
            await send(message)

        speak_for(Settings(language=language_of(request)))
        await (self._refusal(request, host, ours) or self._app)(scope, receive, send_with_headers)

    def _is_ours(self, host: str) -> bool:
        """Any site can point a name of its own at this machine, but not an address."""
        if not (found := _HOST.fullmatch(host)):
            return False
        try:
            ip_address(found["ipv6"] or found["name"])
        except ValueError:
            return found["name"] in self._names
        return True

    def _refusal(self, request: HTTPConnection, host: str, ours: bool) -> Response | None:
        if not self._requests.spend(address_of(request)):
            return PlainTextResponse(explain(too_fast()), 429, {"Retry-After": "1"})
        if not ours:
            return PlainTextResponse(
                _("This page does not answer to that name. Use the address that the host shows."),
                421,
            )
        origin = request.headers.get("origin")
        only_reads = origin is None and request.scope.get("method") in ("GET", "HEAD")
        if not only_reads and origin not in (f"http://{host}", f"https://{host}"):
            return PlainTextResponse(_("Another site may not use this page."), 403)
        return None


def too_fast() -> TockError:
    return TockError("Too many requests have come from this device. Wait a moment.")
