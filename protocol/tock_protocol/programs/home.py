"""Where files are kept."""

import os
from pathlib import Path

import platformdirs


def tock_home() -> Path:
    """The folder of every file that either program keeps."""
    return Path(os.environ.get("TOCK_HOME") or platformdirs.user_data_dir("tock", False)).absolute()
