"""What a player sets once."""

import getpass
from contextlib import suppress
from pathlib import Path

import msgspec

from tock_client.profile.files import FORMAT, folder, read_numbered, write_whole
from tock_protocol.programs.home import tock_home
from tock_protocol.text import is_name


class Settings(msgspec.Struct):
    format: int = FORMAT
    name: str | None = None
    language: str | None = None
    ascii: bool = False
    bell: bool = True
    animate: bool = True
    has_played: bool = False


def _path() -> Path:
    return tock_home() / "settings.json"


def load_settings() -> Settings:
    try:
        return read_numbered(_path(), Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()


def remember(**changes: object) -> None:
    """Only what has changed is written over: another `tock` may be running."""
    stored = load_settings()
    if (changed := msgspec.structs.replace(stored, **changes)) != stored:
        write_whole(folder() / _path().name, msgspec.json.format(msgspec.json.encode(changed)))


def account_name() -> str:
    with suppress(OSError, KeyError):
        if is_name(name := getpass.getuser()):
            return name.capitalize()
    return "Tock"
