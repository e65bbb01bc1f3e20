"""The notebook that students get: questions in every version, and no answer."""

import base64
import json
import lzma
import textwrap
from collections.abc import Iterator
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from mlintro.homework.assignment import Assignment, worth
from mlintro.items import Item
from mlintro.notebook import KERNEL
from mlintro.starters import answer_cell, empty_function
from mlintro_helpers.course.handed_in import PLACEHOLDER, SHOWN, STAMP
from mlintro_helpers.course.homework import VERSION
from mlintro_helpers.language import N_, _, ngettext
from mlintro_helpers.practice import Program
from mlintro_helpers.practice.problems.sheet import Drawn

FILE = "handout.ipynb"
INTRODUCTION = N_("""\
{questions}, for {points} in all.

1. Put your name or ID in the cell above. **Your numbers follow from it**, so do not change it.
2. Choose Run ▸ Run All Cells, to see your questions.
3. Answer in the cells provided. Type a formula as `2x^2 + ln(theta)`, and a number as `0.375`
   or `3/8`. Under each answer you see how it is read, but not whether it is right.
4. Save. Choose Kernel ▸ Restart Kernel and Run All Cells, and read the last cell's output.
   Then save this file again, and hand it in.

Code is marked on cases that you have not seen. It may use `np` and `math`.""")
SETUP = '''\
# {comment}
import math

import numpy as np

from mlintro_helpers.course.homework import Handout

homework = Handout(globals(), """
{packed}
""")'''


def starter(item: Item) -> str:
    """An answer cell, as the student first sees it."""
    if isinstance(item.thing, Program):
        return item.thing.starter
    if item.is_code:
        return empty_function(item.thing.solution)
    return answer_cell(f'homework.answer("{item.name}"', item.typed_parts)


def notebook(assignment: Assignment) -> NotebookNode:
    questions = ngettext("{count} question", "{count} questions", len(assignment.items))
    introduction = _(INTRODUCTION, questions=questions, points=worth(assignment.total))
    first = f'student = ""  # {_("Your name or ID, between the quotes.")}'
    comment = _("Your questions. Run this cell, and leave it as it is.")
    cells = [
        new_code_cell(first, metadata={"deletable": False}),
        _locked(new_markdown_cell(f"# {assignment.title}\n\n{introduction}")),
        _locked(
            new_code_cell(
                SETUP.format(comment=comment, packed=_packed(assignment)),
                metadata={"jupyter": {"source_hidden": True}},
            )
        ),
        *(cell for item in assignment.items for cell in _cells(assignment, item)),
        _locked(new_markdown_cell(f"## {_('Before you hand in')}")),
        _locked(new_code_cell("homework.ready()")),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    stamp = {STAMP: {"version": VERSION, "assignment": assignment.identity}}
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata | stamp))


def _packed(assignment: Assignment) -> str:
    """All that `Handout` reads, as text for the handout's code."""
    content = {
        "version": VERSION,
        "fold_accents": assignment.fold_accents,
        "language": assignment.language,
        "items": {item.name: _questions(assignment, item) for item in assignment.items},
        "written": {
            f"{item.name}.{part.label}": f"{number} ({part.label})"
            for number, item in enumerate(assignment.items, 1)
            for part in item.written_parts
        },
    }
    return textwrap.fill(
        base64.b64encode(lzma.compress(json.dumps(content).encode())).decode(), 100
    )


def _questions(assignment: Assignment, item: Item) -> dict[str, Any]:
    if item.is_code:
        return {"functions": item.examples}
    return {"versions": [_version(item, drawn) for drawn in assignment.all_versions(item)]}


def _version(item: Item, drawn: Drawn) -> dict[str, Any]:
    forms = [part.form for part in drawn.parts if part.kind != "written"]
    text = {"text": item.statement(drawn, figures=False)} if drawn.figures else {}
    return {"statement": item.statement(drawn), "parts": forms, **text}


def _cells(assignment: Assignment, item: Item) -> Iterator[NotebookNode]:
    marked = {"grade_id": item.name, "solution": True, "grade": False, "locked": False}
    metadata = {"deletable": False, "nbgrader": {**marked, "schema_version": 3}}
    answer = new_code_cell(starter(item), metadata=metadata)
    heading = f"## {assignment.heading(item)}"
    if item.is_code:
        # An exercise's words may lean on the lesson before it, so say where that is.
        within = item.section if item.kind == "exercise" else ""
        origin = _("From the chapter “{chapter}”.", chapter=item.entry.title)
        if within:
            origin = _(
                "From the chapter “{chapter}”, under “{section}”.",
                chapter=item.entry.title,
                section=within,
            )
        yield _locked(new_markdown_cell(f"{heading}\n\n*{origin}*\n\n{item.task_with_examples}"))
        yield answer
        yield _locked(new_code_cell(f'homework.check("{item.name}")'))
    else:
        yield _locked(new_markdown_cell(heading))
        yield _locked(new_code_cell(f'homework.show("{item.name}")'))
        if item.typed_parts:
            yield answer
        for part in item.written_parts:
            name = f"{item.name}.{part.label}"
            yield _locked(new_markdown_cell(_("**Your answer to ({label}):**", label=part.label)))
            shown = _(PLACEHOLDER)
            facts = {"deletable": False, STAMP: name} | (
                {SHOWN: shown} if shown != PLACEHOLDER else {}
            )
            yield new_markdown_cell(f"<!-- answer {name} -->\n\n{shown}", metadata=facts)


def _locked(cell: NotebookNode) -> NotebookNode:
    cell.metadata.update(editable=False, deletable=False)
    return cell
