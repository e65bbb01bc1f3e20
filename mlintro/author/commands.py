"""An author's commands: a course of one's own, its notebooks, its faults, and links to it."""

import argparse

from mlintro.arguments import CHAPTER, Commands, listed, path
from mlintro_helpers import language
from mlintro_helpers.chapters import contents


def add_commands(commands: Commands) -> None:
    new = commands.add("new", _new, "write a course folder of your own, to edit and to teach from")
    new.add_argument("dir", metavar="DIR", type=path, help="a new or an empty folder")
    about = "the chapters to take, in order: 2,4,8 or names (default: all)"
    new.add_argument("--chapters", metavar="LIST", type=listed, default=[], help=about)

    build = commands.add("build", _build, "make the notebooks from their sources")
    build.add_argument("chapters", metavar="CHAPTER", nargs="*", help=f"{CHAPTER} (default: all)")
    build.add_argument("--force", action="store_true", help="run unchanged chapters too")

    check = commands.add("check", _check, "find what would fail in front of a class")
    check.add_argument("chapters", metavar="CHAPTER", nargs="*", help=f"{CHAPTER} (default: all)")

    export = commands.add("export", _export, "write questions for Moodle's or Canvas's quizzes")
    export.add_argument(
        "file", metavar="FILE", type=path, help="NAME.xml for Moodle, NAME.zip for Canvas"
    )
    about = "every quiz question and problem of these chapters: 2,4"
    export.add_argument("--chapters", metavar="LIST", type=listed, default=[], help=about)
    about = "items, as `mlintro items` lists them"
    export.add_argument("--items", metavar="LIST", type=listed, default=[], help=about)
    about = "how many versions of each problem to draw (default: %(default)s)"
    export.add_argument("--versions", metavar="N", type=int, default=10, help=about)

    links = commands.add("links", _links, "print the Binder badge and a link for each chapter")
    links.add_argument("repository", metavar="REPO_URL", help="a public copy of this repository")
    links.add_argument("--ref", default="HEAD", help="a branch, tag or commit (default: HEAD)")


def _new(args: argparse.Namespace) -> None:
    from mlintro.author.new import new

    for line in new(args.dir, contents.course(), args.chapters):
        print(line)
    print(f"Your course is in {args.dir}. Commands run there act on it; README.md lists them.")


def _build(args: argparse.Namespace) -> None:
    from mlintro.author.build import build, remove_stale
    from mlintro.learner.folder import RECEIPT

    course = contents.course()
    if (course.folder / RECEIPT).exists():
        raise ValueError(
            f"{course.folder} is a learner's copy of a course, and a build would replace the work "
            "in it. Build in the course's own folder, or restart a chapter with: "
            "mlintro copy DIR --fresh CHAPTER"
        )
    for entry in [course.find(chapter) for chapter in args.chapters] or course.entries:
        print(*build(entry, None if args.force or args.chapters else entry), sep="\n")
    for line in () if args.chapters else remove_stale(course):
        print(line)
    _mention_unlisted(course)
    _mention_language(course)


def _check(args: argparse.Namespace) -> None:
    from mlintro.author import checks

    course = contents.course()
    faults = [] if args.chapters else checks.course_faults(course)
    print(*faults, sep="\n", end="\n" * bool(faults))
    for entry in [course.find(chapter) for chapter in args.chapters] or course.entries:
        faults += (found := checks.faults(entry))
        print(*found or [f"{entry.stem}: no faults"], sep="\n")
    _mention_unlisted(course)
    _mention_language(course)
    if faults:
        raise ValueError(f"found {len(faults)} fault{'s' * (len(faults) > 1)}.")


def _export(args: argparse.Namespace) -> None:
    from mlintro.author.export.exporting import export

    for line in export(args.file, contents.course(), args.chapters, args.items, args.versions):
        print(line)


def _mention_unlisted(course: contents.Course) -> None:
    for source in sorted(course.folder.glob("source/*/lesson.md")):
        if all(entry.source != source for entry in course.entries):
            name = source.parent.name
            print(f'Left out source/{name}. To use it, add "{name}" to {contents.SETTINGS}.')


def _mention_language(course: contents.Course) -> None:
    code = course.language
    if code.partition("-")[0] != "en" and not language.catalogue(code).info():
        print(
            f'Note: mlintro has no catalogue for "{code}", so its own words stay in English. To '
            f"add one, run `python -m tools.catalogues {code}` in a copy of its repository: see "
            "docs/author/language.md."
        )


def _links(args: argparse.Namespace) -> None:
    from mlintro.author.links import links

    print(links(args.repository, args.ref))
