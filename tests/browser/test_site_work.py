"""A reader at work on the site of a lecturer's own small course, in tests/browser/own_course."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from mlintro_helpers.practice import progress
from tests.browser.sites import (
    PHONE,
    caption_of,
    mlintro,
    reader,
    serious_faults,
    served,
    sticking_out,
)

pytestmark = pytest.mark.slow

CHAPTER = "01_mine"
SQUARE = "def square(x):\n    return x * x"


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course"
    shutil.copytree(Path(__file__).with_name("own_course"), folder)
    mlintro("build", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def site(course):
    mlintro("site", "../site", "--python", "--repo", "git@github.com:a/b.git", cwd=course)
    with served(course.with_name("site")) as address:
        yield address


@pytest.fixture
def page(browser, site):
    with reader(browser) as page:
        page.goto(site(CHAPTER))
        yield page


def task(page, name):
    return page.locator(f'[data-item="mine.{name}"]')


def check(page, name, code):
    task(page, name).get_by_role("textbox").fill(code)
    task(page, name).get_by_role("button", name="Check").click()
    verdict = task(page, name).get_by_role("status")
    expect(verdict).to_have_attribute("data-verdict", re.compile("."))
    return verdict.inner_text()


def field(page, part):
    return task(page, "slope").get_by_label(f"Your answer to ({part})")


def verdict_on(page, part):
    return task(page, "slope").locator(f'[data-part="{part}"]').get_by_role("status")


def download(page, site):
    page.goto(site("progress"))
    with page.expect_download() as file:
        page.get_by_role("button", name="Download progress").click()
    assert file.value.suggested_filename == progress.FILE_NAME
    return file.value.path()


def downloaded(page, site):
    return progress.read(download(page, site))


def load(page, site, file):
    page.goto(site("progress"))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load progress", exact=True).click()
    chooser.value.set_files(file)
    status = page.locator("#mlintro-progress").get_by_role("status")
    expect(status).not_to_be_empty()
    return status.inner_text()


def test_the_site_is_of_the_course_in_the_working_folder(page, site, course):
    assert page.title() == "1. A bar — Bars & <b>heights</b>"
    expect(page.locator(".logo__title")).to_have_text("Bars & <b>heights</b>")
    assert page.get_by_alt_text("A teal box").evaluate("(image) => image.naturalWidth") == 60
    assert page.get_by_role("link", name=re.compile("regression", re.IGNORECASE)).count() == 0
    assert page.locator(".mlintro-card msup").first.is_visible()
    expect(page.locator("article p", has_text="Drag the top")).to_have_text(
        re.compile(r"height to 37\. Drag the top of the bar\. needs the notebook$")
    )

    given = nbformat.read(course.with_name("site") / f"notebooks/{CHAPTER}.ipynb", as_version=4)
    note, *cells = given.cells
    assert "(https://github.com/a/b)" in note.source and "mybinder" in note.source
    assert cells == nbformat.read(course / f"{CHAPTER}.ipynb", as_version=4).cells


@pytest.mark.parametrize("style", ["color: #ccc", "background: #333", "opacity: 0.2"])
def test_the_check_of_contrast_finds_one_faint_word_among_many(page, style):
    assert serious_faults(page) == []
    more = f"<p><em>plain</em> <span style='{style}'><em>faint</em></span> <em>plain</em></p>"
    page.locator("article").evaluate("(el, more) => el.insertAdjacentHTML('beforeend', more)", more)
    assert [fault for fault, _ in serious_faults(page)] == ["color-contrast"]


def test_a_plain_site_needs_no_tool_shows_an_edit_and_folds_its_solutions(page, course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    lesson = copy / "source/mine/lesson.md"
    lesson.write_text(lesson.read_text("utf-8").replace("How tall?", "How high?"), "utf-8")
    mlintro("site", "../plain", cwd=copy, PATH="", PIP_NO_INDEX="1", MLINTRO_CACHE="none")
    assert not (tmp_path / "plain/python").exists()

    page.goto((tmp_path / f"plain/{CHAPTER}.html").as_uri())
    expect(page.get_by_role("heading", name="How high?")).to_be_visible()
    page.get_by_role("button", name="Wide").click()
    expect(caption_of(page)).to_have_text("36 by 40, dark, sample 1.")
    assert page.locator(".mlintro-task").get_by_role("textbox").count() == 0
    problem = task(page, "slope")
    assert "Differentiate it" in problem.inner_text() and "Twice" not in problem.inner_text()
    for summary in ("Hint 1", "Worked solution"):
        problem.get_by_text(summary).first.click()
    assert "Twice" in problem.inner_text()


def test_a_prediction_veils_its_answer_until_it_is_made_or_skipped(page):
    reading = page.get_by_text("Each step makes it taller")
    for act in ("Raises it", "Skip the prediction"):
        expect(caption_of(page)).to_be_hidden()
        expect(reading).to_have_css("filter", "blur(6px)")
        page.get_by_role("button", name=act).click()
        for _ in ("at once", "after a reload"):
            expect(caption_of(page)).to_be_visible()
            expect(reading).to_have_css("filter", "none")
            page.reload()
        page.evaluate("localStorage.clear()")
        page.reload()


def test_every_kind_of_control_and_button_works(page):
    demo = page.locator(".mlintro-demo")

    def press(label, caption):
        demo.get_by_role("button", name=label).click()
        expect(caption_of(demo)).to_have_text(caption)

    press("One step", "1 by 10, dark, sample 1.")
    press("Wide", "36 by 40, dark, sample 1.")
    demo.get_by_role("slider").press("ArrowRight")
    expect(caption_of(demo)).to_have_text("37 by 40, dark, sample 1.")
    press("New sample", "36 by 40, dark, sample 2.")
    expect(demo.get_by_role("status")).to_contain_text("start from Height: 36")
    press("Reset", "0 by 10, dark, sample 1.")
    for seed in (2, 3, 4, 5, 1):
        press("New sample", f"0 by 10, dark, sample {seed}.")
    expect(demo.get_by_role("status")).to_contain_text("the first again")
    for height in (1, 2, 3, 4):
        press("One step", f"{height} by 10, dark, sample 1.")
    press("Reset", "0 by 10, dark, sample 1.")
    demo.get_by_role("combobox").select_option(label="20")
    expect(caption_of(demo)).to_have_text("0 by 20, dark, sample 1.")
    press("Wide", "36 by 40, dark, sample 1.")
    demo.get_by_role("checkbox").check()
    expect(caption_of(demo)).to_have_text("36 by 40, pale, sample 1.")
    press("Wide", "36 by 40, dark, sample 1.")
    press("Play", "90 by 40, dark, sample 1.")
    expect(demo.get_by_role("button", name="Play")).to_be_visible()


def test_code_is_checked_with_the_notebooks_messages_and_survives_a_reload(page, site):
    assert page.workers == []
    starter = task(page, "square").get_by_role("textbox").input_value()
    assert "Not tried yet" in check(page, "square", starter)
    said = check(page, "square", "def square(x):\n    return 2 * x")
    assert "square(3) gave 6, but the answer is 9. That is" in said
    assert task(page, "square").locator(".mlintro-verdict math").count() == 1
    for code, words in {
        "def square(x)\n    return 1": "expected ':' at your line 1, def square(x).",
        "def square(x):\n\n    return y": "at your line 3, return y.",
        "import scipy": "This page has NumPy",
        "def square(x):\n    return plt.plot(x)": "The notebook has plt, but this page does not",
        "def square(x):\n    return math.pow(x, 2) + 0 * models.sigmoid(x)": "✓ Right.",
        "exit()": "SystemExit",
        "input()": "at your line 1, input()",
        "def square(x):\n    return square(x)": "RecursionError",
        "print('<img src=x>' * 10**5)": "<img src=x><img",
        "def square(x):\n    raise ValueError('` <img src=x> **a** $x$')": "<img src=x> **a** $x$",
        "def square(x):\n    return float(“9”) if x == 3 else np.square(x)": "✓ Right.",
    }.items():
        assert words in (said := check(page, "square", code)) and len(said) < 5000
        assert task(page, "square").locator("img").count() == 0

    check(page, "square", SQUARE)
    page.reload()
    expect(task(page, "square").get_by_role("textbox")).to_have_value(SQUARE)
    expect(task(page, "square").get_by_role("status")).to_contain_text("✓ Right.")
    for summary in ("Hint 1", "Our solution"):
        task(page, "fourth").get_by_text(summary).click()
    assert "✓ Right." in check(page, "fourth", "def fourth(x):\n    return square(square(x))")

    check(page, "square", f"import operator as op\ndef twice(x):\n    return x * x\n{SQUARE}")
    assert "✓ Right." in check(page, "fourth", "fourth = lambda x: op.mul(twice(x), twice(x))")

    half = "def half(x):\n    return x / 2\n"
    assert "Step 2 of 2" in check(page, "halving", f"{half}def quarter(x):\n    return x")
    assert "Every step" in check(page, "halving", f"{half}quarter = lambda x: x / 4")

    page.on("dialog", lambda dialog: dialog.accept())
    task(page, "halving").get_by_role("button", name="Start again").click()
    task(page, "fourth").get_by_role("textbox").press("x")
    for name in ("halving", "fourth"):
        expect(task(page, name).get_by_role("status")).to_be_empty()
    assert page.locator('[data-passed="true"]').count() == 0

    past = downloaded(page, site)
    assert past.trouble == "" and past.helped == {("exercise", "mine.fourth")}
    assert {item for _, item in past.solved} == {"mine.square", "mine.fourth", "mine.halving"}
    assert past.records[0].mistake == "That is $2x$."
    expect(page.get_by_role("row", name="A bar")).to_have_text(
        "1. A bar0 of 12 of 20 of 10 of 11 of 1"
    )


def test_an_endless_loop_is_stopped_and_the_next_check_works(page):
    page.clock.install()
    page.reload()
    square = task(page, "square")
    for way, words in (("wait", "ran too long"), ("press", "You stopped it")):
        square.get_by_role("textbox").fill("def square(x):\n    while True:\n        print(x)")
        page.keyboard.press("Shift+Enter")
        stop = square.get_by_role("button", name="Stop")
        stop.wait_for()
        page.clock.fast_forward(15_000) if way == "wait" else stop.click()
        expect(square.get_by_role("status")).to_contain_text(words)
    assert "✓ Right." in check(page, "square", SQUARE)


@pytest.mark.parametrize(
    "file", ["worker-*.js", "pyodide.asm.bin", "python_stdlib.zip", "libraries.zip"]
)
def test_python_that_fails_to_load_says_so(page, file):
    page.context.route(f"**/{file}", lambda route: route.abort())
    assert "did not load" in check(page, "square", SQUARE)
    if file == "libraries.zip":
        page.context.unroute(f"**/{file}")
        assert "✓ Right." in check(page, "square", SQUARE)


def test_the_editor_indents_and_never_traps_the_keyboard(page):
    box = task(page, "square").get_by_role("textbox")
    after = task(page, "square").get_by_role("button", name="Check")
    box.focus()
    page.keyboard.press("Tab")
    expect(after).to_be_focused()
    box.fill("")
    page.keyboard.type("def f(x):\nif x:\na\n")
    for key in ("Backspace", "b", "Enter", "Shift+Tab", "c", "Tab", "d"):
        page.keyboard.press(key)
    assert box.input_value() == "def f(x):\n    if x:\n        a\n    b\n    cd"
    page.keyboard.press("Control+z")
    assert not box.input_value().endswith("d")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(after).to_be_focused()


def test_a_problem_is_checked_and_another_has_other_numbers(page, site):
    problem = task(page, "slope")
    formula, verdict = problem.get_by_role("textbox").first, problem.get_by_role("status").first

    def factor():
        return int(problem.locator(".mlintro-drawn mn").first.text_content())

    def answer(text, words):
        formula.fill(text)
        formula.press("Enter")
        expect(verdict).to_contain_text(words)

    first = factor()
    answer(f"{first}x", "The power comes down.")
    answer("<img src=x>", "could not be read")
    assert problem.locator("img").count() == 0
    problem.get_by_role("combobox").select_option("A")
    problem.get_by_role("textbox").last.fill("<b>Because</b>")
    answer(f"x*{2 * first}", "✓ Right.")
    assert verdict.locator("math").count() == 1
    expect(verdict_on(page, "b")).to_be_empty()
    expect(verdict_on(page, "c")).to_be_empty()
    problem.get_by_role("button", name="Check").nth(1).click()
    problem.get_by_role("button", name="Done").click()
    expect(verdict_on(page, "b")).to_contain_text("✓")
    expect(verdict_on(page, "c")).to_contain_text("not checked")
    formula.press("1")
    expect(verdict).to_be_empty()

    problem.get_by_role("button", name="Another like this").click()
    expect(formula).to_have_value("")
    second = factor()
    answer(f"{2 * second}x", "✓ Right.")
    page.reload()
    assert first != second == factor() and formula.input_value() == f"{2 * second}x"
    expect(verdict).to_contain_text("✓ Right.")
    assert f"Twice {second} is {2 * second}" in problem.text_content()
    past = downloaded(page, site)
    assert ("problem", "mine.slope") in past.solved & past.missed


def test_a_review_and_other_numbers_keep_the_answers(page, site):
    field(page, "c").fill("Because")
    field(page, "a").fill("x")
    field(page, "a").press("Enter")
    expect(verdict_on(page, "a")).to_contain_text("✗")
    page.goto(site("progress"))
    page.get_by_role("link", name="A bar: problem 1").click()
    expect(field(page, "c")).to_have_value("Because")
    page.get_by_role("button", name="Try it afresh").click()
    expect(field(page, "c")).to_have_value("")
    expect(verdict_on(page, "a")).to_be_empty()
    field(page, "c").fill("Since")
    for text in ("Because", "Since"):
        page.get_by_role("button", name="Your earlier answers").click()
        expect(field(page, "c")).to_have_value(text)


def test_two_tabs_keep_each_others_work(page, site):
    other = page.context.new_page()
    other.goto(site(CHAPTER))
    field(page, "a").fill("2x")
    task(page, "square").get_by_role("textbox").fill(SQUARE)
    expect(task(other, "square").get_by_role("textbox")).to_have_value(SQUARE)
    field(other, "c").fill("Because")
    expect(field(page, "c")).to_have_value("Because")
    field(page, "a").fill("3x")
    other.reload()
    assert [field(other, part).input_value() for part in "ac"] == ["3x", "Because"]


def test_the_download_brings_all_work_to_another_browser(page, site, browser):
    task(page, "square").get_by_role("textbox").fill(f"{SQUARE}  # θ²")
    task(page, "fourth").get_by_role("textbox").fill("there = 1")
    field(page, "c").fill("Because")
    page.get_by_role("button", name="Another like this").click()
    expect(field(page, "c")).to_have_value("")
    field(page, "a").fill("2x")
    asked = task(page, "slope").locator(".mlintro-drawn mn").first.text_content()
    file = download(page, site)
    assert progress.read(file).trouble == "" and file.read_bytes().isascii()

    with reader(browser) as other:
        other.goto(site(CHAPTER))
        task(other, "fourth").get_by_role("textbox").fill("here = 1")
        assert "your code or answers for 3 tasks" in load(other, site, file)
        assert "your code" not in load(other, site, file)
        other.goto(site(CHAPTER))
        expect(task(other, "square").get_by_role("textbox")).to_have_value(f"{SQUARE}  # θ²")
        expect(task(other, "fourth").get_by_role("textbox")).to_have_value("here = 1")
        expect(task(other, "fourth").locator(".mlintro-spare pre")).to_have_text("there = 1")
        expect(field(other, "a")).to_have_value("2x")
        expect(task(other, "slope").locator(".mlintro-drawn mn").first).to_have_text(asked)
        other.get_by_role("button", name="Your earlier answers").click()
        expect(field(other, "c")).to_have_value("Because")


def test_a_loaded_file_brings_no_html(page, site, tmp_path):
    image = "<img class=loaded>"
    works = {
        "code exercise-mine.square": {"code": image, "reply": {"html": image}},
        "answers problem-mine.slope": {"draw": 2, "answers": {"a": 5}, "html": image},
        "spare exercise-mine.fourth": [image],
        "code exercise-mine.fourth": None,
    }
    records = (progress.Record(key, "work", json.dumps(works[key]), False, 0) for key in works)
    (tmp_path / "file").write_text("\n".join(map(progress.as_line, records)), "utf-8")
    assert "1 line could not be read" in load(page, site, tmp_path / "file")
    page.goto(site(CHAPTER))
    expect(task(page, "square").get_by_role("textbox")).to_have_value(image)
    assert page.locator(".loaded").count() == 0


def test_what_the_last_release_stored_opens_whole(page, site):
    right = progress.Record("mine.third", "quiz", "1/3", True, time="2026-12-01T00:00:00+00:00")
    stored = {
        "progress": [progress.as_line(right)],
        "stage prediction-mine.taller": "skipped",
        "code exercise-mine.square": {
            "code": SQUARE,
            "reply": {"status": "right", "html": "<p>✓ Right.</p>", "stages": [], "records": []},
        },
        "answers problem-mine.slope": {
            "draw": 2,
            "html": '<div class=mlintro-part data-part=a><div class="mlintro-help"></div></div>',
            "course": "course-0123456789.zip",
            "answers": {"b": "A", "c": "Because"},
            "verdicts": [["not tried", ""], ["right", "<p>Old words</p>"], None],
        },
    }
    for key, value in stored.items():
        pair = [f"mlintro 1 /site/ {key}", json.dumps(value)]
        page.evaluate("(pair) => localStorage.setItem(...pair)", pair)
    page.reload()
    expect(caption_of(page)).to_be_visible()
    expect(page.get_by_role("group", name="Question 1")).to_contain_text("✓ Yes.")
    expect(task(page, "square").get_by_role("textbox")).to_have_value(SQUARE)
    expect(task(page, "square").get_by_role("status")).to_have_text("✓ Right.")
    expect(verdict_on(page, "b")).to_contain_text("✓ Right.")
    assert [field(page, part).input_value() for part in "abc"] == ["", "A", "Because"]
    assert [one for one in downloaded(page, site).records if one.kind != "work"] == [right]


def test_a_chapter_that_says_it_is_kept_works_with_the_server_gone(browser, site, course):
    with reader(browser, service_workers="allow") as page:
        with served(course.with_name("site")) as address:
            page.goto(address(CHAPTER))
            page.get_by_role("button", name="Raises it").click()
            expect(page.get_by_text("works offline")).to_be_visible()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        page.get_by_role("button", name="Wide").click()
        expect(caption_of(page)).to_have_text("36 by 40, dark, sample 1.")
        assert "✓ Right." in check(page, "square", SQUARE)
        other = page.context.new_page()
        other.goto(address("glossary"))
        expect(other.get_by_text("this page has not been kept")).to_be_visible()


def test_progress_is_loaded_once_and_a_missed_question_comes_back(page, site, tmp_path):
    card = page.get_by_role("group", name="Question 1")
    for typed in ("0.34", "0.333"):
        card.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
    page.reload()
    expect(card).to_contain_text("✓ Yes.")

    earlier = progress.Record(
        "mine.square", "exercise", "right", True, time="2020-01-01T00:00:00+00:00"
    )
    files = {"from a notebook": f"\ufeff\r\n{progress.as_line(earlier)}\r\n{{torn", "<i>": "<i>"}
    page.goto(site("progress"))
    for name, words in [
        ("from a notebook", "Added 1 record from from a notebook. 1 line could not be read."),
        ("from a notebook", "Added 0 records"),
        ("<i>", "<i> holds no progress"),
    ]:
        file = {"name": name, "mimeType": "text/plain", "buffer": files[name].encode()}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator("#mlintro-progress").get_by_role("status")).to_contain_text(words)
    assert [(one.answer, one.correct, one.attempt) for one in downloaded(page, site).records] == [
        ("right", True, 1),
        ("0.34", False, 1),
        ("0.333", True, 2),
    ]

    page.get_by_role("link", name="A bar: question 1").click()
    expect(card).to_be_in_viewport()
    expect(task(page, "square")).to_contain_text("passed this one before")
    assert "One part" not in card.inner_text()
    card.get_by_role("textbox").fill("1/3")
    page.keyboard.press("Enter")
    assert downloaded(page, site).missed == set()


def test_a_browser_that_stores_nothing_says_so(page):
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    page.get_by_role("button", name="Raises it").click()
    expect(page.get_by_role("alert").first).to_contain_text("not being kept")


def test_the_search_leaves_out_answers(page, site):
    for query, found in {
        **dict.fromkeys(["zeugma", "multiply", "xylophone", "barzzz", "taller xylophone"], 0),
        **dict.fromkeys(["differentiating", "lowers", "talle", "taller"], 1),
    }.items():
        page.goto(f"{site('search')}?q={query}")
        expect(page.locator("#search-results").get_by_role("status")).to_contain_text(query)
        assert page.locator(f'#search-results a[href^="{CHAPTER}"]').count() == found, query
    page.get_by_role("link", name="How tall?").click()
    expect(page.locator(":target")).to_contain_text("Each step makes it taller")
    expect(page.locator(":target")).to_have_css("filter", "none")


def test_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    check(page, "square", f"print('x' * 200)\ndef square(x):\n    return {'x + ' * 30}x")
    assert (sticking_out(page), serious_faults(page)) == ([], [])
    assert page.get_by_text("Back to top").count() == 0

    sample = page.get_by_role("button", name="New sample")
    sample.evaluate("(one) => one.scrollIntoView({ block: 'end', behavior: 'instant' })")
    sample.click()
    expect(page.locator(".mlintro-layers")).to_be_in_viewport(ratio=0.95)
    expect(sample).to_be_in_viewport()

    page.locator(".secondary-toggle").click()
    page.get_by_role("dialog").get_by_role("link", name="Problems").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.get_by_role("heading", name="Problems")).to_be_in_viewport()

    page.locator(".search-button").click()
    field = page.get_by_role("dialog").locator("form")
    icon, box = (field.locator(part).bounding_box() for part in ("i", "input"))
    assert icon["x"] + icon["width"] <= box["x"]
    page.keyboard.type("squares\n")
    page.locator("#search-results a").first.wait_for()
    assert serious_faults(page) == []

    page.goto(site("glossary"))
    assert page.get_by_role("cell", name="The second power").bounding_box()["width"] > 300
    page.locator("article td a").click()
    expect(page.locator(":target")).to_contain_text("The square of a number")
    expect(page.locator(":target")).to_be_in_viewport()


def test_the_sidebar_shows_its_focus(page):
    page.keyboard.press("Tab")
    link = page.locator(".bd-sidebar-primary").get_by_role("link", name="Glossary")
    link.focus()
    expect(link).to_have_css("outline", "rgb(0, 100, 156) solid 3px")


def test_paper_has_the_pictures_and_the_readers_code_and_nothing_dead(page):
    task(page, "square").get_by_role("textbox").fill("typed = 1")
    field(page, "c").fill(written := "\n".join(f"Line {number}" for number in range(12)))
    page.emulate_media(media="print")
    printed = page.locator("article").inner_text()
    assert "typed = 1" in printed and "0 by 10" in printed and written in printed
    assert re.findall(r"Hint \d|solution|Check|Skip|Another like|Start again", printed) == []
