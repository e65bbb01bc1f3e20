"""What one lecture is made of: a chapter, or the parts that a plan in `course.toml` names."""

from dataclasses import dataclass, field

from mlintro.lecture.screens import Screen, screens
from mlintro_helpers.chapters import document
from mlintro_helpers.chapters.blocks import Block
from mlintro_helpers.chapters.contents import SETTINGS, Course, Entry
from mlintro_helpers.chapters.references import resolve


class PlanError(ValueError):
    """A mistake in a plan, and not in one of its chapters."""

    def __init__(self, course: Course, name: str, cause: str) -> None:
        super().__init__(f"In {course.folder / SETTINGS}, the plan {name!r} {cause}")


@dataclass(frozen=True)
class Part:
    """What lies under one `##` heading of a chapter."""

    entry: Entry
    heading: str
    screens: list[Screen] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)


@dataclass(frozen=True)
class Lecture:
    """A title screen and `parts`. `left_out` names a plan's chapters that the course lacks."""

    title: str
    about: str
    parts: list[Part]
    entry: Entry | None = None  # The chapter, unless it is a plan.
    left_out: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.entry.heading if self.entry else self.title

    @property
    def screens(self) -> list[Screen]:
        title = Screen("title", heading=self.title, statement=self.about)
        return [title, *(screen for part in self.parts for screen in part.screens)]


@dataclass(frozen=True)
class Plan:
    """A `[plans.NAME]` table. Each of `parts` is "chapter" or "chapter#Heading"."""

    name: str
    title: str
    about: str
    parts: list[str]


def find(course: Course, name: str) -> Lecture:
    """The lecture of the chapter or the plan called `name`. The sources are read afresh."""
    try:
        entry = course.find(name)
    except ValueError as error:
        if name in _tables(course):
            return of_plan(course, name)
        if plans := ", ".join(_tables(course)):
            raise ValueError(f"{error} Or give a plan: {plans}.") from None
        raise
    return of_chapter(entry)


def of_plan(course: Course, name: str) -> Lecture:
    """The lecture of one plan."""
    return _planned(course, _plan(course, name))


def of_chapter(entry: Entry) -> Lecture:
    """The lecture of one whole chapter."""
    return Lecture(entry.title, entry.about, _parts(entry), entry)


def offered(course: Course) -> list[Plan]:
    """The plans that have a chapter in the course. A faulty one is kept, to say why."""
    listed, plans = {entry.name for entry in course.entries}, []
    for name in _tables(course):
        try:
            plan = _plan(course, name)
        except PlanError as error:
            plans.append(Plan(name, name, str(error), []))
        else:
            plans += [plan] if listed & {part.partition("#")[0] for part in plan.parts} else []
    return plans


def _tables(course: Course) -> dict[str, object]:
    tables = course.settings.get("plans", {})
    if not isinstance(tables, dict):
        raise ValueError(f"In {course.folder / SETTINGS}, a plan begins like [plans.revision].")
    return tables


def _plan(course: Course, name: str) -> Plan:
    match _tables(course)[name]:
        case {"parts": [*parts], **rest} if parts and all(isinstance(p, str) for p in parts):
            if unknown := rest.keys() - {"title", "about"}:
                cause = f"has {unknown.pop()!r}. It may have: title, about, parts."
            elif any(name == entry.name for entry in course.entries) or not name.isidentifier():
                cause = 'needs a name such as "revision" that no chapter has.'
            else:
                return Plan(name, str(rest.get("title", name)), str(rest.get("about", "")), parts)
        case _:
            cause = 'needs a line such as: parts = ["regression", "start#A heading"]'
    raise PlanError(course, name, cause)


def _planned(course: Course, plan: Plan) -> Lecture:
    wanted = [part.partition("#")[::2] for part in plan.parts]
    names = dict.fromkeys(name for name, _ in wanted)
    known = {entry.name: _parts(entry) for entry in course.entries if entry.name in names}
    if not known:
        cause = f"needs chapters that the course lacks: {', '.join(names)}."
        raise PlanError(course, plan.name, cause)
    parts = []
    for name, heading in wanted:
        if name not in known:
            continue
        if not heading:
            parts += [part for part in known[name] if not _is_quiz(part)]
        elif found := [part for part in known[name] if part.heading == heading.strip()]:
            parts += found
        else:
            headings = "; ".join(dict.fromkeys(part.heading for part in known[name]))
            cause = f"names {heading!r}, but the parts of {name} are: {headings}."
            raise PlanError(course, plan.name, cause)
    left_out = tuple(name for name in names if name not in known)
    return Lecture(plan.title, plan.about, parts, left_out=left_out)


def _parts(entry: Entry) -> list[Part]:
    """The parts that have screens or notes, and last those of the quiz."""
    talk: dict[str, Part] = {}
    quiz: dict[str, Part] = {}
    course = Course.read(entry.home)
    for block in document.read(entry.source).blocks:
        part = talk.setdefault(block.part, Part(entry, block.part))
        if block.kind == "notes":
            part.notes.append(resolve(block, course, links=False))
    for screen in screens(entry)[1:]:
        group = quiz if screen.kind == "quiz" else talk
        group.setdefault(screen.part, Part(entry, screen.part)).screens.append(screen)
    for heading, part in quiz.items():
        if not talk[heading].screens:
            part.notes.extend(talk.pop(heading).notes)
    return [part for part in (*talk.values(), *quiz.values()) if part.screens or part.notes]


def _is_quiz(part: Part) -> bool:
    return any(screen.kind == "quiz" for screen in part.screens)
