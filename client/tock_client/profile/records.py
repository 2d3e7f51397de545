"""The folder of one's finished games."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from tock_client.profile.files import folder, naming_failures, write_whole
from tock_protocol.errors import TockError
from tock_protocol.programs.home import tock_home
from tock_protocol.record.model import Heading, Record, RecordError
from tock_protocol.record.reading import read_heading, read_record

T = TypeVar("T")

MAX_RECORD_BYTES = 64 * 1024 * 1024


class PastGame(NamedTuple):
    path: Path
    heading: Heading


def _mark(game: str, token: str) -> str:
    """Tells one player's copy of a game. Being a hash, it lets no server choose a path."""
    return hashlib.sha256(f"{game} {token}".encode()).hexdigest()[:10]


def record_path(game: str, token: str) -> Path | None:
    return next(folder("records").glob(f"*-{_mark(game, token)}.tock"), None)


def save_record(game: str, token: str, text: str) -> Record:
    record = read_record(content := text.encode())
    name = f"{record.heading.date.astimezone():%Y-%m-%d-%H%M%S}-{_mark(game, token)}.tock"
    write_whole(record_path(game, token) or folder("records") / name, content)
    return record


def load_record(path: Path) -> Record:
    return _read(path, read_record)


def past_games() -> tuple[list[PastGame], list[TockError]]:
    """The latest first, and what is wrong with each record that had to be passed over."""
    games, damaged = [], []
    for path in sorted((tock_home() / "records").glob("*.tock")):
        try:
            games.append(PastGame(path, _read(path, read_heading)))
        except TockError as error:
            damaged.append(error)
    return sorted(games, key=lambda game: (game.heading.date, game.path), reverse=True), damaged


def _read(path: Path, read: Callable[[bytes], T]) -> T:
    with naming_failures(path):
        if path.stat().st_size > MAX_RECORD_BYTES:
            raise RecordError("This is not a record of a game of Tock.")
        return read(path.read_bytes())
