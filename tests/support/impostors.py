"""Mocks on loopback that pose as a server, under a certificate of their own or in the clear."""

import ssl
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import trio

from tests.client.library.mocks import WELCOME, Peer, error
from tock_client.library.tasks import background
from tock_protocol.fingerprints import fingerprint_of
from tock_server.transport.tls import new_certificate


def _credentials():
    pem, context = new_certificate(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "pem")).write_text(pem)
        context.load_cert_chain(file)
    return context, fingerprint_of(ssl.PEM_cert_to_DER_cert(pem[pem.index("-----BEGIN CERT") :]))


@asynccontextmanager
async def posing_as(server, *, encrypts, port=0, refusal=None):
    """Gives its `port`, its `fingerprint`, and the messages that it has `heard`."""
    context, fingerprint = _credentials() if encrypts else (None, None)
    heard = []

    async def serve(stream):
        with suppress(trio.BrokenResourceError):
            if context:
                stream = trio.SSLStream(stream, context, server_side=True)
            elif await stream.socket.recv(1, trio.socket.MSG_PEEK) == b"\x16":
                await stream.receive_some()
                return await Peer(stream).send(error("bad_frame"))
            peer = Peer(stream)
            while True:
                heard.append(request := await peer.receive())
                welcome = WELCOME | {"id": request["id"], "server": server, "tables": []}
                await peer.send(error(refusal, request["id"]) if refusal else welcome)

    [listener] = await trio.open_tcp_listeners(port, host="127.0.0.1")
    async with background() as nursery:
        await nursery.start(trio.serve_listeners, serve, [listener])
        port = listener.socket.getsockname()[1]
        yield SimpleNamespace(port=port, fingerprint=fingerprint, heard=heard)
