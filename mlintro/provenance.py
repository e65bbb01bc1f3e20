"""What a notebook was built from, so that a stale one is neither kept nor handed out."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mlintro_helpers.chapters.contents import SETTINGS, Course, Entry

KEY = "mlintro_build"  # In the notebook's metadata.
VERSION = 1


def own_files(entry: Entry) -> list[Path]:
    """A chapter's sources, without what running them leaves behind."""
    found = (file.relative_to(entry.folder) for file in sorted(entry.folder.rglob("*")))
    kept = (n for n in found if not any(p.startswith((".", "__pycache__")) for p in n.parts))
    return [entry.folder / name for name in kept if (entry.folder / name).is_file()]


def source_files(course: Course) -> list[Path]:
    """`course.toml` and the listed chapters' files, from the course's folder."""
    found = (file for entry in course.entries for file in own_files(entry))
    return [Path(SETTINGS), *(file.relative_to(course.folder) for file in found)]


def present(entry: Entry) -> dict[str, Any]:
    """Digests of the chapter's own files and of what it shows of its course, as they are now."""
    course = Course.read(entry.home)
    # Git may change the ends of lines on the way to a student.
    sources = (file.read_bytes().replace(b"\r\n", b"\n") for file in own_files(entry))
    listed = (f"{e.stem} {e.title} {e.about} {e.needs} {e.part}" for e in course.best_order)
    return {
        "version": VERSION,
        "mlintro": version("mlintro"),
        "language": course.language,
        "sources": digest(*sorted(sources)),
        "course": digest(*map(str.encode, (course.title, *listed))),
    }


def changed(entry: Entry) -> set[str] | None:
    """The keys of `present` that differ since the build. None, if the notebook does not say."""
    try:
        recorded = json.loads(entry.notebook.read_bytes())["metadata"][KEY]
        now = present(entry)
        return {k for k in now if now[k] != recorded[k]} if recorded["version"] == VERSION else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def is_stale(entry: Entry) -> bool:
    """Whether the notebook is known to lack its author's latest edits."""
    return bool((changed(entry) or set()) - {"mlintro"})


def require_notebook(entry: Entry) -> None:
    if not entry.notebook.exists():
        raise ValueError(f"{entry.stem} has no notebook yet. Run: mlintro build {entry.label}")


def require_built(course: Course) -> None:
    """Refuse a lecturer's course in which a notebook is missing or stale."""
    for entry in () if course.installed else course.entries:
        require_notebook(entry)
        if is_stale(entry):
            raise ValueError(
                f"{entry.notebook.name} is older than its source, so nothing was handed out. "
                f"In {entry.home}, run: mlintro build"
            )


def digest(*pieces: bytes) -> str:
    return hashlib.sha256(b"\0".join(pieces)).hexdigest()[:16]
