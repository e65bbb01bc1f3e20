"""`mlintro check`: what would fail in front of a class, each with its file, line and cause."""

from collections.abc import Callable, Iterator

from mlintro.author.checks import demos, exercises, problems, writing
from mlintro.author.checks.faults import caught
from mlintro.lecture import plans
from mlintro_helpers.chapters import Lesson
from mlintro_helpers.chapters.contents import Course, Entry

Check = Callable[[Lesson], Iterator[ValueError]]

# A build runs these. It finds the rest of the first run's faults by running the notebook.
QUICK: list[Check] = [writing.cells, writing.prose, writing.strings, writing.notes, problems.first]
ALL: list[Check] = [*QUICK, writing.stray_tex, problems.many, exercises.faults, demos.faults]


def faults(entry: Entry, checks: list[Check] = ALL) -> list[str]:
    """A chapter's faults, each once."""
    found: list[ValueError] = []
    for check in checks:
        with caught(found, entry.source, 1):
            found.extend(check(Lesson(entry)))
    return list(dict.fromkeys(map(str, found)))


def course_faults(course: Course) -> list[str]:
    """The faults of the lecture plans."""
    found = []
    for plan in plans.offered(course):
        try:
            plans.of_plan(course, plan.name)
        except plans.PlanError as error:
            found.append(str(error))
        except (ValueError, SyntaxError):
            continue  # A chapter's own fault is told with that chapter.
    return found
