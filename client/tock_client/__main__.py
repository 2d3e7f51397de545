import gc
import sys
from typing import NoReturn

from tock_client.launch.processes import start_server_ahead


def main() -> NoReturn:
    gc.set_threshold(100_000)  # by default, collecting takes a fifth of the time to start
    if sys.argv[1:2] == ["play"]:
        start_server_ahead()
    from tock_client.launch.cli import run

    run()


if __name__ == "__main__":
    main()
