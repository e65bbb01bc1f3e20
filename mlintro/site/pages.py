"""A chapter's page, as Sphinx reads it: its notebook, with nothing left that needs a kernel."""

import base64
import hashlib
import mimetypes
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlintro import provenance, starters
from mlintro.author.build import execute
from mlintro.glossary import terms
from mlintro.notebook import Cell, cells, unexecuted
from mlintro.site import items, places
from mlintro.site.frames import Film
from mlintro_helpers import chapters
from mlintro_helpers.chapters.blocks import Block
from mlintro_helpers.chapters.contents import Course, Entry
from mlintro_helpers.language import N_, _

ON_THE_WEB = N_("""\
This page describes the notebooks. {works} Other code
cells show their stored output: to change them, [run the notebooks](notebooks.md).
""")
# What these cells stored is true of the build alone, so the page says what they would show.
PERSONAL = {
    "chapters.progress": N_("This site keeps a record too: see [your progress](progress.md)."),
    "chapters.review": N_("On this site, [your progress](progress.md) lists what to review."),
    "chapters.exam": N_("A practice exam [needs the notebook](notebooks.md)."),
}
PICTURE = r"(?<=\]\()data:(image/[\w+]+);base64,([\w+/=]+)"
NO_CONTROLS = N_("This is a picture of it. Its controls [need the notebook](notebooks.md).")


def executed(entry: Entry) -> NotebookNode:
    """The chapter's built notebook; or a fresh run, if it or its sources were edited since."""
    provenance.require_notebook(entry)
    notebook, fresh = nbformat.read(entry.notebook, as_version=4), unexecuted(entry)
    as_built = [cell.source for cell in notebook.cells] == [cell.source for cell in fresh.cells]
    if as_built and not provenance.is_stale(entry):
        return notebook
    execute(fresh, entry)
    return fresh


def chapter(
    entry: Entry, notebook: NotebookNode, films: Mapping[tuple[str, str], Film], python: bool
) -> NotebookNode:
    """The notebook, with each cell that needs a kernel replaced by one that does not."""
    lesson, defined = chapters.Lesson(entry), list(terms(entry, Course.read(entry.home)))

    def replacements(cell: Cell, built: NotebookNode) -> list[NotebookNode]:
        name = cell.block.name
        item = f"{entry.name}.{name}"
        match cell.kind:
            case "answer":  # A problem has fields for its answers.
                return []
            case "quiz":
                return [quiz(block.name) for block in cell.blocks]
            case "demo":
                return [_html(items.demo(films[entry.name, name]))]
            case "prediction":
                return [
                    _html(
                        items.question(item, lesson.predictions[name], "prediction", _("Predict"))
                    )
                ]
            case "problem":
                number = list(lesson.problems).index(name) + 1
                return [_html(items.problem(item, lesson.problems[name], number, python))]
            case "exercise" | "program":
                task = (lesson.exercises if cell.kind == "exercise" else lesson.programs)[name]
                starter = starters.to_complete(cell.block, lesson)
                return [new_markdown_cell(items.coding(item, task, starter))]
        if cell.code:
            return _plain(cell.block, built)
        here = [
            term.name
            for term in defined
            if cell.block.heading and term.section == cell.block.section
        ]
        return [built, _definitions(here)] if here else [built]

    def quiz(name: str) -> NotebookNode:
        title = _("Question {number}", number=list(lesson.questions).index(name) + 1)
        return _html(items.question(f"{entry.name}.{name}", lesson.questions[name], "quiz", title))

    pairs = zip(cells(entry), notebook.cells, strict=True)
    page = [new for cell, built in pairs for new in replacements(cell, built)]
    if entry.number == 0:
        title, _break, rest = page[0].source.partition("\n")
        works = _("On this site the demos and questions work.")
        if python:
            works = _(
                "On this site the demos and questions work, and your code and answers are checked."
            )
        note = _(ON_THE_WEB, works=works)
        page[0] = new_markdown_cell(f"{title}\n\n```{{note}}\n{note}```\n{rest}")
    return new_notebook(cells=page, metadata=notebook.metadata)


def unpack_pictures(page: NotebookNode, folder: Path) -> None:
    """Move an author's pictures out of the text, into files. Markdown takes no SVG as data."""

    def unpacked(found: re.Match[str]) -> str:
        content = base64.b64decode(found[2])
        name = f"{hashlib.sha256(content).hexdigest()[:10]}{mimetypes.guess_extension(found[1])}"
        (folder / name).write_bytes(content)
        return name

    for cell in page.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(PICTURE, unpacked, cell.source)


def raw(html: str) -> str:
    """MyST that holds `html` as it is."""
    return f"``````{{raw}} html\n{html}\n``````"


def _plain(block: Block, cell: NotebookNode) -> list[NotebookNode]:
    """An ordinary code cell, with what it stored if that is any use to a reader."""
    called = {call.function for call in block.calls}
    if "notebook-only" in block.tags or "exam.answer" in called:
        return []
    if "chapters.course_map" in called:
        return [new_markdown_cell(chapters.course_map().markdown)]
    for call, words in PERSONAL.items():
        if call in called:
            return [new_code_cell(cell.source), new_markdown_cell(items.aside(_(words)))]
    for output in cell.outputs:
        if output.output_type == "stream":
            ours = _(
                "Running our program. Once yours passes its check, run this cell again to use it."
            )
            output.text = output.text.replace(ours, _("Running our program."))
            output.text = re.sub(r"^(Running our \w+\.).*", r"\1", output.text)
    # A stored demo has its caption below it, and any other plot the prose that reads it.
    alt = block.options.get("alt", _("The picture that the code above draws"))
    cell.metadata["mystnb"] = {"image": {"alt": alt}, "remove_code_source": block.kind == "diagram"}
    stored = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    if "lesson.lab" in called or any(text.startswith("Demo: ") for text in stored):
        return [cell, new_markdown_cell(items.aside(_(NO_CONTROLS)))]
    return [cell]


def _definitions(names: list[str]) -> NotebookNode:
    """Tells the search that this section defines these terms."""
    listed = "|".join(one for name in names for one in places.names_of(name))
    return _html(f'<span hidden data-defines="{escape(listed)}"></span>')


def _html(html: str) -> NotebookNode:
    return new_markdown_cell(raw(html))
