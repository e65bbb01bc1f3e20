"""Two students on a real JupyterHub: their own folders, their work kept, and a correction."""

import contextlib
import json
import shutil

import nbformat
import pytest
import zmq
from playwright.sync_api import expect

from mlintro import notebook
from mlintro_helpers.chapters import contents
from mlintro_helpers.practice import progress
from tests.browser.driver import guard
from tests.browser.hub import PROXY, Hub, Student
from tests.homework.example import write_course

ANSWER = 'def total(xs):\n    return sum(xs)  # Ada\'s\n\n\nlesson.check("total", total)'


def build(folder):
    for entry in contents.Course.read(folder).entries:
        nbformat.write(notebook.unexecuted(entry), entry.notebook)


@pytest.fixture
def hub(tmp_path):
    if not shutil.which(PROXY):
        pytest.skip(f"JupyterHub needs {PROXY} on the PATH")
    build(write_course(tmp_path / "course"))
    hub = Hub(tmp_path, MLINTRO_COURSE=str(tmp_path / "course"))
    yield hub
    hub.stop()


@contextlib.contextmanager
def signed_in(browser, hub, name):
    with browser.new_context() as context:
        outside = guard(context)
        student = Student(context.new_page(), hub, name)
        student.sign_in()
        yield student
    assert outside == []


@contextlib.contextmanager
def listening_to_the_kernel_of(student):
    """What anyone on the machine can do, with nothing but the number of the port."""
    (file,) = student.folder.parent.rglob("kernel-*.json")
    with zmq.Context() as context, context.socket(zmq.SUB) as socket:
        socket.subscribe("")
        socket.connect(f"tcp://127.0.0.1:{json.loads(file.read_bytes())['iopub_port']}")
        yield socket


def test_two_students_keep_their_own_work_and_get_a_correction(browser, hub):
    with signed_in(browser, hub, "ada") as ada:
        expect(ada.page.get_by_role("heading", name="1. Sums")).to_be_visible()
        with listening_to_the_kernel_of(ada) as classmate:
            ada.run("chapters.load")
            expect(ada.run("def total", ANSWER)).to_contain_text("✓ Right.")
            assert not classmate.poll(0)
        ada.run("lesson.quiz")
        expect(ada.page.get_by_role("button", name="A ten")).to_be_visible()
        ada.command("docmanager:save")
        with signed_in(browser, hub, "bo") as bo:
            expect(bo.cell("def total")).to_contain_text("Your code here")
            theirs = bo.page.goto(f"{hub.address}/user/ada/api/contents/01_sums.ipynb")
            assert theirs.status in (403, 404)
    assert "widget-view" not in (ada.folder / "01_sums.ipynb").read_text("utf-8")

    hub.stop()
    lesson = hub.home / "course/source/sums/lesson.md"
    lesson.write_text(lesson.read_text().replace("gives its total", "gives its corrected total"))
    build(hub.home / "course")
    hub.start()

    with signed_in(browser, hub, "ada") as ada:
        expect(ada.cell("Adding the terms")).to_contain_text("corrected total")
        expect(ada.cell("def total")).to_contain_text("# Ada's")
    assert progress.history(ada.folder).solved == {("exercise", "sums.total")}
    assert not progress.history(bo.folder).records


def test_a_student_whose_idle_server_was_stopped_wakes_the_notebook_with_its_unsaved_work(
    browser, hub
):
    with signed_in(browser, hub, "ada") as ada:
        page, notice = ada.page, ada.page.locator(".mlintro-offline")
        ada.wake()
        ada.cell("def total").get_by_role("textbox").fill(ANSWER)
        ada.cell("lesson.quiz")
        expect(page.get_by_role("button", name="A ten")).to_be_visible()
        hub.stop_server_of("ada")

        expect(notice.first).to_contain_text("start it again, and keep this page open")
        dialog = page.locator(".jp-Dialog", has_text="Server unavailable")
        with page.expect_popup() as opened:
            dialog.get_by_role("button", name="Restart").click()
        opened.value.wait_for_url("**/user/ada/lab/**")
        expect(opened.value.get_by_role("heading", name="1. Sums")).to_be_visible()
        opened.value.close()
        page.add_locator_handler(
            dialog, lambda: dialog.get_by_role("button", name="Dismiss").click()
        )
        ada.wake(notice.first.get_by_role("button", name="Wake up"))

        assert "# Ada's" in (ada.folder / "01_sums.ipynb").read_text("utf-8")
        expect(ada.cell("def total")).to_contain_text("✓ Right.")
        expect(notice).to_have_count(0)
        with page.expect_response(lambda reply: "no_track_activity" in reply.url) as watching:
            ada.cell("lesson.quiz")
        assert watching.value.ok  # So the next loss will be noticed too.
