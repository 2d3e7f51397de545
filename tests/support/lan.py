"""A private LAN of network namespaces. Nothing sent in it reaches a real interface."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from tests.support.needs import require


def ip(*words):
    subprocess.run(["ip", *words], check=True, capture_output=True)


class Lan:
    """Machines 1 to `count`, at 10.77.0.1 and up, on one switch."""

    def __init__(self, count):
        usable = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip")
        require(usable, "a private LAN needs Linux, root and iproute2")
        self._name = f"tock-{secrets.token_hex(3)}"
        self._switch = f"{self._name}-switch"
        made = subprocess.run(["ip", "netns", "add", self._switch], capture_output=True)
        require(made.returncode == 0, "network namespaces cannot be made here")
        self._spaces = [self._switch]
        ip("-n", self._switch, "link", "add", "bridge", "type", "bridge", "mcast_snooping", "0")
        ip("-n", self._switch, "link", "set", "bridge", "up")
        for machine in range(1, count + 1):
            self._add(machine)
        for machine in range(1, count + 1):
            self.wait_until_up(machine, "eth0")

    def _add(self, machine):
        space, port = f"{self._name}-{machine}", f"port{machine}"
        ip("netns", "add", space)
        self._spaces.append(space)
        cable = ["type", "veth", "peer", "name", "eth0", "netns", space]
        ip("-n", self._switch, "link", "add", port, *cable)
        ip("-n", self._switch, "link", "set", port, "master", "bridge", "up")
        self.ip(machine, f"addr add 10.77.0.{machine}/24 dev eth0")
        self.ip(machine, "link set lo up")
        self.ip(machine, "link set eth0 up")

    def wait_until_up(self, machine, interface):
        """The kernel can take a second to notice a carrier."""
        show = ["ip", "-n", f"{self._name}-{machine}", "link", "show", interface]
        while b"state UP" not in subprocess.check_output(show):
            time.sleep(0.02)

    def on(self, machine):
        """The prefix that runs a command on that machine."""
        return ["ip", "netns", "exec", f"{self._name}-{machine}"]

    def ip(self, machine, command):
        ip("-n", f"{self._name}-{machine}", *command.split())

    @contextmanager
    def holding_udp(self, machine, port):
        """As another program that will not share the port."""
        hold = (
            f"from socket import *; (s := socket(type=SOCK_DGRAM)).bind(('', {port})); input('.')"
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([*self.on(machine), sys.executable, "-c", hold], **pipes) as holder:
            try:
                assert holder.stdout.read(1) == b"."
                yield
            finally:
                holder.kill()

    def cut_the_power(self, machine):
        """Kills every process on that machine."""
        listing = ["ip", "netns", "pids", f"{self._name}-{machine}"]
        while pids := subprocess.check_output(listing).split():
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)

    def cut(self, machine):
        ip("-n", self._switch, "link", "set", f"port{machine}", "nomaster")

    def mend(self, machine):
        ip("-n", self._switch, "link", "set", f"port{machine}", "master", "bridge")

    def close(self):
        for space in self._spaces:
            ip("netns", "delete", space)
