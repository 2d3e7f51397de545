"""Released versions, each installed from this repository's history into its own environment."""

import shutil
import subprocess
import sys
from pathlib import Path

import filelock

from tests.support.needs import require

FIRST_RELEASE = "ff370e8"
ROOT = Path(__file__).parents[2]
_CACHE = ROOT / ".pytest_cache" / "d" / "releases"


def installed(commit):
    """That release's Python. It is installed once, and kept with pytest's cache."""
    look = ["git", "-C", ROOT, "cat-file", "-e", commit]
    known = shutil.which("git") and subprocess.run(look, capture_output=True).returncode == 0
    require(known, f"installing the release {commit} needs the repository's history")
    _CACHE.mkdir(parents=True, exist_ok=True)
    folder = _CACHE / f"{commit}-{sys.implementation.cache_tag}"
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    with filelock.FileLock(f"{folder}.lock"):
        if not (folder / "whole").exists():
            subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
            source = folder / "source.tar"
            subprocess.run(["git", "-C", ROOT, "archive", "-o", source, commit], check=True)
            subprocess.run([python, "-m", "pip", "install", "-q", source], check=True)
            (folder / "whole").touch()
    return python
