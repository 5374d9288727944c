"""The files of a folder that a user names."""

import os
from collections.abc import Iterator
from pathlib import Path


def files_under(folder: Path) -> Iterator[Path]:
    """In order of name. Hidden files and folders, such as `.git`, are left out."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except PermissionError:
        return  # such as lost+found
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_file():
            yield folder / entry.name
        elif entry.is_dir(follow_symlinks=False):
            yield from files_under(folder / entry.name)
