"""The `mlintro` command. Each command imports what it needs, so that the others start at once."""

import argparse
import io
import sys

from mlintro.arguments import Commands
from mlintro.author import commands as author
from mlintro.homework import commands as homework
from mlintro.hub import commands as hub
from mlintro.learner import commands as learner
from mlintro.lecture import commands as lecture
from mlintro.site import commands as site

__all__ = ["main"]


def main(argv: list[str] | None = None) -> None:
    """Run a command. With none named, start the course."""
    argv = sys.argv[1:] if argv is None else argv
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["start", *argv]
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every locale's encoding has θ
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", line_buffering=True)
    # jsonschema, under all of Jupyter, would spend two seconds on a grammar that none of it uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    parser = _parser()
    args, others = parser.parse_known_args(argv)
    if others and args.command not in ("start", "serve"):
        parser.error(f"unrecognised arguments: {' '.join(others)}")
    args.jupyter = others
    try:
        args.run(args)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        sys.exit(1)
    except (ValueError, OSError) as error:
        sys.exit(f"mlintro: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mlintro",
        description="An interactive introduction to machine learning. With no command: start.",
    )
    commands = Commands(parser)
    for group in (learner, lecture, homework, author, site, hub):
        group.add_commands(commands)
    return parser
