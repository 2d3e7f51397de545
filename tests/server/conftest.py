from tests.support.club import club, clubs, remote  # noqa: F401
