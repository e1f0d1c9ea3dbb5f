"""`reglab export`."""

from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from threadpoolctl import threadpool_limits

from reglab.core.limits import Refusal
from reglab.ui.export.document import Document
from reglab.ui.export.site import site_files
from reglab.ui.export.sources import lab_of, lecture_document, link_document
from reglab.ui.lesson import Lesson, lesson_named
from reglab.ui.links import HOME, parse_link
from reglab.ui.steps.lectures import Lecture, unusable
from reglab.ui.steps.library import lecture_files, open_lecture
from reglab.ui.steps.places import Place
from reglab.ui.work.lockers import Locker


def export(arguments: list[str], lessons: Mapping[str, Lesson]) -> None:
    options = _parser().parse_args(arguments)
    source, output, lab = options.source, options.output, _lab(options.lab)
    folder = output if options.site else output.parent
    if not options.site and output.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"The page's name has to end in .html, and “{output}” does not.")
    with threadpool_limits(1, "blas"):  # As on the server.
        if options.site:
            _write(folder, site_files(lessons, lab))
        else:
            _write(folder, [(output.name, _whole(_document(source, lessons, lab)).html().encode())])


def lecture_at(file: Path, lessons: Mapping[str, Lesson]) -> Lecture:
    try:
        return open_lecture(file.stem, file, lessons)
    except Refusal as refusal:
        raise Refusal(f"{file}: {refusal}") from None


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="reglab export", description="Makes pages that need no server or network.")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "source",
        nargs="?",
        metavar="LINK_OR_LECTURE",
        help='a link such as "overfitting?degree=9", a lecture\'s .md file, or the name of a listed lecture',
    )
    what.add_argument("--site", action="store_true", help="all the guides, as a static site")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="the .html file, or the site's folder"
    )
    parser.add_argument("--lab", metavar="URL", default="", help="a live lab for the pages to link to")
    return parser


def _lab(address: str) -> str:
    with suppress(ValueError):
        if (lab := lab_of(f"{address.rstrip('/')}/{HOME}")) or not address:
            return lab
    raise Refusal(f"--lab takes an address such as https://lab.example.org, and not “{address}”.")


def _document(source: str, lessons: Mapping[str, Lesson], lab: str) -> Document:
    if source.lower().endswith((".md", ".markdown", ".txt")):
        return lecture_document(lessons, lecture_at(Path(source), lessons), lab)
    if source not in lessons and source in lecture_files():
        return lecture_document(lessons, lecture_at(lecture_files()[source], lessons), lab)
    try:
        name, query = parse_link(source)
    except ValueError:
        raise Refusal(f"“{source}” is neither a link nor a lecture's file.") from None
    lesson = lesson_named(name, lessons)
    query |= lesson.opening(query, Locker())
    if cause := unusable(lesson, query):
        raise Refusal(f"The link {cause}.")
    return link_document(lessons, name, query, Place.of(lesson.guide, query), Locker(), lab or lab_of(source))


def _whole(document: Document) -> Document:
    """A refusal is better met here than in front of a class."""
    for screen in document.screens:
        if screen.refusal:
            subject = f"The step “{screen.place.step.title}”" if screen.place else "The link"
            raise Refusal(f"{subject} cannot be exported. {screen.refusal}")
    return document


def _write(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, contents in files:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)
        except OSError as error:
            raise Refusal(f"{folder / name} cannot be written: {error.strerror}.") from None
        print(f"Wrote {folder / name}, {len(contents) / 1e6:.1f} MB")
