"""A lecturer's commands for a class: setting homework, marking it and reviewing it."""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from mlintro.arguments import Commands, listed, path
from mlintro_helpers.chapters import contents

if TYPE_CHECKING:
    from mlintro.homework.reports.publishing import Published


def add_commands(commands: Commands) -> None:
    assign = commands.add("assign", _assign, "write a handout, or a paper exam, from any items")
    assign.add_argument("dir", metavar="DIR", type=path, help="the assignment's folder")
    about = "items, each with its points if you like: ml_vs_map.posterior:3,mle_bernoulli.waiting"
    assign.add_argument("--items", metavar="LIST", type=listed, default=[], help=about)
    about = "every exercise, quiz question, problem and program of these chapters: 2,4"
    assign.add_argument("--chapters", metavar="LIST", type=listed, default=[], help=about)
    assign.add_argument("--title", help="the handout's title (default: Homework)")
    about = "also write a paper exam in N versions, and its key"
    assign.add_argument("--paper", metavar="N", type=_count, help=about)
    about = "the course folder (default: the one that DIR came from, or else the one you are in)"
    assign.add_argument("--course", metavar="FOLDER", type=path, help=about)
    about = "let the students' numbers change; handouts that are out will no longer do"
    assign.add_argument("--new-handout", action="store_true", help=about)
    assign.epilog = "With no items, it writes DIR again from its course as that stands."

    items = commands.add("items", _items, "list the items that can be set")
    items.add_argument("chapters", metavar="CHAPTER", nargs="*", help="(default: all)")

    mark = commands.add("mark", _mark, "mark what was handed in, with code in a sandbox")
    mark.add_argument("dir", metavar="DIR", type=path, help="the assignment's folder")
    about = "a folder, a file, or the zip from Moodle, Canvas or Blackboard"
    mark.add_argument("submissions", metavar="SUBMISSIONS", nargs="?", type=path, help=about)
    for flag, unit, default, about in (
        ("--cell-time", "SECONDS", 30, "the time for one cell or one check"),
        ("--time", "SECONDS", 300, "the time for one file"),
        ("--memory", "MB", 2000, "the memory for one file"),
        ("--jobs", "N", _cores(), "how many files to mark at once"),
    ):
        about += " (default: %(default)s)"
        mark.add_argument(flag, metavar=unit, type=_count, default=default, help=about)
    mark.add_argument("--solutions", action="store_true", help="put our solutions in the feedback")
    mark.add_argument("--again", action="store_true", help="also run the files that are unchanged")
    about = "run the students' code with all your rights"
    mark.add_argument("--no-sandbox", action="store_true", help=about)
    mark.epilog = "With no submissions, it takes in your edits to the sheets, and any mended check."

    book = commands.add("gradebook", _gradebook, "fill in the marks in Moodle's or Canvas's sheet")
    book.add_argument("dir", metavar="DIR", type=path, help="the assignment's folder")
    about = "your download of Moodle's grading worksheet, or of Canvas's gradebook"
    book.add_argument("sheet", metavar="SHEET", type=path, help=about)
    about = "the heading of the column that takes the marks, if there are several"
    book.add_argument("--column", metavar="NAME", default="", help=about)

    view = commands.add("class", _class, "show on one page where the class is stuck")
    about = "a marked assignment, or a folder or zip of students' progress files"
    view.add_argument("dir", metavar="DIR", type=path, help=about)
    view.add_argument("--names", action="store_true", help="say who missed each item")
    about = "the page to write (default: class.html or class-names.html, in DIR or else here)"
    view.add_argument("--out", metavar="FILE", type=path, help=about)


def _assign(args: argparse.Namespace) -> None:
    from mlintro.homework.setting.assigning import assign

    options = (args.title, args.paper, args.course, args.new_handout)
    print(*assign(args.dir, args.items, args.chapters, *options), sep="\n")


def _items(args: argparse.Namespace) -> None:
    from mlintro.items import items_of

    course = contents.course()
    chapters = listed(" ".join(args.chapters))
    for entry in [course.find(chapter) for chapter in chapters] or course.entries:
        for item in items_of(entry).values():
            if item.kind != "prediction":
                about = " ".join(
                    (item.task if item.is_code else item.title or item.thing.prompt).split()
                )
                print(f"{item.name:<44} {item.kind:<9} {about[:60]}")


def _mark(args: argparse.Namespace) -> None:
    from mlintro.homework.assignment import Assignment
    from mlintro.homework.reading import downloads
    from mlintro.homework.record import arrivals, opening
    from mlintro.homework.reports.publishing import publish

    assignment, source = Assignment.read(args.dir), args.submissions
    try:
        from mlintro.homework.marking import mark
        from mlintro.homework.running.student_process import Limits
    except ModuleNotFoundError as error:
        raise ValueError(
            f"Marking needs the class extra, and {error.name} is not installed. In a copy of the "
            'repository, use `uv run --extra class mlintro mark` or `pip install ".[class]"`.'
        ) from None
    if source and args.dir.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the assignment too. Give submissions their own folder.")
    if not source:
        _require_marks(args)
    limits, said = Limits(args.cell_time, args.time, args.memory), []
    try:
        with opening.opened(assignment) as record:
            if source:
                with downloads.opened(source) as files:
                    if not files:
                        raise ValueError(f"{source} has no files.")
                    said += arrivals.enter(record, files)
            said += mark(record, limits, args.jobs, args.again, not args.no_sandbox)
            if record.solutions != args.solutions:
                record.add("solutions", shown=args.solutions)
            published = publish(record)
    except KeyboardInterrupt:
        print("Stopped. The same command carries on from here.", file=sys.stderr)
        sys.exit(130)
    print(*(published.changes or ["No mark has changed."]), sep="\n")
    print(*_summary(args, published), *map(_printable, said), sep="\n")


def _summary(args: argparse.Namespace, published: "Published") -> list[str]:
    from mlintro.homework.assignment import plural
    from mlintro.homework.record.sheets import MARKS, WRITTEN
    from mlintro.homework.reports import class_page, feedback

    everyone = published.everyone
    noted = sum(
        bool(marks.notes or marks.warnings or any(item.notes for item in marks.items.values()))
        for marks in everyone
    )
    beside = ", ".join([f"{feedback.FOLDER}/", *published.zips])
    lines = [
        f"{args.dir / MARKS} has {plural(len(everyone), 'row')}, {noted} with a note to read.",
        f"Beside it are {beside} and {class_page.FILE}.",
    ]
    if waiting := sum(len(marks.waiting) for marks in everyone):
        lines.append(f"Mark {plural(waiting, 'written answer')} in {WRITTEN}, and run this again.")
    return lines


def _gradebook(args: argparse.Namespace) -> None:
    from mlintro.homework.assignment import Assignment
    from mlintro.homework.record import opening
    from mlintro.homework.reports import gradebook
    from mlintro.homework.reports.publishing import publish

    assignment = Assignment.read(args.dir)
    _require_marks(args)
    if not args.sheet.is_file():
        raise ValueError(f"There is no file {args.sheet}. Name the sheet that you downloaded.")
    with opening.opened(assignment) as record:
        published = publish(record)
    for line in published.changes:
        print(line)
    said = gradebook.fill(assignment, published.everyone, args.sheet, args.column)
    print(*map(_printable, said), sep="\n")


def _class(args: argparse.Namespace) -> None:
    from mlintro.homework.assignment import FILE, Assignment
    from mlintro.homework.record import marks, opening
    from mlintro.homework.reports import class_page
    from mlintro_helpers import files

    if (args.dir / FILE).exists():
        _require_marks(args)
        with opening.opened(Assignment.read(args.dir)) as record:
            page = class_page.of_homework(record.assignment, marks.of_class(record), args.names)
        folder = args.dir
    else:
        page, folder = class_page.of_progress(args.dir, contents.course(), args.names), path(".")
    out = args.out or folder / (class_page.FILE_WITH_NAMES if args.names else class_page.FILE)
    files.write(out, page)
    print(f"Open {out}")


def _require_marks(args: argparse.Namespace) -> None:
    from mlintro.homework.record import opening

    if not opening.exists(args.dir):
        raise ValueError(f"{args.dir} is not marked yet. Run: mlintro mark DIR SUBMISSIONS")


def _printable(line: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
