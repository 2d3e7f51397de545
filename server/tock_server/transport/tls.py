"""TLS on the game's own port, under a certificate that the server makes for itself."""

import logging
import ssl
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

import trio

from tock_protocol.fingerprints import fingerprint_of, short_code
from tock_protocol.messages.replies import Refusal
from tock_server.transport.direct_stream import DirectStream, TakeTurn

_HANDSHAKE = b"\x16"  # how TLS begins, and no frame can
_CERTIFICATE = "-----BEGIN CERTIFICATE-----"

log = logging.getLogger(__name__)


class Tls:
    def __init__(self, fetch: Callable[[], Awaitable[str]], file: Path, *, required: bool) -> None:
        """`fetch` gives the key and the certificate. `ssl` can read them only from a `file`."""
        self._fetch = fetch
        self._file = file
        self._required = required
        self._context: ssl.SSLContext | None = None
        self._loading = trio.Lock()

    async def prepare(self) -> ssl.SSLContext:
        """Otherwise the first handshake does this, so that a host's lobby need not wait for it."""
        async with self._loading:
            if self._context is None:
                try:
                    self._context = await trio.to_thread.run_sync(self._load, await self._fetch())
                except (OSError, ImportError) as error:
                    log.error("No link can be encrypted, for want of a certificate: %s", error)
                    raise Refusal(
                        "storage", "The server cannot use its certificate ({cause}).", cause=error
                    ) from None
            return self._context

    async def upgrade(self, stream: DirectStream, take_turn: TakeTurn) -> trio.abc.Stream:
        if (first := await stream.peek()) == _HANDSHAKE:
            stream.take_turn = take_turn  # a handshake is work too
            return trio.SSLStream(stream, self._context or await self.prepare(), server_side=True)
        if first and self._required:
            raise Refusal(
                "not_allowed",
                "This server takes only encrypted connections. Upgrade Tock, or have your program "
                "connect with TLS.",
            )
        return stream

    def _load(self, pem: str) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.options |= ssl.OP_NO_RENEGOTIATION
        context.num_tickets = 0
        # Left alone if it is right, so that a server can start on a full disk.
        if not self._file.exists() or self._file.read_bytes() != pem.encode():
            self._file.write_bytes(pem.encode())
        context.load_cert_chain(self._file)
        fingerprint = fingerprint_of(ssl.PEM_cert_to_DER_cert(pem[pem.index(_CERTIFICATE) :]))
        log.info("Players can check an encrypted link by its code: %s", short_code(fingerprint))
        return context


def new_certificate() -> str:
    """A key and its self-signed certificate, as PEM. Only its fingerprint is ever checked."""
    # A tenth of a second to import, for something that a server does once in its life.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Tock")
    always = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), *always
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (secret + draft.sign(key, hashes.SHA256()).public_bytes(pem)).decode()
