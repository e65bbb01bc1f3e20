"""The parts of a drawn problem, and the check of an answer to each. All text is Markdown."""

import math
import numbers
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, ClassVar, Literal

from mlintro_helpers.language import N_, _, ngettext, spellings
from mlintro_helpers.practice.problems import symbols
from mlintro_helpers.practice.problems.agreement import Range, UpTo, agree, points
from mlintro_helpers.practice.problems.chains import Threshold, places, steps
from mlintro_helpers.practice.problems.formula import Formula, read
from mlintro_helpers.practice.problems.tokens import LONGEST, Unreadable, plain

Kind = Literal["formula", "number", "choice", "written", "array", "several", "order"]
KINDS: dict[str, type["Part"]] = {}  # Each subclass that names a `kind` enters itself.
_OTHER_SIDE = N_("The inequality points the wrong way.")
# Translators: what a learner may type before an option's letter, with | between.
_LABELS = N_("option|answer|answer:")
# Factors written together after /, √ or e^, and not yet in brackets.
_LOOSE = re.compile(r"(?:(?<=[/√])|(?<=e\^))(-?[\w.\\]++(?:\^\w+|\^\(\w+\))?)(?![({])")
# Drawn numbers leave "2 · 3 x + 1 y + (−4) + 0" in an author's formula. These mend its TeX.
_TERM_ENDS = r"(?= [+-]|\\right|\}|$)"
_TIDY: list[tuple[str, Any]] = [
    (r"(?<![\d.])(\d+) \\cdot (\d+)(?![\d.!])", lambda both: str(int(both[1]) * int(both[2]))),
    (rf"\+ \\left\(-([^()]*)\\right\){_TERM_ENDS}", r"- \1"),
    (r"\+ \\frac\{-(?=\d+\})", r"- \\frac{"),
    (rf"(?<![\d._])1 \\, | [+-] 0{_TERM_ENDS}|(?<![^({{])0 (?:\+ |(?=-))", ""),
]


@dataclass(frozen=True)
class Verdict:
    """What a check found. `tex` is the answer as it was read, and `mistake` a known one's name.

    An "imprecise" answer is right to fewer digits than were asked for. `credit` is the share of
    the part's marks, from 0 to 1. A right answer always has 1.
    """

    status: Literal["not tried", "unreadable", "wrong", "imprecise", "right", "unchecked"]
    message: str
    tex: str = ""
    mistake: str = ""
    credit: float = 0.0

    def __post_init__(self) -> None:
        if self.passed:
            object.__setattr__(self, "credit", 1.0)

    @property
    def passed(self) -> bool:
        return self.status == "right"


@dataclass(frozen=True)
class Mistake:
    """A wrong answer as it would be typed, what to say, and a name that every draw shares."""

    answer: str
    advice: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Part:
    """One question of a problem. `answer` is the right one, as a learner would type it."""

    kind: ClassVar[Kind]
    public: ClassVar[tuple[str, ...]] = ()  # The fields that go into `form`.
    label: str
    prompt: str
    answer: str
    solution: str
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @property
    def form(self) -> dict[str, Any]:
        """All that `reader` needs, as plain data, and nothing that tells the right answer."""
        return {name: getattr(self, name) for name in ("kind", "label", *self.public)}

    @classmethod
    def _fields(cls, form: Mapping[str, Any]) -> dict[str, Any]:
        """This kind's own fields, for a part that has `form` and no answer."""
        return {name: form[name] for name in cls.public if name in form}

    @property
    def wanted(self) -> str:
        """The form of answer to give, as a sentence."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        """The right answer, typeset."""
        return self.answer

    def check(self, text: object) -> Verdict:
        """Judge what a learner typed. A number typed without quotes is as good as its text."""
        return self._given(text, self._judge)

    def echo(self, text: object) -> Verdict:
        """Read what a learner typed, and judge nothing. The message is advice on its form."""
        return self._given(text, self._echo)

    def _given(self, text: object, respond: Callable[[str], Verdict]) -> Verdict:
        if isinstance(text, numbers.Real) and not isinstance(text, bool):
            if not -1e300 < text < 1e300:  # type: ignore[operator]
                return Verdict("unreadable", _("This number is too large, or has no value."))
            text = f"{float(text):.15g}"
        if text is None or text is ... or (isinstance(text, str) and not text.strip()):
            return Verdict("not tried", _("Not answered yet."))
        if not isinstance(text, str):
            return Verdict("unreadable", _("Put your answer between quotes."))
        try:
            return respond(text)
        except Unreadable as error:
            return Verdict("unreadable", str(error))

    def _judge(self, text: str) -> Verdict:
        raise NotImplementedError

    def _echo(self, text: str) -> Verdict:
        return Verdict("unchecked", "", self._judge(text).tex)


def reader(form: Mapping[str, Any]) -> Callable[[object], Verdict]:
    """The `echo` of the part whose `form` this is. Handouts carry forms, so old ones must do.

    >>> reader({"kind": "number", "label": "a", "decimals": 2})("0.25").tex
    '0.25'
    """
    kind = KINDS[form["kind"]]
    return kind(label=form["label"], prompt="", answer="", solution="", **kind._fields(form)).echo


@dataclass(frozen=True, kw_only=True)
class FormulaPart(Part):
    """Any formula that agrees with the answer over `ranges` is right."""

    kind = "formula"
    public = ("symbols", "up_to", "threshold")
    ranges: Mapping[str, Range]
    symbols: tuple[str, ...]
    up_to: UpTo = None
    wrt: tuple[str, ...] = ()
    threshold: Threshold = None

    @property
    def form(self) -> dict[str, Any]:
        return super().form | {"declared": list(self.ranges)}

    @classmethod
    def _fields(cls, form: Mapping[str, Any]) -> dict[str, Any]:
        return super()._fields(form) | {"ranges": dict.fromkeys(form["declared"], "")}

    @property
    def wanted(self) -> str:
        return self.described(typed=True)

    def described(self, typed: bool) -> str:
        """The form of answer to give. On paper, nothing is `typed`."""
        spare = {
            None: "",
            "constant": N_("You may leave out terms that do not depend on {symbols}."),
            "factor": N_("You may leave out positive factors that do not depend on {symbols}."),
        }
        form = _("A formula in {symbols}.", symbols=self.listed(typed))
        # Translators: between the symbols in "that do not depend on a or b".
        free = _(" or ").join(f"${symbols.tex(name)}$" for name in self.wrt)
        return f"{form} {_(spare[self.up_to], symbols=free)}".strip()

    def listed(self, typed: bool) -> str:
        """The symbols, each with how it is `typed` if that is not plain."""
        shown = [(f"${symbols.tex(name)}$", symbols.typed(name)) for name in self.symbols]
        return ", ".join(f"{tex} (`{name}`)" if typed and name[1:] else tex for tex, name in shown)

    @property
    def key(self) -> str:
        tex = self.read(self.answer).tex
        for pattern, tidy in _TIDY:
            tex = re.sub(pattern, tidy, tex)
        return f"${tex}$"

    @cached_property
    def points(self) -> list[dict[str, float]]:
        """Where formulas are compared."""
        return points(self.ranges, self.wrt or self.ranges)

    def read(self, text: str) -> Formula:
        """`text` as a formula in this part's symbols."""
        return self._steps(text)[0][0]

    def values(self, text: str) -> list[float]:
        """The value of `text` at each of `points`."""
        return self._values(self.read(text))

    def _values(self, formula: Formula) -> list[float]:
        constants = self._constants
        return [formula({**point, **constants}) for point in self.points]

    def _steps(self, text: str) -> tuple[list[Formula], Threshold]:
        try:
            return steps(plain(text), tuple(self.symbols), self.threshold)
        except Unreadable as error:
            try:  # Where any constant will do, a learner may write one: "... + const".
                return steps(plain(text), (*self.symbols, *self._constants), self.threshold)
            except Unreadable:
                raise error from None

    @property
    def _constants(self) -> dict[str, float]:
        names = ("C", "c", "const", "constant") if self.up_to else ()
        return {name: 1.7 for name in names if name not in self.ranges}

    def _echo(self, text: str) -> Verdict:
        first, *later = self._steps(text)[0]
        return Verdict("unchecked", _("Each step must equal this one.") if later else "", first.tex)

    def _judge(self, text: str) -> Verdict:
        (formula, *later), side = self._steps(text)
        given = self._values(formula)
        for step in later:
            if not agree(self._values(step), given, self.up_to, 0.02 if "." in step.tex else 1e-8):
                raise _unequal(formula, step)
        if side and side != self.threshold:
            return Verdict("wrong", _(_OTHER_SIDE), formula.tex)
        if agree(given, self.values(self.answer), self.up_to):
            return Verdict("right", _("Right."), formula.tex)
        for mistake in self.mistakes:
            if agree(given, self.values(mistake.answer), self.up_to):
                return Verdict("wrong", mistake.advice, formula.tex, mistake.name)
        bracketed = _LOOSE.sub(r"(\1)", plain(text)) if formula.advice else text
        if bracketed != text and self.check(bracketed).passed:
            raise Unreadable(f"{_('It can be taken in two ways.')} {_(formula.advice)}")
        cause = f"{self._cause(formula, given)} {_(formula.advice)}".strip()
        return Verdict("wrong", cause, formula.tex)

    def _cause(self, formula: Formula, given: list[float]) -> str:
        wanted = self.values(self.answer)
        for point, value in zip(self.points, given, strict=True):
            if math.isnan(value):
                used = [name for name in self.symbols if name in formula.names]
                where = ", ".join(f"${symbols.tex(name)} = {point[name]:.3g}$" for name in used)
                said = N_("Your formula has no value at {point}.")
                return _(said, point=where) if where else _("It has no value.")
        if agree([-value for value in given], wanted, self.up_to):
            return _("The sign is the wrong way round.")
        if "." in formula.tex and agree(given, wanted, self.up_to, within=0.01):
            return _("That is close, but a formula must be exact: write `1/3`, not `0.33`.")
        if not self.up_to and len(set(wanted)) > 2:
            if agree(given, wanted, "factor"):
                return _("It is out by a constant factor.")
            if agree(given, wanted, "constant"):
                return _("It is out by an added constant.")
        return _("That is not equal to the answer.")


@dataclass(frozen=True, kw_only=True)
class NumberPart(Part):
    """What rounds to `value` at `decimals` places is right. With None, only the integer itself."""

    kind = "number"
    public = ("decimals", "unit", "threshold")
    value: float = 0
    decimals: int | None
    unit: str = ""
    threshold: Threshold = None

    @property
    def wanted(self) -> str:
        if self.decimals is None:
            return _("An integer.")
        if not self.decimals:
            return _("A number, exact or to the nearest integer.")
        return ngettext(
            "A number, exact or to {count} decimal place.",
            "A number, exact or to {count} decimal places.",
            self.decimals,
        )

    @property
    def key(self) -> str:
        return f"${self.answer}$"

    def rounds_to(self, given: float, value: float) -> bool:
        """Whether `given` rounds as `value` does. A value half way may be rounded either way."""
        if self.decimals is None:
            return math.isclose(given, value, rel_tol=1e-12, abs_tol=1e-9)
        given, value = given * 10**self.decimals, value * 10**self.decimals
        if abs(value % 1 - 0.5) < 1e-6:
            return abs(given - value) <= 0.5 + 1e-6
        away = (given - round(value)) * math.copysign(1, given)
        # To two places 0.3346 is 0.33, but 0.335 is a right rounding of it too.
        return -0.5 - 1e-6 <= away < 0.5 - 1e-6 or abs(given - value) <= 0.05

    def _read(self, text: str) -> tuple[Formula, Threshold, str]:
        """The step to judge, the side of an inequality, and the TeX to show."""
        found, side = steps(plain(text), (), self.threshold, self.unit, self.decimals)
        for a, b in pairwise(found):
            slack = 0.500001 * 10 ** -min(places(a), places(b)) + 1e-9 * abs(b({}))
            if any(step.places is None and "." in step.tex for step in (a, b)):
                slack += 0.01 * abs(b({}))  # Arithmetic on rounded numbers.
            if abs(a({}) - b({})) > (0.999 if not self.decimals and b.places == 0 else slack):
                raise _unequal(a, b)
        enough = places(found[-1]) >= (self.decimals or 0)
        number = found[-1] if enough else max(found, key=places)
        given, tex = number({}), number.tex
        if number.places is None or "\\" in tex:
            shown = f"{given:.{max(6, (self.decimals or 0) + 4)}g}"
            tex += " = " if math.isclose(float(shown), given) else r" \approx "
            tex += read(shown).tex
        return number, side, tex

    def _echo(self, text: str) -> Verdict:
        number, _side, tex = self._read(text)
        ask = _("Unless this is exact, give the nearest integer.")
        if self.decimals:
            ask = ngettext(
                "Unless this is exact, give {count} decimal place.",
                "Unless this is exact, give {count} decimal places.",
                self.decimals,
            )
        return Verdict("unchecked", ask * (places(number) < (self.decimals or 0)), tex)

    def _judge(self, text: str) -> Verdict:
        number, side, tex = self._read(text)
        given, digits = number({}), places(number)
        if side and side != self.threshold:
            return Verdict("wrong", _(_OTHER_SIDE), tex)
        if self.rounds_to(given, self.value):
            return Verdict("right", _("Right."), tex)
        for mistake in self.mistakes:
            if self.rounds_to(given, float(mistake.answer)):
                return Verdict("wrong", mistake.advice, tex, mistake.name)
        short = self.decimals is not None and digits < self.decimals
        if short and replace(self, decimals=int(digits)).rounds_to(given, self.value):
            ask = _("That is right as far as it goes. Give it to the nearest integer.")
            if self.decimals:
                ask = ngettext(
                    "That is right as far as it goes. Give it to {count} decimal place.",
                    "That is right as far as it goes. Give it to {count} decimal places.",
                    self.decimals,
                )
            return Verdict("imprecise", ask, tex, credit=0.5)
        return Verdict("wrong", f"{self._cause(given)} {_(number.advice)}".strip(), tex)

    def _cause(self, given: float) -> str:
        if self.rounds_to(-given, self.value):
            return _("The size is right, and the sign is wrong.")
        if self.decimals and abs(given - self.value) < 2 * 10**-self.decimals:
            return _("That is close. Keep more digits as you work, and round only at the end.")
        return _("That is not the answer.")


@dataclass(frozen=True, kw_only=True)
class ChoicePart(Part):
    """The answer is the letter of one of `options`. Each of the others is a known mistake."""

    kind = "choice"
    public = ("options",)
    options: Sequence[str]
    why: str = ""

    @property
    def wanted(self) -> str:
        return _("The letter of one option.")

    @property
    def key(self) -> str:
        return f"{self.answer}. {self.options[ascii_uppercase.index(self.answer)]}"

    def _judge(self, text: str) -> Verdict:
        letters = list(ascii_uppercase[: len(self.options)])
        typed, named = _bare(text), []
        for letter, option in zip(letters, map(_bare, self.options), strict=True):
            label = rf"(?i:({spellings(_LABELS)})?[(\[]?{letter}[)\].:-]*)"
            if re.fullmatch(rf"{label}((?<=\W)(?i:{re.escape(option)}))?", typed):
                named = [letter]
                break
            if typed.casefold() == option.casefold():
                named.insert(0 if typed == option else len(named), letter)
        if not named:
            raise Unreadable(
                _(
                    "Give one letter, from A to {last}, alone or with its own text.",
                    last=letters[-1],
                )
            )
        letter = named[0]
        tex = rf"\text{{{letter}}}"
        for mistake in self.mistakes:
            if mistake.answer == letter:
                return Verdict("wrong", mistake.advice, tex, mistake.name)
        return Verdict("right", f"{_('Right.')} {self.why}".strip(), tex)


@dataclass(frozen=True, kw_only=True)
class WrittenPart(Part):
    """An argument in words. `answer` is a model one, and the learner marks theirs by `rubric`."""

    kind = "written"
    rubric: Sequence[str] = field(default_factory=tuple)

    @property
    def wanted(self) -> str:
        return _("A few sentences, which you mark yourself.")

    def _judge(self, text: str) -> Verdict:
        message = _("A written answer is not checked. Mark it by the model answer and the rubric.")
        return Verdict("unchecked", message)


def _bare(text: str) -> str:
    return re.sub(r"[\s$`]|\*\*", "", plain(text[:LONGEST])).rstrip(".")


def _unequal(step: Formula, later: Formula) -> Unreadable:
    return Unreadable(
        _(
            "Your steps disagree: ${step}$ is not ${later}$. Give one answer.",
            step=step.tex,
            later=later.tex,
        )
    )
