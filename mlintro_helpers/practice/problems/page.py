"""A drawn problem as Markdown with TeX: for a notebook, the web site, a run sheet or a paper."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from mlintro_helpers import typeset
from mlintro_helpers.language import N_, _
from mlintro_helpers.practice.problems.arrays import ArrayPart
from mlintro_helpers.practice.problems.figure import Figure
from mlintro_helpers.practice.problems.lists import OrderPart, SeveralPart
from mlintro_helpers.practice.problems.parts import FormulaPart, Part, Verdict, WrittenPart
from mlintro_helpers.practice.problems.sheet import Drawn

# For the catalogue: the levels of problems and the kinds of parts are shown by their names.
N_("routine"), N_("standard"), N_("hard")
N_("formula"), N_("number"), N_("choice"), N_("written"), N_("array"), N_("several"), N_("order")


def statement(drawn: Drawn, heading: str = "", **how: bool) -> str:
    """The title and level, and the `body`."""
    title = f"**{heading or _('Problem')}: {drawn.title}** ({_(drawn.level)})"
    return _paragraphs(title, body(drawn, **how))


def body(drawn: Drawn, figures: bool = True, **how: bool) -> str:
    """The setting and each part. Without `figures`, their words stand for them. See `task`."""
    return _paragraphs(setting(drawn, figures), *questions(drawn, figures, **how))


def setting(drawn: Drawn, figures: bool = True) -> str:
    """What comes before the parts."""
    return _paragraphs(drawn.prompt, _figure(drawn.figures.get(""), figures))


def questions(drawn: Drawn, figures: bool = True, **how: bool) -> list[str]:
    """Each part as it is asked, with its figure and its options."""
    return [
        _paragraphs(task(p, **how), _figure(drawn.figures.get(p.label), figures), options(p))
        for p in drawn.parts
    ]


def question(part: Part, **how: bool) -> str:
    """One part as it is asked, without its figure."""
    return _paragraphs(task(part, **how), options(part))


def task(part: Part, typed: bool = True, self_marked: bool = True, labelled: bool = True) -> str:
    """A part's label, its prompt and the form of answer to give. On paper, nothing is `typed`."""
    gap = "\n\n" if "\n\n" in part.prompt or part.prompt.endswith("$$") else " "
    label = f"**({part.label})** " * labelled
    return f"{label}{part.prompt}{gap}*{_wanted(part, typed, self_marked)}*"


def options(part: Part) -> str:
    """A part's options as a lettered list, if it has any."""
    lettered = zip(ascii_uppercase, getattr(part, "options", ()), strict=False)
    return _list([f"**{letter}.** {option}" for letter, option in lettered])


def worked(part: Part) -> str:
    """One part's worked solution and answer, or its model answer and rubric."""
    if isinstance(part, WrittenPart):
        return _paragraphs(part.solution, _("A good answer:"), _list(part.rubric))
    reasons = []
    if isinstance(part, OrderPart):
        reasons = [f"**{ascii_uppercase[at]}.** {part.options[at]}" for at in part.orders[0]]
    if isinstance(part, OrderPart | SeveralPart):
        reasons += [part.explained(at) for at, reason in enumerate(part.reasons) if reason]
    return _paragraphs(part.solution, _list(reasons), f"**{_('Answer:')}** {part.key}")


def solution(drawn: Drawn) -> str:
    """The worked solution of every part."""
    return _paragraphs(*(_labelled(part, worked(part)) for part in drawn.parts))


def reply(verdict: Verdict) -> str:
    """The answer as it was read, and what the check found."""
    read = f"${verdict.tex}$\u2003" if verdict.tex else ""
    marks = {"right": "✓ ", "wrong": "✗ ", "unreadable": _("This could not be read.") + " "}
    return f"{read}{marks.get(verdict.status, '')}{verdict.message}"


def said(part: Part, verdict: Verdict) -> str:
    """`reply`, after the part's label."""
    return f"**({part.label})** {reply(verdict)}"


def help_for(part: Part) -> list[tuple[str, str]]:
    """The name and the text of each hint, and last of the solution."""
    hints = [(_("Hint {number}", number=number), hint) for number, hint in enumerate(part.hints, 1)]
    name = _("Model answer and rubric") if part.kind == "written" else _("Worked solution")
    return [*hints, (name, worked(part))]


def feedback(part: Part, verdict: Verdict) -> str:
    """`said`, and then help, folded: each hint opens on the next, and the last on the solution."""
    steps, folded = help_for(part), ""
    shown = steps[-1:] if verdict.status in ("right", "unchecked") else steps
    for name, text in reversed(shown):
        # Set the help close under its own part. A page that drops styles loses only that.
        style = 'style="margin: -0.7em 0 1em 1.7em"' * (name == shown[0][0])
        folded = typeset.details(name, _paragraphs(text, folded), style)
    return _paragraphs(said(part, verdict), folded)


def _wanted(part: Part, typed: bool, self_marked: bool) -> str:
    if isinstance(part, WrittenPart) and not (typed and self_marked):
        return _("A few sentences.")
    return part.described(typed) if isinstance(part, ArrayPart | FormulaPart) else part.wanted


def _figure(figure: Figure | None, pictured: bool) -> str:
    if figure is None:
        return ""
    alt = re.sub(r"[\[\]*_<`]", r"\\\g<0>", figure.alt)
    return f"![{alt}]({figure.url})" if pictured else _("Figure: {words}", words=alt)


def _list(items: Sequence[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def _labelled(part: Part, text: str) -> str:
    gap = "\n\n" if text.startswith(("$$", "|", "- ", "1. ")) else " "
    return f"**({part.label})**{gap}{text}"


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
