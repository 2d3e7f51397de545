"""Fuzz one parser: pip install atheris; python -m tests.fuzzing.fuzz TARGET [SECONDS]

An input that breaks it is written to tests/data/fuzzed/, where the tests go on trying it.
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tock_protocol", "tock_server", "tock_client"]):
    from tests.fuzzing.targets import DATA, ROOT, SEEDS, TARGETS

QUOTED = re.compile(rb'"[-a-z0-9_ ]{2,20}"')


def main(name, seconds=180):
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[TARGETS[name]]):
            Path(corpus, str(number)).write_bytes(seed)
        # The words of the parsers, for it to splice in.
        words = {
            word
            for path in (ROOT / "protocol").rglob("*.py")
            for word in QUOTED.findall(path.read_bytes())
        }
        (dictionary := Path(corpus, ".words")).write_bytes(b"\n".join(sorted(words)))
        (found := DATA / "fuzzed").mkdir(exist_ok=True)
        flags = [f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix={found / name}-"]
        atheris.Setup([name, corpus, f"-dict={dictionary}", *flags], TARGETS[name])
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
