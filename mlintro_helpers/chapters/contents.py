"""A course and its table of contents, read from `course.toml` and the top of each lesson.

A mistake inside one lesson is reported when that lesson is read, so that the others still work.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from mlintro_helpers import files, language
from mlintro_helpers.language import N_, _

__all__: list[str] = []

SETTINGS, CHOSEN = files.SETTINGS, files.CHOSEN
FORMAT = 1
KEYS = "format id title language chapters appendices parts exams read_after plans".split()  # noqa: SIM905

_PACKAGE = Path(__file__).parents[1]
# The installed course. A wheel carries it inside the package; a checkout keeps it beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"

FRONT_MATTER = re.compile(r"---[ \t]*\n.*?^---[ \t]*$", re.DOTALL | re.MULTILINE)
TITLE = re.compile(r"^# +(?:\d+\. )?(.+)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """One chapter of the course in the folder `home`. `source` is its lesson.

    `number` is its place in the order. Readers see its `label`, which is that number, or an
    appendix's letter. `needs` holds the labels of the chapters to read first.
    """

    number: int
    label: str
    name: str
    title: str
    about: str
    needs: tuple[str, ...]
    part: str
    source: Path
    home: Path

    @property
    def heading(self) -> str:
        return f"{self.label}. {self.title}" if self.number else self.title

    @property
    def called(self) -> str:
        """How a sentence refers to it."""
        if not self.number:
            return _("the start page")
        return _(
            N_("chapter {label}") if self.label.isdigit() else N_("appendix {label}"),
            label=self.label,
        )

    @property
    def stem(self) -> str:
        return f"{self.label.zfill(2) if self.label.isdigit() else self.label}_{self.name}"

    @property
    def notebook(self) -> Path:
        return self.home / f"{self.stem}.ipynb"

    @property
    def folder(self) -> Path:
        return self.source.parent


@dataclass(frozen=True)
class Course:
    """A folder with a `course.toml`, whose contents are `settings`."""

    folder: Path
    title: str
    entries: list[Entry]
    settings: Mapping[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "Course":
        settings = _settings(folder / SETTINGS)
        names = settings["chapters"]
        first = 0 if names[0] == "start" else 1
        labels = {name: str(number) for number, name in enumerate(names, first)}
        labels |= dict(zip(settings.get("appendices", ()), ascii_uppercase, strict=False))
        parts = {name: part for part, some in settings.get("parts", {}).items() for name in some}
        entries = [
            _entry(number, name, folder, labels, parts.get(name, ""), settings["title"])
            for number, name in enumerate(labels, first)
        ]
        return cls(folder, settings["title"], entries, settings)

    @property
    def installed(self) -> bool:
        return self.folder.resolve() == NOTEBOOKS.resolve()

    @property
    def language(self) -> str:
        return str(self.settings.get("language", "en"))

    @property
    def best_order(self) -> list[Entry]:
        """The chapters, with each that `[read_after]` names moved to follow another."""
        names = {entry.name: entry for entry in self.entries}
        order = list(self.entries)
        for name, before in self.settings.get("read_after", {}).items():
            if name in names and before in names and name != before:
                order.remove(names[name])
                order.insert(order.index(names[before]) + 1, names[name])
        return order

    def find(self, chapter: str) -> Entry:
        """The chapter called `4`, `04`, `ml_vs_map` or `04_ml_vs_map`, or the appendix `A`."""
        for entry in self.entries:
            labels = (entry.label, entry.label.zfill(2), entry.label.lower())
            if chapter in (*labels, entry.name, entry.stem, entry.notebook.name):
                return entry
        if chapter.isidentifier() and (self.folder / "source" / chapter).is_dir():
            raise ValueError(
                f'Add "{chapter}" to the list of chapters in {self.folder / SETTINGS}.'
            )
        stems = ", ".join(entry.stem for entry in self.entries)
        raise ValueError(f"There is no chapter {chapter!r}. Give a number or a name from: {stems}.")

    def examined_in(self, name: str) -> list[Entry]:
        """The chapters of an exam that `[exams]` lists, or else the one chapter of that name."""
        listed = self.settings.get("exams", {}).get(name, ())
        return [entry for entry in self.entries if entry.name in listed] or [self.find(name)]


def course() -> Course:
    """The course whose folder we are in, or else the installed one."""
    return Course.read(files.course_folder() or NOTEBOOKS)


def entries() -> list[Entry]:
    """Every chapter of `course()`, in order."""
    return course().entries


def find(chapter: str) -> Entry:
    """One chapter of `course()`, by number or name."""
    return course().find(chapter)


def fact(text: str, key: str) -> str:
    """What follows `key:` in a lesson's front matter. It is not YAML, so it may hold a colon."""
    front = FRONT_MATTER.match(text)
    line = rf"^( *){key}:(?: +[>|]-?$)?(.*(?:\n\1(?: +|- )\S.*)*)"
    found = re.search(line, front[0], re.MULTILINE) if front else None
    words = " ".join(found[2].split()) if found else ""
    return re.sub(r"""^(["'])((?:(?!\1).)*)\1$""", r"\2", words)


def needs(text: str) -> list[str]:
    """The chapters that a lesson says it needs."""
    return re.findall(r"\w+", fact(text, "needs"))


def _entry(
    number: int, name: str, home: Path, labels: Mapping[str, str], part: str, course: str
) -> Entry:
    source = home / "source" / name / "lesson.md"
    if not source.is_file():
        raise ValueError(f"{home / SETTINGS} lists {name!r}, but there is no {source}.")
    text = source.read_text(encoding="utf-8-sig", errors="replace")
    title = found[1].strip().replace("{course}", course) if (found := TITLE.search(text)) else name
    known = {label: label for label in labels.values()} | dict(labels)
    before = tuple(known[need] for need in needs(text) if need in known)
    return Entry(number, labels[name], name, title, fact(text, "about"), before, part, source, home)


def _settings(path: Path) -> dict[str, Any]:
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path} cannot be read: {error}.") from None
    names = settings.get("chapters")
    if settings.get("format", FORMAT) != FORMAT:
        raise ValueError(f"{path} has format {settings['format']}. Upgrade mlintro to read it.")
    if unknown := [key for key in settings if key not in KEYS]:
        raise ValueError(
            f"{path} has the unknown key {unknown[0]}. It may have: {', '.join(KEYS)}."
        )
    if not isinstance(settings.get("title"), str):
        raise ValueError(f'{path} needs a line such as: title = "Machine learning"')
    if not (isinstance(names, list) and names):
        raise ValueError(f'{path} needs a line such as: chapters = ["start", "regression"]')
    if not (
        isinstance(code := settings.get("language", "en"), str) and language.CODE.fullmatch(code)
    ):
        raise ValueError(f'{path} has the language {code!r}. Give a code such as "es" or "pt-BR".')
    moves = settings.get("read_after", {})
    if not (isinstance(moves, dict) and all(isinstance(name, str) for name in moves.values())):
        raise ValueError(f'{path} needs lines such as toolbox = "start" under [read_after].')
    for table, example in (("parts", '"Fitting"'), ("exams", "midterm")):
        lists = settings.get(table, {})
        if not (isinstance(lists, dict) and all(isinstance(some, list) for some in lists.values())):
            raise ValueError(f'{path} needs lines such as {example} = ["svm"] under [{table}].')
    appendices = settings.get("appendices", [])
    if not (isinstance(appendices, list) and len(appendices) <= len(ascii_uppercase)):
        raise ValueError(f'{path} needs a line such as: appendices = ["toolbox"]')
    names = names + appendices
    for name in names:
        if not (isinstance(name, str) and name.isidentifier()):
            raise ValueError(f'{path} lists {name!r}. A chapter is a name such as "ml_vs_map".')
        if names.count(name) > 1:
            raise ValueError(f"{path} lists {name!r} twice.")
    return settings
