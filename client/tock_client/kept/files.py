"""Writing a file whole or not at all, and holding something against other `tock` programs."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tock_protocol.command_line import tock_home


def folder(*names: str) -> Path:
    """Inside the home of Tock, and only its owner's."""
    path = tock_home()
    for name in ("", *names):
        path /= name
        path.mkdir(0o700, parents=True, exist_ok=True)
    return path


def write_whole(path: Path, content: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".new", delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def hold(path: Path, holding: ExitStack) -> bool:
    """Lock it until the stack closes or this process dies. False if another has it."""
    import filelock  # slow to import

    try:
        holding.enter_context(filelock.FileLock(path.with_suffix(".lock"), 0, 0o600))
    except filelock.Timeout:
        return False
    return True
