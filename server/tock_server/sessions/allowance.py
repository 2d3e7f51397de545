"""A token bucket, for requests and for wrong passwords."""

import trio


class Allowance:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._counted_at = trio.current_time()

    @property
    def left(self) -> float:
        now = trio.current_time()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left

    def spend(self, cost: float) -> bool:
        if affordable := self.left >= cost:
            self._left -= cost
        return affordable

    def seconds_until(self, cost: float) -> float:
        return (cost - self.left) / self._per_second

    def owe(self, cost: float) -> None:
        """For what has been had already."""
        self._left = self.left - cost

    def refund(self, amount: float) -> None:
        self._left += amount
