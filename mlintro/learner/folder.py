"""The learner's own folder: copies of the notebooks that nothing here ever overwrites."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path

from mlintro import provenance
from mlintro.arguments import HOME_FOLDER
from mlintro.notebook_files import notebooks_in, rename_as_old
from mlintro.provenance import digest
from mlintro.wheel import write_wheel
from mlintro_helpers import files
from mlintro_helpers.chapters.contents import SETTINGS, Course, Entry, course

# In a copy that carries its course's sources: their digests. It tells a copy from a course.
RECEIPT = Path(".mlintro-copy.json")
RECEIPT_VERSION = 1


def carried_sources(original: Course) -> dict[Path, bytes]:
    """What a learner's copy holds beside the notebooks: their sources, unless those are installed.

    A course whose notebooks are out of date is refused.
    """
    provenance.require_built(original)
    names = [] if original.installed else provenance.source_files(original)
    return {name: (original.folder / name).read_bytes() for name in names}


def receipt(sources: dict[Path, bytes]) -> bytes:
    digests = {name.as_posix(): digest(content) for name, content in sources.items()}
    return json.dumps({"version": RECEIPT_VERSION, "files": digests}, indent=1).encode() + b"\n"


def received(folder: Path) -> dict[Path, str]:
    """The digest that each carried file had when it came, as far as the receipt can be read."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        found = json.loads((folder / RECEIPT).read_bytes())
        if found["version"] == RECEIPT_VERSION:
            return {Path(name): value for name, value in found["files"].items()}
    return {}


def has_own_course(folder: Path, original: Course) -> bool:
    """Whether `folder` holds a lecturer's course, with which `original` must not be mixed."""
    if not (folder / SETTINGS).exists():
        return False
    return original.installed or not (folder / RECEIPT).exists() or folder.samefile(original.folder)


def holds_another(folder: Path, original: Course) -> bool:
    """Whether `folder` has the notebooks of some other course than a lecturer's `original`."""
    if original.installed:
        return False
    if not (folder / SETTINGS).exists():
        return bool(notebooks_in(folder)) and not (folder / RECEIPT).exists()
    return _id_in(folder) != _id_in(original.folder)


def require_unmixed(folder: Path, original: Course) -> None:
    if holds_another(folder, original):
        advice = f"Name a new folder, or leave it out to use {home_folder(original)}."
        raise ValueError(f"{folder} holds another course than “{original.title}”. {advice}")


def home_folder(original: Course) -> Path:
    """Where a learner works unless they say: `~/mlintro`, or beside it if that is another's."""
    usual = Path(HOME_FOLDER).expanduser()
    name = re.sub(r"\W+", "-", _id_in(original.folder) or original.title)
    own = usual.with_name(f"{usual.name}-{name}")
    return own if own.exists() or holds_another(usual, original) else usual


def _id_in(folder: Path) -> str:
    with suppress(ValueError):  # A learner's damaged copy is mended by an update.
        return str(tomllib.loads((folder / SETTINGS).read_text("utf-8-sig")).get("id", ""))
    return ""


def add_installer(folder: Path, original: Course) -> None:
    """Give a folder that a lecturer hands out what a student needs in order to start."""
    wheel = next(folder.glob("mlintro-*.whl"), None) or write_wheel(folder)
    readme = Path(__file__).with_name("copy_readme.md").read_text(encoding="utf-8")
    with suppress(FileExistsError):
        text = readme.format(title=original.title, wheel=wheel.name)
        files.write(folder / "README.md", text.encode(), overwrite=False)


def copies_of(entry: Entry, folder: Path) -> list[Path]:
    """A chapter's notebooks under any number: first its own, then the last to be saved."""
    found = [p for p, name in notebooks_in(folder).items() if name == entry.name and p.exists()]
    return sorted(found, key=lambda path: (path.stem != entry.stem, -path.stat().st_mtime))


def add_missing(folder: Path) -> list[Path]:
    """Copy in what the folder lacks, and return the new notebooks.

    A chapter that it has under another number is not lacking: an update will rename that.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    original = course()
    if has_own_course(folder, original):
        return []
    require_unmixed(folder, original)
    if sources := carried_sources(original):
        for name, content in {RECEIPT: receipt(sources), **sources}.items():
            with suppress(FileExistsError):
                files.write(folder / name, content, overwrite=False)
    added = []
    for entry in original.entries:
        if not copies_of(entry, folder):
            with suppress(FileExistsError):
                files.write(
                    copy := folder / entry.notebook.name,
                    entry.notebook.read_bytes(),
                    overwrite=False,
                )
                added.append(copy)
    return added


def set_aside(entry: Entry, folder: Path) -> Path | None:
    """Move the learner's copy of a chapter to an unused name, so that a fresh one can be added.

    The fresh copy takes the chapter's own name because the other chapters link to that name.
    """
    if not (copies := copies_of(entry, folder)):
        return None
    copy = copies[0]
    if copy.samefile(entry.notebook):
        raise ValueError(f"{copy} is the course's original, not a copy. Name your own folder.")
    if has_own_course(folder, course()):
        raise ValueError(f"{folder} holds another course. Run this in that course's own folder.")
    require_unmixed(folder, course())
    provenance.require_built(course())  # There must be a fresh copy to take its place.
    return rename_as_old(copy)
