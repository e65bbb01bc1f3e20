"""Chapters' notebooks as files in a folder."""

import re
from pathlib import Path

from mlintro_helpers.files import unused

_NAME = re.compile(r"(?:\d\d|[A-Z])_(\w+)\.ipynb")


def notebooks_in(folder: Path) -> dict[Path, str]:
    """The files in a folder that are named as a chapter's notebook is, and each chapter's name."""
    found = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder.glob("*.ipynb")))
    return {path: name[1] for path, name in found if name}


def rename_as_old(file: Path) -> Path:
    """Rename a file to the first free name of the form `NAME-old1.ipynb`, and return that."""
    return file.rename(unused(lambda number: file.with_stem(f"{file.stem}-old{number}")))
