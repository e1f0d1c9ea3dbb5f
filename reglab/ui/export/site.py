"""All the guides as a static site: the home page, a file for each lesson, and one copy of plotly.js."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from reglab.ui.export.document import Document, file_name
from reglab.ui.export.screens import screen
from reglab.ui.export.sources import screens_from
from reglab.ui.lesson import Lesson
from reglab.ui.links import HOME
from reglab.ui.player.folders import PLOTLY_FILE
from reglab.ui.shell.lesson_cards import lesson_cards
from reglab.ui.steps.places import Place
from reglab.ui.work.lockers import Locker


def site_files(lessons: Mapping[str, Lesson], lab: str) -> Iterator[tuple[str, bytes]]:
    """Each file's name and contents."""
    home = lessons[HOME]
    site = [home, *(lesson for lesson in lessons.values() if lesson.guide)]
    welcome = screen(home, {}, None, Locker())
    index = replace(welcome, page=replace(welcome.page, below=lesson_cards(site, {})))
    yield PLOTLY_FILE.name, PLOTLY_FILE.read_bytes()
    for lesson in site:
        screens = screens_from(lessons, Place(lesson.guide, 1)) if lesson.guide else [index]
        document = Document(title=lesson.title, screens=screens, lab=lab, site=site)
        yield file_name(lesson), document.html().encode()
