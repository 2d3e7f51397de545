"""A fault of the server's own is logged, and costs one request, connection or table."""

import logging
import traceback

from tock_protocol.messages.replies import Refusal

log = logging.getLogger(__name__)


def own_fault(where: str, error: Exception) -> Refusal:
    """Log where it happened, but not its text, which could name a card."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s: %s\n%s", where, type(error).__name__, frames)
    return Refusal("internal", "The server has met a fault of its own.")
