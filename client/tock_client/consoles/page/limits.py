"""Every limit of the page, each well above real use. docs/phones.md lists them.

The game's server sees all browsers as one address, so the page counts by address itself.
"""

import trio

BROWSERS = 256
BROWSERS_AN_ADDRESS = 64
CONNECTIONS_AN_ADDRESS = 256
MESSAGE_BYTES = 4096
# A burst, and how many more each second.
MESSAGES_A_SOCKET = (200, 50)
REQUESTS_AN_ADDRESS = (2000, 500)  # over HTTP and on sockets together
ARRIVALS_AN_ADDRESS = (200, 5)
WRONG_PASSWORDS = (10, 1 / 6)
TABLES_AN_ADDRESS = (16, 1 / 60)

BEAT_SECONDS = 4
SILENCE_SECONDS = 15
# How long a browser that has gone stays connected to the game. Its cookie brings it back later.
SEATED_SLEEP_SECONDS = 30 * 60
UNSEATED_SLEEP_SECONDS = 60


class Allowance:
    """What each address may still do. An address that has its whole burst again is forgotten."""

    def __init__(self, burst: int, a_second: float) -> None:
        self._cost = 1 / a_second
        self._credit = burst * self._cost
        self._paid_up_at: dict[str, float] = {}

    def spend(self, address: str = "") -> bool:
        now = trio.current_time()
        if address not in self._paid_up_at:
            self._paid_up_at = {known: at for known, at in self._paid_up_at.items() if at > now}
        owed = max(self._paid_up_at.get(address, now) - now, 0) + self._cost
        if allowed := owed <= self._credit + 1e-6:
            self._paid_up_at[address] = now + owed
        return allowed

    def refund(self, address: str) -> None:
        if address in self._paid_up_at:
            self._paid_up_at[address] -= self._cost
