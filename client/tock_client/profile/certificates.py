"""The fingerprint of each server's certificate, from the first time that it was met."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from tock_client.profile.files import delete, naming_failures, read_numbered, subfolder, write_whole
from tock_client.profile.settings import FORMAT
from tock_protocol.fingerprints import checked_fingerprint


class _Known(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    server: str
    fingerprint: str


class Certificates:
    """A file for each server, since several `tock` programs may share the folder."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def fingerprint(self, server: str) -> str | None:
        """A damaged file is an error, and never the same as none."""
        with naming_failures(self.file(server)), suppress(FileNotFoundError, NotADirectoryError):
            return checked_fingerprint(read_numbered(self.file(server), _Known).fingerprint)
        return None

    def keep(self, server: str, fingerprint: str | None) -> None:
        if fingerprint is None:
            delete(self.file(server))
        else:
            subfolder(self._home, "certificates")
            content = msgspec.json.encode(_Known(server=server, fingerprint=fingerprint))
            write_whole(self.file(server), content)

    def file(self, server: str) -> Path:
        """Named by a hash, so that no server chooses a path."""
        name = hashlib.sha256(server.encode()).hexdigest()[:16]
        return self._home / "certificates" / f"{name}.json"
