"""Presenter mode: a clicker walks the guides, a question and then its answer."""

from collections.abc import Sequence

from reglab.ui.lesson import Lesson
from reglab.ui.links import Query, anchor, change_anchor, only
from reglab.ui.steps.places import CARRIED, Place

Stop = tuple[Lesson, Place | None]


def is_presenting(query: Query) -> bool:
    return query.get("present") == ["1"]


def presenter_tools(lesson: Lesson, contents: Sequence[Lesson], query: Query) -> str:
    place, index = Place.of(lesson.guide, query), contents.index(lesson)
    earlier, later = contents[max(index - 1, 0)], contents[(index + 1) % len(contents)]
    back = (lesson, place.preceding) if place and place.preceding else _last(earlier)
    if place:
        forward = (lesson, place.following) if place.following else _first(later)
    else:
        forward = _first(lesson if lesson.guide else later)

    def stop_anchor(text: str, stop: Stop, key: str) -> str:
        return anchor(text, stop[0].name, stop[1].link(query) if stop[1] else only(query, *CARRIED), key)

    return (
        '<span class="presenting"></span>'
        + stop_anchor("Back", back, "PageUp")
        + stop_anchor("Answer" if place and place.is_asking else "Next", forward, "PageDown")
        + change_anchor("Exit", query, {"present": [], "slide": []}, "Escape")
    )


def _first(lesson: Lesson) -> Stop:
    return lesson, Place(lesson.guide, 1) if lesson.guide else None


def _last(lesson: Lesson) -> Stop:
    return lesson, Place(lesson.guide, len(lesson.guide)).answered if lesson.guide else None
