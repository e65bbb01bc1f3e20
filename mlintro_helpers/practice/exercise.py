"""A coding exercise: its reference solution, its known mistakes, and the check of an attempt."""

import copy
import hashlib
import inspect
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import Any, Literal

import numpy as np

from mlintro_helpers.language import N_, _
from mlintro_helpers.practice.answers import Comparison, leaves, numbers
from mlintro_helpers.practice.attempt import Case, Function, Raised, call, untouched
from mlintro_helpers.practice.quoting import SHOWN, brief, code, exact

# The `size` of each random case. Most are small enough to work by hand.
SIZES = (1, 2, 3, 4, 5, 6, 8, 12, 20, 40) * 4
_REDRAWS = 10
_LONGEST_CALL = 2000


@dataclass(frozen=True)
class Result:
    """What a check found. `message` is inline Markdown, and says all that a learner needs."""

    status: Literal["not tried", "raised", "wrong", "right"]
    message: str
    _: KW_ONLY
    mistake: str = ""  # The key in `mistakes` of the one that was made.
    line: str = ""  # The learner's line that raised.
    call: str = ""  # The call that failed, as Python to the last digit, if it can be written.
    stages: tuple["Result", ...] = ()  # Of a program: up to the first that does not pass.

    @property
    def passed(self) -> bool:
        return self.status == "right"


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write, named after `solution`. See docs/author/exercises.md.

    `cases` are tuples of arguments, the simplest first. `draw(rng, size)` makes a random one, and
    `extremes` are those at the limits of the task. `mistakes` maps what to tell a learner to a
    function that makes that mistake, and `alternatives` are other right solutions, for the tests.
    Where more than one answer is right, `accept(answer, ours, *case)` says whether this one is.
    `reasons` maps what to tell a learner who passes the listed cases to a test of the failed one.
    """

    solution: Function
    cases: Sequence[Case]
    hints: Sequence[str]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    rtol: float = 1e-6
    atol: float = 1e-9
    _: KW_ONLY
    draw: Callable[[np.random.Generator, int], Case | None] | None = None
    extremes: Sequence[Case] = ()
    alternatives: Sequence[Function] = ()
    accept: Callable[..., Any] | None = None
    reasons: Mapping[str, Function] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def solution_text(self) -> str:
        """The solution, as the learner is shown it."""
        return textwrap.dedent(inspect.getsource(self.solution))

    def random_cases(self, seed: int | str = 0) -> list[Case]:
        """The cases of this seed. One that our solution cannot answer is drawn again."""
        return [case for case, _wanted in self._drawn(seed)]

    def check(self, function: Function | Mapping[str, Any], seed: int | str = 0) -> Result:
        """Try `function` on the listed cases, then on the random and extreme ones, smallest first.

        Given a namespace such as `globals()`, it tries the function of this name there.
        """
        if isinstance(function, Mapping):
            if not callable(found := function.get(self.name)):
                return Result(
                    "not tried", _("Define `{name}`, then run the cell again.", name=self.name)
                )
            function = found
        if not callable(function):
            return Result(
                "wrong", _("Give the check the function itself, with no brackets after it.")
            )
        answers = [call(function, case) for case in self.cases]
        if untouched(function, answers):
            return Result(
                "not tried",
                _("Write the body of `{name}`, then run the cell again.", name=self.name),
            )
        solved = self._solved(seed)
        cases = [case for case, _wanted in solved]
        for place, (case, wanted) in enumerate(solved):
            if place == len(answers):
                answers.append(call(function, case, quiet=True))
            if isinstance(wanted, Raised):
                raise wanted.error
            if not self._same(answers[place], wanted, case):
                mistake = self._known_mistake(function, cases, answers, place)
                return self._failure(case, answers[place], wanted, mistake, place)
        return Result(
            "right",
            _(
                "`{name}` gave the right answer in all {count} cases.",
                name=self.name,
                count=len(cases),
            ),
        )

    def _solved(self, seed: int | str) -> list[tuple[Case, Any]]:
        """Each case with our answer. Those of the last seed are kept, for the next attempt."""
        last: tuple[object, list[tuple[Case, Any]]] = vars(self).get("_last", (None, []))
        if last[0] != seed:
            listed, extreme = (
                [(case, call(self.solution, case, quiet=True)) for case in cases]
                for cases in (self.cases, self.extremes)
            )
            further = sorted(self._drawn(seed) + extreme, key=lambda pair: _size(pair[0]))
            last = vars(self)["_last"] = seed, listed + further
        return last[1]

    def _drawn(self, seed: int | str) -> list[tuple[Case, Any]]:
        if self.draw is None:
            return []
        digest = hashlib.sha256(f"{seed} {self.name}".encode()).digest()
        rng = np.random.default_rng(int.from_bytes(digest))
        solved: list[tuple[Case, Any]] = []
        for size in SIZES:
            draws = (self._answered(self.draw(rng, size)) for _ in range(_REDRAWS))
            solved += islice(filter(None, draws), 1)
        if not solved:
            raise ValueError(f"The solution of {self.name} answers no case that `draw` makes.")
        return solved

    def _answered(self, case: Case | None) -> tuple[Case, Any] | None:
        if case is None:
            return None
        if not isinstance(case, tuple):
            raise TypeError(f"The `draw` of {self.name} must return a tuple of arguments: `(x,)`.")
        answer = call(self.solution, case, quiet=True)
        undefined = any(isinstance(leaf, float) and math.isnan(leaf) for leaf in leaves(answer))
        return None if undefined or isinstance(answer, Raised) else (case, answer)

    def _same(self, answer: Any, wanted: Any, case: Case) -> bool:
        if isinstance(answer, Raised) or isinstance(wanted, Raised):
            both = isinstance(answer, Raised) and isinstance(wanted, Raised)
            return both and type(answer.error) is type(wanted.error)
        if (accept := self.accept) is None:
            return Comparison(self.rtol, self.atol).same(answer, wanted)
        # An answer of the wrong form may make `accept` raise.
        verdict = call(lambda: bool(accept(answer, *copy.deepcopy((wanted, *case)))), ())
        return verdict is True

    def _known_mistake(
        self, function: Function, cases: list[Case], answers: list[Any], failed: int
    ) -> str:
        """The mistake that agrees on the listed cases, the failed one, and most of the rest.

        Not on all of the rest: two ways to write one mistake may part at an extreme.
        """

        def agrees(mistake: Function, place: int) -> bool:
            theirs = call(mistake, cases[place], quiet=True)
            return self._same(answers[place], theirs, cases[place])

        needed = [failed, *range(len(self.cases))]
        candidates = {
            advice: mistake
            for advice, mistake in self.mistakes.items()
            if all(agrees(mistake, place) for place in needed)
        }
        if not candidates:
            return ""
        answers = [*answers, *(call(function, case, quiet=True) for case in cases[len(answers) :])]
        shares = {
            advice: np.mean([agrees(mistake, place) for place in range(len(cases))])
            for advice, mistake in candidates.items()
        }
        best = max(shares, key=lambda advice: shares[advice])
        return best if shares[best] >= 0.75 else ""

    def _failure(self, case: Case, answer: Any, wanted: Any, mistake: str, place: int) -> Result:
        tried = code(f"{self.name}({', '.join(map(brief, case))})")
        advice, said = mistake, self._finding(tried, answer, wanted)
        if place >= len(self.cases):
            said = _("The first cases are right. On a further one, {finding}", finding=said)
            advice = mistake or next((why for why, on in self.reasons.items() if on(*case)), "")
        arguments = exact(list(case)) or ""
        again = f"{self.name}({arguments[1:-1]})" if 0 < len(arguments) < _LONGEST_CALL else ""
        if isinstance(answer, Raised):
            if isinstance(answer.error, SystemExit):
                advice = _("To leave a function, use `return`.")
            message = f"{said} {advice}".strip()
            return Result("raised", message, mistake=mistake, line=answer.line, call=again)
        cause = advice or self._cause(answer, wanted, case)
        return Result("wrong", f"{said} {cause}".strip(), mistake=mistake, call=again)

    def _finding(self, tried: str, answer: Any, wanted: Any) -> str:
        if isinstance(answer, Raised):
            error = code(f"{type(answer.error).__name__}: {answer.error}".removesuffix(": "))
            said = N_("{call} raised {error} at your line {number}, {line}.")
            said = said if answer.line else N_("{call} raised {error}.")
            return _(said, call=tried, error=error, number=answer.number, line=code(answer.line))
        said = N_("{call} gave {yours}, but one right answer is {ours}.")
        said = said if self.accept else N_("{call} gave {yours}, but the answer is {ours}.")
        return _(said, call=tried, yours=self._shown(answer), ours=self._shown(wanted))

    def _shown(self, value: Any) -> str:
        """Where many answers are right, the first entries of a long one tell nothing."""
        if self.accept and (array := numbers(value)) is not None and array.size > SHOWN**2:
            return _(
                "an array of shape {shape} with mean {mean}",
                shape=array.shape,
                mean=f"{array.mean():.3g}",
            )
        return code(brief(value))

    def _cause(self, answer: Any, wanted: Any, case: Case) -> str:
        cause = Comparison(self.rtol, self.atol).likely_cause(answer, wanted)
        yours, ours = numbers(answer), numbers(wanted)
        if yours is None or ours is None or isinstance(wanted, tuple):
            return cause if answer is None or not self.accept else ""
        if yours.shape != ours.shape or not np.isfinite(yours).all():
            return cause
        cause = "" if self.accept else cause
        if ours.ndim != 2:
            return cause
        # A column is off if it spoils our table. They are named if mending them is enough.
        alone = np.eye(ours.shape[1], dtype=bool)
        off = [not self._same(np.where(one, yours, ours), wanted, case) for one in alone]
        if any(off) and not all(off) and self._same(np.where(off, ours, yours), wanted, case):
            which = _(" and ").join(_("column {number}", number=j) for j in np.flatnonzero(off))
            return _(
                "Counting from 0, look at {columns}. The other columns are right. {cause}",
                columns=which,
                cause=cause,
            )
        return cause


def _size(case: Case) -> tuple[int, int]:
    """Fewer values first, and of as many, those that are shorter to write."""
    return len(leaves(case)), len(brief(case))
