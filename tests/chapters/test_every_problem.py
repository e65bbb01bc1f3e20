"""What holds for every problem of the course. Each chapter's own test holds the answers true."""

import re

import pytest

from mlintro_helpers import chapters
from tests.chapters.problem_checks import assert_sound


@pytest.mark.slow
def test_each_problem_passes_its_own_answers_names_its_mistakes_and_typesets(entry, subtests):
    for name, problem in chapters.load(entry.name).problems.items():
        with subtests.test(name):
            assert_sound(problem)


def test_the_lesson_sets_each_problem_and_has_the_heading_to_reread(entry):
    lesson, text = chapters.load(entry.name), entry.source.read_text(encoding="utf-8")
    assert re.findall(r'^lesson\.problem\("(\w+)"', text, re.MULTILINE) == list(lesson.problems)
    headings = re.findall(r"^##+ +(.*\S)", text, re.MULTILINE)
    assert {problem.reread for problem in lesson.problems.values()} <= {"", *headings}


def test_at_least_half_of_the_problems_want_a_formula_and_half_draw_fresh_numbers(entry):
    problems = chapters.load(entry.name).problems.values()
    kinds = [[getattr(part, "entry", part).kind for part in p.draw().parts] for p in problems]
    formulas = sum("formula" in each for each in kinds)
    assert 2 * formulas >= len(problems)
    assert 2 * sum(problem.varies for problem in problems) >= len(problems)


def test_a_problem_that_varies_has_other_numbers_in_each_of_its_first_five_draws(entry):
    problems = [
        problem for problem in chapters.load(entry.name).problems.values() if problem.varies
    ]
    versions = {p.name: len({p.draw(seed).asked for seed in range(1, 6)}) for p in problems}
    assert {name: count for name, count in versions.items() if count < 5} == {}


def test_no_answer_is_shown_with_arithmetic_on_signs_left_to_do(entry):
    left = r"\}\{(1|-\d+)\}|- ?\\left\(-|(?<![\d.])(0 \\,|-0(?![.\d]))|\+ \\frac\{-\d+\}"
    problems = chapters.load(entry.name).problems.values()
    parts = (part for one in problems for seed in (1, 2, 3) for part in one.draw(seed).parts)
    assert [p.key for p in parts if p.kind == "formula" and re.search(left, p.key)] == []


def test_a_name_means_one_exercise_program_or_problem(entry):
    lesson = chapters.load(entry.name)
    names = [*lesson.exercises, *lesson.programs, *lesson.problems]
    assert len(set(names)) == len(names)
