"""Renaming a file so that a power cut leaves either the old one or the whole new one."""

import os
import sys
from pathlib import Path


def rename_durably(source: Path, target: Path) -> None:
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if sys.platform != "win32":  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
