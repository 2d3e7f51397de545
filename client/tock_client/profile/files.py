"""Reading a numbered file, writing one whole, and holding one against other `tock` programs."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from tock_client.profile.settings import FORMAT
from tock_protocol.errors import TockError

T = TypeVar("T")

# On Windows, a file that an antivirus or another `tock` is reading cannot be replaced or deleted.
_PAUSES_SECONDS = (0.01, 0.04, 0.15, 0.3)


class _Numbered(msgspec.Struct):
    format: int = FORMAT


def subfolder(path: Path, *names: str) -> Path:
    """Made if it is not there, and only its owner's."""
    for name in ("", *names):
        path /= name
        path.mkdir(0o700, parents=True, exist_ok=True)
    return path


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _insisting(lambda: draft.replace(path))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise TockError("It cannot be saved: {cause}", cause=error.strerror).at(str(path)) from None


def delete(path: Path) -> None:
    try:
        _insisting(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        failure = TockError("It cannot be deleted: {cause}", cause=error.strerror)
        raise failure.at(str(path)) from None


def _insisting(change: Callable[[], object]) -> None:
    for pause in _PAUSES_SECONDS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


@contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """Whatever goes wrong in reading it is told with its path."""
    try:
        yield
    except OSError as error:
        raise TockError("It cannot be read: {cause}", cause=error.strerror).at(str(path)) from None
    except TockError as error:
        raise error.at(str(path)) from None


def read_numbered(path: Path, kind: type[T]) -> T:
    """A JSON file with a `format`. One from a later version is refused, so as not to spoil it."""
    try:
        fields = msgspec.json.decode(path.read_text("utf-8-sig"))
        if (found := msgspec.convert(fields, _Numbered).format) > FORMAT:
            raise TockError(
                "This file has format {found}, from a later version. Upgrade Tock to read it.",
                found=found,
            ).at(str(path))
        return msgspec.convert(fields, kind)
    except (ValueError, msgspec.DecodeError) as error:
        raise TockError(
            "This file cannot be read ({cause}). Mend it, or delete it.", cause=error
        ).at(str(path)) from None


def hold(path: Path, holding: ExitStack) -> bool:
    """Lock it until the stack closes or this process dies. False if another has it."""
    import filelock  # a fifteenth of the time to the home screen, which seldom needs it

    try:
        holding.enter_context(filelock.FileLock(path.with_suffix(".lock"), 0, 0o600))
    except filelock.Timeout:
        return False
    return True
