"""A prediction or a quiz question, from its region of a lesson."""

import re
from fractions import Fraction

from mlintro_helpers.chapters.blocks import Block
from mlintro_helpers.practice.questions import Choice, Numeric, Option, Question, Several

_OPTION = re.compile(r"^(?:[-*+]|(?P<numbered>\d+[.)])) +\[(?P<mark>[ xX]?)\] *", re.MULTILINE)
_QUOTE = re.compile(r"^[ \t]*> ?", re.MULTILINE)


def question(block: Block) -> Question:
    """A numbered list of options keeps its order, and a list of bullets is shuffled."""
    name = block.options.get("name", "")
    if not re.fullmatch(r"\w+", name):
        raise block.opening_error('a question needs a name of one word, such as name="streak".')
    starts = list(_OPTION.finditer(block.text))
    prompt = block.text[: starts[0].start()].strip() if starts else ""
    if not prompt:
        raise block.error("a question is a prompt, then options that begin with - [ ] or - [x].")
    ends = [start.start() for start in starts[1:]] + [len(block.text)]
    options = [_option(block, start, end) for start, end in zip(starts, ends, strict=True)]
    if block.options.get("several"):
        if len(options) == 1 or "decimals" in block.options:
            raise block.opening_error("several=true needs two or more options, and no decimals.")
        return Several(name, prompt, options, shuffle=not starts[0]["numbered"])
    keys = [option for option in options if option.correct]
    if len(keys) != 1:
        cause = f"mark one option of {name!r} with [x], not {len(keys)}."
        raise block.opening_error(f"{cause} To ask for all that apply, add several=true.")
    if "decimals" not in block.options:
        if len(options) == 1:
            raise block.opening_error("add wrong options, or decimals=2 to ask for a number.")
        return Choice(name, prompt, options, shuffle=not starts[0]["numbered"])
    numbers = {
        option: _number(block, option.text, start.start())
        for option, start in zip(options, starts, strict=True)
    }
    mistakes = {numbers[option]: option.why for option in options if not option.correct}
    return Numeric(name, prompt, numbers[keys[0]], keys[0].why, block.options["decimals"], mistakes)


def _option(block: Block, start: re.Match[str], end: int) -> Option:
    whole = block.text[start.end() : end]
    quote = _QUOTE.search(whole)
    if quote is None or not whole[: quote.start()].strip():
        cause = "an option needs its words, then on the next line > and why it is right or wrong."
        raise block.error(cause, start.start())
    words, why = whole[: quote.start()], _QUOTE.sub("", whole[quote.start() :])
    return Option(" ".join(words.split()), why.strip(), start["mark"] in ("x", "X"))


def _number(block: Block, text: str, at: int) -> float:
    try:
        return float(Fraction(text.replace("−", "-").replace(" ", "")))
    except (ValueError, ZeroDivisionError):
        raise block.error(f"{text!r} is not a number such as 0.25 or 1/3.", at) from None
