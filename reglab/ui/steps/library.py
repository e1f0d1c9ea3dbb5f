"""The lectures that a server offers: the lab's own, and its host's."""

import os
import threading
from collections.abc import Mapping
from pathlib import Path

from cachetools import LRUCache, cached

import reglab
from reglab.core.limits import Refusal
from reglab.ui.lesson import Lesson
from reglab.ui.steps.lectures import Lecture, lecture_text, read_lecture

HOSTED = "REGLAB_LECTURES"  # Files and folders, separated as in PATH.
OWN = "own"  # What a link calls the viewer's lecture.
SHIPPED = Path(reglab.__file__).parent / "lectures"


def lecture_files() -> dict[str, Path]:
    """By the name that a link gives each. The host's come first."""
    files: dict[str, Path] = {}
    for place in [*map(Path, filter(None, os.environ.get(HOSTED, "").split(os.pathsep))), SHIPPED]:
        for file in sorted(place.glob("*.md")) if place.is_dir() else [place]:
            files.setdefault(file.stem if file.stem != OWN else file.name, file)
    return files


def open_lecture(name: str, file: Path, lessons: Mapping[str, Lesson]) -> Lecture:
    """Read at each run, so that a reload shows what an editor has saved."""
    try:
        return known_lecture(lecture_text(file.read_bytes()), lessons, name)
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None


@cached(LRUCache(16), key=lambda markdown, lessons, name: (markdown, name), lock=threading.Lock())
def known_lecture(markdown: str, lessons: Mapping[str, Lesson], name: str) -> Lecture:
    return read_lecture(markdown, lessons, name)
