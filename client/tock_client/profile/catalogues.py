"""Compiled translations, kept because compiling one takes a seventh of the time to start."""

import gettext
import io
import struct
import zlib
from contextlib import suppress
from pathlib import Path

from tock_client.profile.files import folder, write_whole
from tock_protocol.errors import TockError
from tock_protocol.programs.home import tock_home


def load_catalogue(source: Path) -> gettext.GNUTranslations:
    name = f"{source.stem}-{zlib.crc32(source.read_bytes()):08x}.mo"
    with suppress(OSError, ValueError, LookupError, struct.error):  # not there yet, or damaged
        return gettext.GNUTranslations(io.BytesIO((tock_home() / "cache" / name).read_bytes()))
    import polib

    compiled = polib.pofile(str(source), encoding="utf-8").to_binary()
    with suppress(OSError, TockError):
        write_whole(folder("cache") / name, compiled)
    return gettext.GNUTranslations(io.BytesIO(compiled))
