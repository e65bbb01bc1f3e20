"""A lecturer's course on its way to a student, and its corrections after it."""

import functools
import http.server
import shutil
import threading
from pathlib import Path

import nbformat
import pytest

from mlintro import notebook, provenance
from mlintro.cli import main
from mlintro.site import pages
from mlintro_helpers.chapters import contents
from tests.homework.example import write_course


def build(folder):
    for entry in contents.Course.read(folder).entries:
        made = notebook.unexecuted(entry)
        made.metadata[provenance.KEY] = provenance.present(entry)
        nbformat.write(made, entry.notebook)


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder = write_course(tmp_path / "course")
    settings = folder / "course.toml"
    settings.write_text(f'id = "sums-1"\n{settings.read_text()}')
    build(folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def address(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def correct(course):
    lesson = course / "source/sums/lesson.md"
    lesson.write_text(lesson.read_text().replace("gives its total", "gives its corrected total"))


@pytest.mark.slow
def test_the_site_runs_a_chapter_again_when_only_its_python_has_changed(course):
    def has_run():
        cells = pages.executed(contents.find("sums")).cells
        return any(cell.get("outputs") for cell in cells)

    assert not has_run()
    with (course / "source/sums/exercises.py").open("a", encoding="utf-8") as file:
        file.write("# edited\n")
    assert has_run()


def test_an_edit_with_no_build_is_not_handed_out(course, tmp_path):
    main(["copy", str(tmp_path / "out")])
    correct(course)
    for command in (["copy", str(tmp_path / "more")], ["update", str(tmp_path / "out")]):
        with pytest.raises(SystemExit, match=r"older than its source.*mlintro build"):
            main(command)
    assert not (tmp_path / "more").exists()
    build(course)
    main(["update", str(tmp_path / "out")])
    assert "corrected total" in (tmp_path / "out/01_sums.ipynb").read_text()


def test_a_handed_out_course_goes_beside_the_stock_one_and_never_into_it(
    course, tmp_path, monkeypatch
):
    main(["copy", str(out := tmp_path / "out")])
    (wheel,) = out.glob("*.whl")
    assert f"pip install {wheel.name}" in (out / "README.md").read_text()
    monkeypatch.chdir(tmp_path)
    main(["copy"])
    stock = tmp_path / "home/mlintro"
    before = sorted(stock.rglob("*"))
    monkeypatch.chdir(out)
    main(["copy"])
    assert (tmp_path / "home/mlintro-sums-1/01_sums.ipynb").exists()
    for command in (["copy"], ["update"], ["copy", "--fresh", "1"]):
        with pytest.raises(SystemExit, match="holds another course"):
            main([*command, str(stock)])
    assert sorted(stock.rglob("*")) == before


@pytest.mark.parametrize("by_address", [False, True])
def test_a_student_updates_from_the_posted_zip(course, tmp_path, monkeypatch, address, by_address):
    main(["copy"])
    mine = tmp_path / "home/mlintro/01_sums.ipynb"
    mine.write_text(mine.read_text().replace("# Your code here.", "return 55"))
    correct(course)
    build(course)
    main(["copy", str(tmp_path / "posted/week 2")])
    posted = shutil.make_archive(str(tmp_path / "latest"), "zip", tmp_path / "posted")
    monkeypatch.chdir(tmp_path)
    main(["update", "--from", f"{address}/latest.zip" if by_address else posted])
    assert "corrected total" in mine.read_text()
    assert "return 55" in mine.read_text()


def test_a_student_who_updates_before_beginning_is_told_how_to_begin(course, tmp_path, monkeypatch):
    main(["copy", str(tmp_path / "posted")])
    posted = shutil.make_archive(str(tmp_path / "latest"), "zip", tmp_path / "posted")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="run mlintro in its folder, or its unpacked zip"):
        main(["update", "--from", posted])
    shutil.unpack_archive(posted, tmp_path / "unpacked")
    monkeypatch.chdir(tmp_path / "unpacked")
    main(["copy"])  # As `mlintro` does before it opens JupyterLab.
    monkeypatch.chdir(tmp_path)
    main(["update", "--from", posted])
    assert (tmp_path / "home/mlintro/01_sums.ipynb").exists()


def test_what_is_not_a_course_is_refused_with_its_cause(course, tmp_path, address):
    (tmp_path / "sign-in.html").write_text("<p>Please sign in</p>")
    Path(tmp_path / "empty").mkdir()
    for place, cause in [
        (f"{address}/sign-in.html", "not a zip file"),
        (f"{address}/gone.zip", "404"),
        (shutil.make_archive(str(tmp_path / "e"), "zip", tmp_path / "empty"), "no course.toml"),
    ]:
        with pytest.raises(SystemExit, match=cause):
            main(["update", "--from", place])
