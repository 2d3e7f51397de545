"""Opening a stream to a server, inside TLS where that is wanted and the server has it."""

import socket
import ssl
from contextlib import suppress

import trio

from tock_client.library.errors import ConnectionLost, no_answer
from tock_protocol.fingerprints import fingerprint_of
from tock_protocol.network import Address, link_options


async def dial(address: Address, *, encrypt: bool) -> tuple[trio.abc.Stream, str | None]:
    """The stream, and the fingerprint of the server's certificate if it is encrypted."""
    if encrypt:
        # No authority vouches for a server. The handshake proves that it holds its certificate.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        stream = trio.SSLStream(await _connected(address), context)
        certificate = None
        try:
            with suppress(trio.BrokenResourceError):  # an earlier server answers `bad_frame`
                await stream.do_handshake()
                certificate = stream.getpeercert(binary_form=True)
        finally:
            if not certificate:
                await trio.aclose_forcefully(stream)
        if certificate:
            return stream, fingerprint_of(certificate)
    return await _connected(address), None


async def _connected(address: Address) -> trio.SocketStream:
    try:
        stream = await trio.open_tcp_stream(*address)
    except (socket.gaierror, ValueError):
        raise ConnectionLost(
            "No machine is known by the name '{name}'. Check the address shown in the host's "
            "lobby.",
            name=address.host,
        ) from None
    except OSError as error:
        raise no_answer(address) from error
    for option in link_options():
        with suppress(OSError):
            stream.setsockopt(*option)
    return stream
