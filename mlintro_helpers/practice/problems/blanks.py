"""Filling the `<<blanks>>` in an author's text. Braces and backslashes are left to TeX."""

import inspect
import math
import numbers
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from mlintro_helpers.practice.problems.formula import read
from mlintro_helpers.practice.problems.tokens import Unreadable

BLANK = re.compile(r"<<([^<>:]+)(?::([^<>]+))?>>")


def fill(text: str, values: Mapping[str, Any]) -> str:
    r"""Markdown, with its indentation removed and its blanks filled.

    >>> print(fill(r"$\hat{p} = <<k/N:frac>> = <<k/N>>$", {"k": 3, "N": 8}))
    $\hat{p} = \frac{3}{8} = 0.375$
    """
    return BLANK.sub(lambda b: _shown(_value(b[1], values), b[2] or ""), inspect.cleandoc(text))


def fill_formula(text: str, values: Mapping[str, Any]) -> str:
    """A formula as it would be typed, with nothing rounded."""
    return BLANK.sub(lambda blank: _typed(_value(blank[1], values)), text).strip()


def unfilled(text: str) -> str:
    """The text on one line with names in its blanks, which is the same in every draw."""
    return " ".join(BLANK.sub(r"\1", text).split())


def _value(blank: str, values: Mapping[str, Any]) -> Any:
    named = dict(values)
    for name, value in values.items():
        if _is_list(value):
            named = {f"{name}_{n}": item for n, item in enumerate(value, 1)} | named
    if blank.strip() in named:
        return named[blank.strip()]
    point: dict[str, Any] = {k: v for k, v in named.items() if isinstance(v, numbers.Real)}
    try:
        value = read(blank, tuple(point))(point)
    except Unreadable as error:
        cause = "Add it there." if blank.strip().isidentifier() else error
        given = f"`let` was given {', '.join(values) or 'nothing'}"
        raise ValueError(f"<<{blank}>> cannot be filled, as {given}. {cause}") from None
    if math.isnan(value):
        raise ValueError(f"<<{blank}>> has no value.")
    return value


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def _shown(value: Any, form: str) -> str:
    if _is_list(value):
        if form not in ("matrix", "table"):
            return ", ".join(
                f"({_shown(item, form)})" if _is_list(item) else _shown(item, form)
                for item in value
            )
        rows = [[_shown(x, "") for x in (row if _is_list(row) else [row])] for row in value]
        if form == "matrix":
            body = r" \\ ".join(" & ".join(row) for row in rows)
            return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
        rows = [[f"${x}$" if re.match(r"-[\d\\]|\\frac", x) else x for x in row] for row in rows]
        rows.insert(1, [":-:"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if isinstance(value, str):
        return value
    if form == "()":
        return rf"\left({_shown(value, '')}\right)" if value < 0 else _shown(value, "")
    if form == "+":
        return f"{'-' if value < 0 else '+'} {_shown(abs(value), '')}"
    if form == "frac" or (isinstance(value, Fraction) and not form):
        exact = _fraction(value)
        if exact is None:
            raise ValueError(f"{value} is not a simple fraction, so `frac` cannot show it.")
        top, bottom = abs(exact.numerator), exact.denominator
        return "-" * (exact < 0) + (rf"\frac{{{top}}}{{{bottom}}}" if bottom > 1 else str(top))
    value = round(float(value), 12) + 0.0
    if form:
        return format(value, form)
    places = max(4, 2 - math.floor(math.log10(abs(value)))) if value else 4
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def _typed(value: Any) -> str:
    if isinstance(value, str):
        return value
    text, exact = f"{float(value):z.15g}", _fraction(value)
    if exact is not None and (len(text) > 8 or isinstance(value, Fraction)):
        text = str(exact)
    return f"({text})" if "-" in text or "/" in text else text


def _fraction(value: Any) -> Fraction | None:
    if isinstance(value, Fraction):
        return value
    near = Fraction(float(value)).limit_denominator(100_000)
    return near if math.isclose(near, value, rel_tol=1e-13, abs_tol=1e-14) else None
