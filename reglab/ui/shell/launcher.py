"""The `reglab` command: it starts the lab, or exports from it."""

import os
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

from reglab.core.limits import Refusal
from reglab.pages.contents import PAGES
from reglab.ui.export.command import export, lecture_at
from reglab.ui.links import LECTURES
from reglab.ui.shell import internals, server
from reglab.ui.steps import library


def main() -> None:
    try:
        if sys.argv[1:2] == ["export"]:
            export(sys.argv[2:], PAGES)
        else:
            _start(sys.argv[1:])
    except Refusal as refusal:
        sys.exit(f"reglab: {refusal}")


def _start(arguments: list[str]) -> None:
    parser = ArgumentParser(
        prog="reglab",
        description="Starts Regularization Lab. Other options go to `streamlit run`: --server.port 8600.",
        epilog="`reglab export --help` tells how to make pages that need no server.",
        allow_abbrev=False,
    )
    parser.add_argument("--lecture", metavar="FILE", type=Path, help="open the lab on this lecture")
    options, others = parser.parse_known_args(arguments)
    if options.lecture:
        _offer(options.lecture.absolute())
    app = find_spec("reglab.entry.app")
    assert app and app.origin
    internals.run_command(app.origin, others)


def _offer(file: Path) -> None:
    lecture_at(file, PAGES)
    if os.pathsep in str(file):
        raise Refusal(f"{file}: A lecture's path cannot hold “{os.pathsep}”. Rename or move the file.")
    os.environ[library.HOSTED] = os.pathsep.join(filter(None, [str(file), os.environ.get(library.HOSTED)]))
    os.environ[server.FIRST_PAGE] = LECTURES
