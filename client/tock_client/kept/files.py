"""Writing a file whole or not at all, and holding something against other `tock` programs."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from tock_protocol.command_line import tock_home
from tock_protocol.errors import TockError


def folder(*names: str) -> Path:
    """Inside the home of Tock, and only its owner's."""
    path = tock_home()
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
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise TockError("It cannot be saved: {cause}", cause=error.strerror).at(str(path)) from None


def hold(path: Path, holding: ExitStack) -> bool:
    """Lock it until the stack closes or this process dies. False if another has it."""
    import filelock  # slow to import

    try:
        holding.enter_context(filelock.FileLock(path.with_suffix(".lock"), 0, 0o600))
    except filelock.Timeout:
        return False
    return True
