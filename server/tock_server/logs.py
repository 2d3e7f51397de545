"""The server's log, on standard error. Strangers cause many of its lines, so they are rationed."""

import logging

LINES_A_MINUTE = 600


class Ration(logging.Filter):
    """Warnings and errors have a ration of their own, so that a flood of the rest hides none."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[int, tuple[float, int]] = {}  # by level: a minute, and its lines

    def filter(self, record: logging.LogRecord) -> bool:
        minute, count = self._counts.get(record.levelno, (0, 0))
        count = count + 1 if minute == record.created // 60 else 1
        self._counts[record.levelno] = record.created // 60, count
        if count == LINES_A_MINUTE + 1:
            record.msg, record.args = "This minute's other such lines are left out.", ()
        return count <= LINES_A_MINUTE + 1


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.root.handlers[0].addFilter(Ration())
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)  # it logs strangers' packets
