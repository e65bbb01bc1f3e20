"""`mlintro update`: bring a learner's folder up to date. See docs/learner/updating.md."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from mlintro import edition
from mlintro.edition import Notebook
from mlintro.learner.folder import (
    RECEIPT,
    carried_sources,
    copies_of,
    has_own_course,
    receipt,
    received,
    require_unmixed,
)
from mlintro.learner.merge import Merged, is_copy, merge
from mlintro.notebook_files import notebooks_in
from mlintro.provenance import digest
from mlintro_helpers import files
from mlintro_helpers.chapters.contents import Course, Entry

BACKUPS = "backups"


@dataclass(frozen=True)
class Change:
    """A file to write, or with no content to remove; what to say of it; the file it replaces."""

    path: Path
    content: bytes | None
    report: str
    old: Path | None = None


@dataclass
class Plan:
    """What an update of `folder` would do. Making it changes nothing."""

    folder: Path
    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # On files that are left alone.
    damaged: list[str] = field(default_factory=list)


def plan(course: Course, folder: Path) -> Plan:
    """Compare a learner's folder with the course."""
    if not folder.is_dir():
        start = "run mlintro" + ("" if course.installed else " in its folder, or its unpacked zip")
        advice = f"If you have yet to begin the course, {start}. Otherwise, name your folder."
        raise ValueError(f"There is no folder {folder}. {advice}")
    if has_own_course(folder, course):
        if (folder / RECEIPT).exists():
            advice = "Give the latest zip of that course, or its address: mlintro update --from ZIP"
            raise ValueError(f"{folder} is a copy of a lecturer's own course. {advice}")
        raise ValueError(
            f"{folder} is a course, not a learner's copy of one. Name your own folder."
        )
    require_unmixed(folder, course)
    numbered = notebooks_in(folder)
    if not numbered:
        raise ValueError(f"{folder} has no notebook of the course. To make them: mlintro copy DIR")
    found, names = Plan(folder), {entry.name for entry in course.entries}
    _plan_sources(carried_sources(course), found)
    for entry in course.entries:
        _plan_chapter(entry, found)
    for path, name in numbered.items():
        if name not in names:
            found.remarks.append(f"Left {path.name} alone: the course has no such chapter")
    return found


def available(course: Course, folder: Path) -> bool:
    """Whether an update would change anything that a learner sees."""
    try:
        return any(change.report for change in plan(course, folder).changes)
    except (ValueError, OSError):  # Nothing here may keep a learner from starting.
        return False


def back_up(found: Plan) -> Path | None:
    """Copy every file that the plan replaces into a new folder, and return that."""
    olds = [change.old for change in found.changes if change.old]
    if not olds:
        return None
    today = f"{datetime.now():%Y-%m-%d}"
    place = files.unused(lambda number: found.folder / BACKUPS / f"{today}-{number}")
    for old in olds:
        files.write(place / old.relative_to(found.folder), old.read_bytes(), overwrite=False)
    return place


def apply(found: Plan) -> Iterator[str]:
    """Make the changes, each whole or not at all, and report each once it is made."""
    for change in found.changes:
        if change.content is None:
            change.path.unlink()
        elif change.old is None:
            files.write(change.path, change.content, overwrite=False)
        else:
            files.write(change.old, change.content)
            change.old.rename(change.path)
        if change.report:
            yield change.report


def _plan_sources(sources: dict[Path, bytes], found: Plan) -> None:
    """A learner's edit of a carried file stands until the course changes that file."""
    if not sources:
        return
    before, changes = received(found.folder), []
    for name, content in sources.items():
        if not (path := found.folder / name).exists():
            changes.append(Change(path, content, f"Added {name}"))
        elif path.read_bytes() != content and digest(content) != before.get(name):
            edited = before.get(name) not in (None, digest(path.read_bytes()))
            aside = "; your edited version is in the backup" if edited else ""
            changes.append(Change(path, content, f"Updated {name}{aside}", path))
    # A withdrawn problems.py would still be found. A dropped chapter keeps its files.
    for parent in sorted({name.parent for name in sources} - {Path()}):
        for path in sorted((found.folder / parent).glob("*")):
            name = parent / path.name
            if name not in sources and name in before and before[name] == digest(path.read_bytes()):
                changes.append(Change(path, None, f"Removed {name}", path))
    # Last, so that an update that is cut short can be run again; but a first one goes first,
    # since a folder with sources and no receipt would pass for a course.
    if not (path := found.folder / RECEIPT).exists():
        changes.insert(0, Change(path, receipt(sources), ""))
    elif path.read_bytes() != receipt(sources):
        changes.append(Change(path, receipt(sources), "", path))
    found.changes += changes


def _plan_chapter(entry: Entry, found: Plan) -> None:
    content, path = entry.notebook.read_bytes(), found.folder / entry.notebook.name
    copies = copies_of(entry, found.folder)
    if not copies:
        found.changes.append(Change(path, content, f"Added {path.name}"))
        return
    old, *others = copies
    found.remarks += [f"Left {other.name} alone: your copy is {old.name}" for other in others]
    if old == path and old.read_bytes() == content:
        return
    try:
        new = _read(entry.notebook)
    except ValueError as error:
        raise ValueError(f"The course's {entry.notebook} {error}. Build it again.") from None
    edition.stamp(new)
    try:
        mine = _read(old)
    except ValueError as error:
        advice = f"To set it aside and start afresh: mlintro copy DIR --fresh {entry.name}"
        found.damaged.append(f"{old.name} {error}, so it was left alone. {advice}")
        return
    if old != path and not is_copy(mine, new, entry.name):
        found.remarks.append(f"Left {old.name} alone: it has no cell of the course")
        found.changes.append(Change(path, content, f"Added {path.name}"))
        return
    merged, stamp = merge(mine, new, entry.name), edition.stamp_of(mine)
    # Cells that a learner moved or deleted are no reason for an update.
    current = (
        stamp == edition.stamp_of(new) if stamp else _texts(merged.cells) == _texts(mine["cells"])
    )
    if current:
        if old != path:
            report = f"Renamed {old.name} to {path.name}"
            found.changes.append(Change(path, old.read_bytes(), report, old))
        return
    if merged.answers or merged.edited or merged.added or merged.conflicts:
        metadata = {**new["metadata"], **mine["metadata"], "mlintro": edition.stamp_of(new)}
        content = _bytes({**new, "metadata": metadata, "cells": merged.cells})
    found.changes.append(Change(path, content, _report(old, path, merged), old))


def _report(old: Path, path: Path, merged: Merged) -> str:
    counts = {"answer": merged.answers, "edited cell": merged.edited, "added cell": merged.added}
    kept = ", ".join(f"{n} {thing}{'s' * (n > 1)}" for thing, n in counts.items() if n)
    line = f"Updated {path.name}" + (f" (it was {old.name})" if old != path else "")
    lines = [f"{line}, and kept {kept}" if kept else line]
    for heading in merged.conflicts:
        where = f'Under "{heading}"' if heading else "At the top"
        lines.append(f"  {where}: kept your version of a cell that the course changed or removed")
    return "\n".join(lines)


def _texts(cells: list[dict[str, str]]) -> list[str]:
    return [cell["source"] for cell in cells]


def _read(path: Path) -> Notebook:
    """A notebook, each of whose cells has its text in one string.

    nbformat would give new ids to cells that share one, and refuse faults that JupyterLab opens.
    """
    try:
        notebook = json.loads(path.read_bytes())
        sound = notebook["nbformat"] == 4 and isinstance(notebook.setdefault("metadata", {}), dict)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            words = [cell["cell_type"], cell.get("id", "")]
            sound = sound and all(isinstance(word, str) for word in words)
    except OSError as error:
        raise ValueError(f"cannot be read ({error.strerror})") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"is damaged at line {error.lineno}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        sound = False
    if not sound:
        raise ValueError("is not a notebook of format 4")
    return notebook


def _bytes(notebook: Notebook) -> bytes:
    """The file, laid out as Jupyter saves it."""
    cells = [{**cell, "source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps({**notebook, "cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")
