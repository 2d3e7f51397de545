"""The page's addresses. `/` is a player's door, and `/watch` the shared screen's."""

from collections.abc import Iterable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from tock_client.consoles.page import limits
from tock_client.consoles.page.drawing.sheets import draw_shell
from tock_client.consoles.page.guests import Guests, Visitor
from tock_client.consoles.page.limits import Allowance
from tock_client.consoles.page.profile import Cookie
from tock_client.consoles.page.web.guards import Guards, address_of, language_of
from tock_client.consoles.page.web.tabs import Tab
from tock_client.words.language import _

_STATIC = Path(__file__).parents[1] / "static"
# Windows can be set to give a script another type, which `nosniff` would then refuse.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_COOKIE_SECONDS = 365 * 24 * 3600


class Door:
    """Each has a cookie of its own, so one browser can be a player and a shared screen."""

    def __init__(self, guests: Guests, requests: Allowance, *, shared: bool) -> None:
        self._guests = guests
        self._requests = requests
        self._shared = shared
        self._path = "/watch" if shared else ""
        self._cookie = "tock-screen" if shared else "tock"

    def routes(self) -> list[BaseRoute]:
        return [
            Route(self._path or "/", self._page),
            Route(f"{self._path}/keep", self._keep, methods=["POST"]),
            Route(f"{self._path}/record", self._record),
            WebSocketRoute(f"{self._path}/socket", self._socket),
        ]

    def _visitor(self, request: HTTPConnection) -> Visitor:
        cookie = Cookie.read(request.cookies.get(self._cookie))
        host = request.headers["host"]
        return Visitor(cookie, self._shared, address_of(request), language_of(request), host)

    def _with_cookie(self, response: Response, visitor: Visitor) -> Response:
        guest = self._guests.find(visitor)
        cookie = guest.profile.cookie if guest else visitor.cookie
        response.set_cookie(self._cookie, cookie.written(), _COOKIE_SECONDS, httponly=True)
        return response

    async def _page(self, request: Request) -> Response:
        visitor = self._visitor(request)
        return self._with_cookie(HTMLResponse(draw_shell(self._path, visitor.language)), visitor)

    async def _keep(self, request: Request) -> Response:
        return self._with_cookie(Response(status_code=204), self._visitor(request))

    async def _record(self, request: Request) -> Response:
        guest = self._guests.find(self._visitor(request))
        if guest is None or not guest.profile.last_record:
            return PlainTextResponse(_("No finished game is recorded yet."), 404)
        saving = {"Content-Disposition": f'attachment; filename="{guest.profile.record_name}"'}
        return Response(guest.profile.last_record, 200, saving, "application/octet-stream")

    async def _socket(self, socket: WebSocket) -> None:
        await Tab(socket, self._visitor(socket), self._requests).attend(self._guests)


def page_app(guests: Guests, names: Iterable[str]) -> ASGIApp:
    """`names` are those by which this machine may be called, beside its own."""
    requests = Allowance(*limits.REQUESTS_AN_ADDRESS)
    doors = [Door(guests, requests, shared=shared) for shared in (False, True)]
    files = [_file(path) for path in _STATIC.iterdir() if path.suffix in _TYPES]
    app = Starlette(routes=[*(route for door in doors for route in door.routes()), *files])
    return Guards(app, names, requests)


def _file(path: Path) -> Route:
    """Read once, so that no request ever names a file."""
    content = path.read_bytes()

    async def reply(_request: Request) -> Response:
        return Response(content, media_type=_TYPES[path.suffix])

    return Route(f"/static/{path.name}", reply)
