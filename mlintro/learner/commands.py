"""A learner's commands: their folder, and what they have done in it."""

import argparse
import itertools
from contextlib import nullcontext
from pathlib import Path

from mlintro.arguments import HOME_FOLDER, Commands, path
from mlintro.notebook_files import notebooks_in
from mlintro_helpers.chapters import contents


def add_commands(commands: Commands) -> None:
    folder = f"your folder (default: {HOME_FOLDER})"
    start = commands.add("start", _start, "copy the notebooks to your folder and open JupyterLab")
    start.add_argument("--dir", type=path, help=folder)
    start.epilog = "Other options go to JupyterLab: --no-browser or --port=8899, for example."

    copy = commands.add("copy", _copy, "add the notebooks that a folder lacks; overwrite nothing")
    copy.add_argument("dir", metavar="DIR", nargs="?", type=path, help=folder)
    copy.add_argument("--fresh", metavar="CHAPTER", help="copy it afresh and keep your old copy")

    about = f"your folder (default: this one if it has the notebooks, else {HOME_FOLDER})"
    update = commands.add("update", _update, "bring your notebooks up to date, and keep your work")
    update.add_argument("dir", metavar="DIR", nargs="?", type=path, help=about)
    posted = "a lecturer's latest course: a zip, the address of one, or a folder"
    update.add_argument("--from", dest="posted", metavar="ZIP", help=posted)

    progress = commands.add("progress", _progress, "show what you have done and what comes next")
    progress.add_argument("dir", metavar="DIR", nargs="?", type=path, help=about)


def _start(args: argparse.Namespace) -> None:
    from mlintro.learner.folder import home_folder
    from mlintro.learner.start import start

    folder = args.dir or home_folder(contents.course())
    _add_missing(folder)
    start(folder, args.jupyter)


def _copy(args: argparse.Namespace) -> None:
    from mlintro.learner.folder import RECEIPT, add_installer, home_folder, set_aside

    course = contents.course()
    folder = args.dir or home_folder(course)
    if args.fresh is not None and (old := set_aside(course.find(args.fresh), folder)):
        print(f"Your old copy is now {old}")
    _add_missing(folder)
    if args.dir and (folder / RECEIPT).exists() and not course.installed:
        add_installer(folder, course)


def _add_missing(folder: Path) -> None:
    from mlintro.learner.folder import add_missing
    from mlintro.learner.update import available

    added = add_missing(folder)
    for file in added:
        print(f"Added {file.name}")
    print(f"Your notebooks are in {folder}" if added else f"{folder} already has every notebook")
    if available(contents.course(), folder):
        print(f'An update is available. It keeps your work. To get it: mlintro update "{folder}"')


def _update(args: argparse.Namespace) -> None:
    from mlintro.learner.download import posted_course
    from mlintro.learner.folder import RECEIPT, home_folder

    with posted_course(args.posted) if args.posted else nullcontext(contents.course()) as course:
        # Inside a course, the notebooks here are the originals.
        here = course.installed and Path.cwd() != course.folder and notebooks_in(Path())
        folders = [args.dir or (path(".") if here else home_folder(course))]
        if args.posted and not args.dir and RECEIPT.exists():
            # Work may be in the folder that was handed out, or in the copy made from it.
            folders = [path("."), *filter(Path.is_dir, {*folders} - {path(".")})]
        for folder in folders:
            _update_folder(course, folder)


def _update_folder(course: contents.Course, folder: Path) -> None:
    from mlintro.learner import update

    plan = update.plan(course, folder)
    if backup := update.back_up(plan):
        print(f"Saved your files as they were in {backup}")
    for line in itertools.chain(update.apply(plan), plan.remarks):
        print(line)
    if backup:
        print("If one of these is open in JupyterLab, close its tab without saving, and reopen it.")
    if plan.damaged:
        raise ValueError("\nmlintro: ".join(plan.damaged))
    if not plan.changes:
        print(f"{folder} is up to date")


def _progress(args: argparse.Namespace) -> None:
    from mlintro.learner.folder import home_folder
    from mlintro_helpers import chapters

    here = any(Path(entry.notebook.name).exists() for entry in contents.entries())
    folder = args.dir or (path(".") if here else home_folder(contents.course()))
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Run mlintro first, or name your folder.")
    print(f"Progress in {folder}\n\n{chapters.progress(folder)}")
