import gc
import sys
from typing import NoReturn

# Python's own 700 would slow the imports, and is less than a busy server holds in flight.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> NoReturn:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if sys.argv[1:2] == ["child"]:  # a player waits, so click and the flags are not loaded
        from tock_server.child import obey

        obey()
    from tock_protocol.programs.running import run_program
    from tock_server.cli import commands

    run_program(commands, "tock-server")


if __name__ == "__main__":
    main()
