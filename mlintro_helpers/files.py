"""Finding the course's folder, and writing files so that nothing is lost."""

import os
import secrets
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

Name = TypeVar("Name")

SETTINGS = "course.toml"
CHOSEN = "MLINTRO_COURSE"  # Names the course for a kernel that runs outside its folder.


def course_folder() -> Path | None:
    """The folder of the course that we are in, if any."""
    if chosen := os.environ.get(CHOSEN):
        return Path(chosen)
    here = Path.cwd()
    return next((one for one in (here, *here.parents) if (one / SETTINGS).is_file()), None)


def write(path: Path, content: bytes, *, overwrite: bool = True) -> None:
    """Write a file whole or not at all. It keeps its permissions, and a link stays a link.

    Without `overwrite`, a path that is in use raises FileExistsError.
    """
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(f"{path} exists already.")
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.new")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unused(numbered: Callable[[int], Name], taken: Callable[..., bool] = os.path.lexists) -> Name:
    """The first of `numbered(1)`, `numbered(2)` and so on that is not taken."""
    return next(name for name in map(numbered, count(1)) if not taken(name))
