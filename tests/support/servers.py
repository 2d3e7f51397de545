"""Real servers, each in a process of its own."""

import subprocess
import sys


class Server:
    """On loopback, unless `prefix` puts it in a network namespace."""

    def __init__(self, data, *flags, prefix=(), python=sys.executable):
        self.data = data
        self.log = data.with_name(f"{data.name}.log")
        self.port = 0
        self._command = [*prefix, python, "-m", "tock_server", "serve", "--data", data]
        self._command += ["--bot-delay", "0", *([] if prefix else ["--bind", "127.0.0.1"]), *flags]
        self.start()

    def start(self):
        """Again after `kill` or `stop`, on the same port and folder."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        with self.process.stdout as said:
            line = said.readline()
        assert line.startswith("Listening"), self.log.read_text()
        self.port = int(line.rpartition(":")[2])

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait()
