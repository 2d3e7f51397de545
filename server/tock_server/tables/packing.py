"""Parts of messages, packed ahead."""

from typing import Any

import msgspec


def packed(part: object) -> Any:
    """Stands for `part` in any number of messages, and is packed only this once."""
    return msgspec.Raw(msgspec.msgpack.encode(part))
