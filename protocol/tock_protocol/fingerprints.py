"""How a server's certificate is known: by its fingerprint, and to people by a short code."""

import hashlib
import re

from tock_protocol.errors import TockError


def fingerprint_of(certificate: bytes) -> str:
    """The SHA-256 of its DER form, in hexadecimal."""
    return hashlib.sha256(certificate).hexdigest()


def checked_fingerprint(text: str) -> str:
    """Also as `openssl` writes it, in capitals and with colons."""
    if not re.fullmatch("[0-9a-f]{64}", fingerprint := text.lower().replace(":", "")):
        raise TockError(
            "'{text}' is not a fingerprint, which has 64 hexadecimal digits.", text=text
        )
    return fingerprint


def short_code(fingerprint: str) -> str:
    """Its first 64 bits. With many fewer, an impostor could search for a certificate to match."""
    return " ".join(fingerprint[start : start + 4] for start in range(0, 16, 4)).upper()
