"""What can be exported: a link, a lecture, or a lesson's guide as a page of a site."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from reglab.ui.controls.kinds import SEED
from reglab.ui.export.document import Document
from reglab.ui.export.screens import Screen, offered, outcomes, screen
from reglab.ui.lesson import Lesson
from reglab.ui.links import Query, only
from reglab.ui.steps.lectures import Lecture, own_settings
from reglab.ui.steps.places import ANSWER, GUIDE, LECTURE, Place
from reglab.ui.work.lockers import Locker


def lab_of(link: str) -> str:
    """The lab's address, from that of any of its pages. A link without a host gives none."""
    parts = urlsplit(link.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return ""
    host = parts.netloc.rpartition("@")[2]  # A password must not travel with the file.
    return f"{parts.scheme}://{host}{parts.path.rstrip('/').rpartition('/')[0]}/"


def link_document(
    lessons: Mapping[str, Lesson], name: str, query: Query, place: Place | None, locker: Locker, lab: str
) -> Document:
    """With the words of its step, if it is at one, and that step's answer."""
    settings = own_settings(query) | (only(query, LECTURE, GUIDE, ANSWER) if place else {})
    screens = [screen(lessons[name], settings, place, locker)]
    if place:
        screens += _step_screens(lessons, place, only(query, SEED.key))
    return Document(title=place.step.title if place else lessons[name].title, screens=screens, lab=lab)


def lecture_document(lessons: Mapping[str, Lesson], lecture: Lecture, lab: str) -> Document:
    return Document(title=lecture.title, screens=screens_from(lessons, lecture.start), lab=lab)


def screens_from(lessons: Mapping[str, Lesson], start: Place) -> list[Screen]:
    numbers = range(1, len(start.steps) + 1)
    return [each for number in numbers for each in _step_screens(lessons, start.at(number), {})]


def _step_screens(lessons: Mapping[str, Lesson], place: Place, carried: Query) -> list[Screen]:
    # Empty lockers: a step must neither show the viewer's upload nor open a test set in their name.
    screens = [screen(lessons[each.page], each.link(carried), each, Locker()) for each in outcomes(place)]
    return screens + [further for each in screens for further in offered(each)]
