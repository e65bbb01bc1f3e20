"""What the build writes into a cell for the learner to start from."""

import inspect
import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

from mlintro_helpers.chapters import Lesson
from mlintro_helpers.chapters.blocks import Block
from mlintro_helpers.language import _
from mlintro_helpers.practice.problems.parts import Part

PLACEHOLDER = "# Your code here."


def starter(block: Block, lesson: Lesson) -> str:
    """The text of a code cell, as the learner first sees it."""
    if block.call is None or block.kind == "demo":
        return block.text
    _require_defined(block, lesson)
    if block.kind != "problem":
        return "\n\n\n".join([to_complete(block, lesson), block.text[_line_of_call(block) :]])
    if lesson.problems[block.name].varies and block.text[block.call.end :].strip() == ")":
        return f"{block.text[: block.call.end]}, draw=1)  # {_('Change draw for other numbers.')}"
    return block.text


def to_complete(block: Block, lesson: Lesson) -> str:
    """What stands above the check in the cell of an exercise or a program."""
    above = block.text[: _line_of_call(block)].rstrip()
    if block.kind == "program":
        code = lesson.programs[block.name].starter
    elif re.search(rf"^def {block.name}\(", above, re.MULTILINE):  # The author's own.
        code = ""
    else:
        code = empty_function(lesson.exercises[block.name].solution)
    return "\n\n\n".join(filter(None, [above, code]))


def answers(block: Block, lesson: Lesson) -> str:
    """The cell in which to answer a problem."""
    return answer_cell(f'lesson.answer("{block.name}"', lesson.problems[block.name].draw().parts)


def empty_function(solution: Callable[..., Any]) -> str:
    """The solution's signature, without annotations, and its docstring."""
    parameters = inspect.signature(solution).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    about = inspect.cleandoc(solution.__doc__ or _("Return the answer."))
    closing = "\n" if "\n" in about else ""
    raw = "r" if "\\" in about else ""
    body = textwrap.indent(f'{raw}"""{about}{closing}"""\n{PLACEHOLDER}', "    ")
    return f"def {solution.__name__}{bare}:\n{body}"


def answer_cell(call: str, parts: Sequence[Part]) -> str:
    """Code with an empty raw string for each part. `call` is its start: `f("name"`."""
    function, _bracket, first = call.partition("(")
    quotes = {p.label: '"' * (6 if p.kind == "written" else 2) for p in parts}
    lines = [f"{p.label}=r{quotes[p.label]},  # {_(p.kind)}" for p in parts]
    return "\n    ".join([f"{function}(", f"{first},", *lines]) + "\n)"


def _line_of_call(block: Block) -> int:
    return block.text.rfind("\n", 0, block.call.start if block.call else 0) + 1


def _require_defined(block: Block, lesson: Lesson) -> None:
    group, missing = {
        "exercise": ("exercises", "exercises.py has no Exercise of a function"),
        "program": ("programs", "program.py has no Program called"),
        "problem": ("problems", "problems.py has no problem called"),
    }[block.kind]
    if block.name not in getattr(lesson, group):
        raise block.error(f"{missing} {block.name}.", _line_of_call(block))
