"""What the commands' parsers share."""

import argparse
from collections.abc import Callable
from pathlib import Path

CHAPTER = "a chapter's number or name: 4 or ml_vs_map"
HOME_FOLDER = "~/mlintro"


class Commands:
    """The subcommands of a parser."""

    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(
            title="commands", metavar="COMMAND", dest="command", required=True
        )

    def add(
        self, name: str, run: Callable[[argparse.Namespace], None], about: str
    ) -> argparse.ArgumentParser:
        parser = self._parsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        parser.set_defaults(run=run)
        return parser


def listed(text: str) -> list[str]:
    """The words of "2,4" or "2, 4"."""
    return text.replace(",", " ").split()


def path(text: str) -> Path:
    return Path(text).expanduser().absolute()
