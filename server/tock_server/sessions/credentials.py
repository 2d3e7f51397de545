"""Tokens and passwords. Only their hashes are kept."""

import hashlib
import hmac
import secrets
import unicodedata

import trio

from tock_protocol.messages.replies import Refusal
from tock_server import limits
from tock_server.sessions.allowance import Allowance


def new_token() -> str:
    return secrets.token_hex(16)


def player_of(token: str) -> str:
    """A token is random and long, so a fast hash hides it."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Passwords:
    def __init__(self) -> None:
        self._hashing = trio.CapacityLimiter(1)
        self._guesses: dict[object, tuple[Allowance, trio.Lock]] = {}

    async def hash(self, password: str, salt: str | None = None) -> str:
        salt = salt or secrets.token_hex(16)
        # The same accent can be typed in two ways.
        typed = unicodedata.normalize("NFC", password).encode()
        key = await trio.to_thread.run_sync(
            lambda: hashlib.scrypt(typed, salt=salt.encode(), n=2**14, r=8, p=1),
            limiter=self._hashing,
        )
        return f"scrypt:{salt}:{key.hex()}"

    async def check(self, password: str | None, stored: str, guesser: object) -> None:
        if not password:
            raise Refusal("bad_password", "This table needs a password.")
        self._guesses = {
            who: (guesses, turn)
            for who, (guesses, turn) in self._guesses.items()
            if guesses.left < limits.WRONG_PASSWORDS or turn.locked()
        }
        fresh = Allowance(limits.WRONG_PASSWORDS, 1 / limits.SECONDS_A_WRONG_PASSWORD)
        guesses, turn = self._guesses.setdefault(guesser, (fresh, trio.Lock()))
        async with turn:  # one place each in the queue for the hash
            if not guesses.spend(1):
                refusal = Refusal("limit", "Too many wrong passwords. Wait a minute and try again.")
                raise refusal.for_now(guesses.seconds_until(1))
            if not hmac.compare_digest(await self.hash(password, stored.split(":")[1]), stored):
                raise Refusal("bad_password", "That is not this table's password.")
            guesses.refund(1)
