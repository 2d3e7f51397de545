import gc
from typing import NoReturn


def main() -> NoReturn:
    gc.set_threshold(100_000)  # by default, collecting takes a fifth of the time to start
    from tock_client.launch.cli import run

    run()


if __name__ == "__main__":
    main()
