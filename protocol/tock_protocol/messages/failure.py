"""A mistake as it crosses from a child process, where an exception cannot."""

from typing import Self

from msgspec import Struct

from tock_protocol.errors import TockError


class Failure(Struct, frozen=True, tag="failure"):
    template: str
    values: dict[str, str]

    @classmethod
    def of(cls, error: TockError) -> Self:
        return cls(error.template, error.values)

    def error(self) -> TockError:
        return TockError(self.template, **self.values)
