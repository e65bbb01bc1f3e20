"""An assignment as a paper exam, in several versions, and their key."""

from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase

from mlintro.homework import render
from mlintro.homework.assignment import Assignment, worth
from mlintro.items import Item
from mlintro.starters import PLACEHOLDER, empty_function
from mlintro_helpers.language import _
from mlintro_helpers.practice.problems import page

FOLDER = "paper"


def written(folder: Path) -> list[Path]:
    """The versions that an assignment's folder has now."""
    return sorted((folder / FOLDER).glob("[A-Z].html"))


def pages(assignment: Assignment, versions: int) -> Iterator[tuple[str, bytes]]:
    """Each version's file name and content, and then the key's."""
    if not 1 <= versions <= len(ascii_uppercase):
        raise ValueError(f"A paper has from 1 to {len(ascii_uppercase)} versions, not {versions}.")
    papers = {
        letter: [_question(assignment, item, letter) for item in assignment.items]
        for letter in ascii_uppercase[:versions]
    }
    facts = {"title": assignment.title, "points": worth(assignment.total)}
    for letter, questions in papers.items():
        own = {"letter": letter, "questions": questions, "footer": _footer(letter)}
        content = render.page("paper.html", **facts, **own)
        yield f"{letter}.html", content
    yield "key.html", render.page("key.html", **facts, papers=papers)


def _footer(letter: str) -> str:
    """The foot of each page, as CSS's `content`."""
    counters = {name: f'" counter({name}) "' for name in ("page", "pages")}
    words = _("Version {letter}, page {page} of {pages}", letter=letter, **counters)
    return f'"{words}"'.removesuffix(' ""')


def _question(assignment: Assignment, item: Item, letter: str) -> dict[str, object]:
    asked = {"heading": assignment.heading(item), "solution": "", "stub": "", "parts": []}
    if item.is_code:
        stub = empty_function(item.thing.solution) if item.kind == "exercise" else ""
        return asked | {
            "setting": item.task_with_examples,
            "stub": stub.removesuffix(PLACEHOLDER).rstrip(),
            "solution": item.thing.solution_text,
        }
    drawn = item.draw(f"{assignment.secret} paper {letter}")
    setting, *questions = item.asked(drawn, typed=False)
    parts = [
        {
            "label": part.label,
            "kind": part.kind,
            "question": question,
            "key": _("By the rubric") if part.kind == "written" else part.key,
            "worked": page.worked(part),
        }
        for part, question in zip(drawn.parts, questions, strict=True)
    ]
    return asked | {"setting": setting, "parts": parts}
