"""Disks that are small or read-only, which only one command sees."""

import shutil
import subprocess

from tests.support.needs import require


def on_a_small_disk(folder, options):
    """The prefix that runs a command with a disk of its own mounted there."""
    folder.mkdir()
    return _mounting(f'mount -t tmpfs -o {options} tmpfs "$0"', folder)


def on_a_read_only_disk(folder):
    return _mounting('mount --bind -o ro "$0" "$0"', folder)


def _mounting(mount, folder):
    prefix = ["unshare", "--mount", "sh", "-c", f'{mount} && exec "$@"', folder]
    usable = shutil.which("unshare") and subprocess.run([*prefix, "true"]).returncode == 0
    require(usable, "a disk of the test's own needs Linux, root and unshare")
    return prefix
