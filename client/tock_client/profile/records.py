"""Reading the file of a finished game."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tock_client.profile.files import naming_failures
from tock_protocol.record.model import Heading, Record
from tock_protocol.record.reading import content_of, read_heading, read_record

T = TypeVar("T")


def load_record(path: Path) -> Record:
    return _read(path, read_record)


def load_heading(path: Path) -> Heading:
    return _read(path, read_heading)


def _read(path: Path, read: Callable[[bytes], T]) -> T:
    with naming_failures(path), path.open("rb") as file:
        return read(content_of(file))
