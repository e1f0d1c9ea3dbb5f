"""Presenter mode: a clicker walks a lecture, or the guides, a question and then its answer."""

from collections.abc import Sequence

from reglab.ui.lesson import Lesson
from reglab.ui.links import Query, change_anchor
from reglab.ui.steps.places import Place, lecture_name
from reglab.ui.steps.stepper import place_anchor


def is_presenting(query: Query) -> bool:
    return query.get("present") == ["1"]


def neighbours(
    place: Place | None, lesson: Lesson, contents: Sequence[Lesson], query: Query
) -> tuple[Place | None, Place | None]:
    """Where Page Up and Page Down lead. A lecture has two ends, and one guide leads into the next."""
    if lecture_name(query):
        return (place.preceding, place.following) if place else (None, None)
    index = contents.index(lesson)
    earlier = [each.guide for each in contents[:index] if each.guide]
    later = [each.guide for each in contents[index + bool(place) :] if each.guide]
    back = Place(earlier[-1], len(earlier[-1])).answered if earlier else None
    forward = Place(later[0], 1) if later else None
    return (place.preceding or back, place.following or forward) if place else (back, forward)


def presenter_tools(place: Place | None, back: Place | None, forward: Place | None, query: Query) -> str:
    onward = "Answer" if place and place.is_asking else "Next"
    links = [
        place_anchor(text, stop, query, {"aria-keyshortcuts": key})
        for text, stop, key in [("Back", back, "PageUp"), (onward, forward, "PageDown")]
        if stop
    ]
    exit_changes: Query = {"present": [], "slide": [], "controls": []}
    return (
        '<span class="presenting"></span>'
        + "".join(links)
        + change_anchor("Exit", query, exit_changes, "Escape")
    )


def controls_toggle(query: Query) -> str:
    """Calls the sidebar up, until the next step."""
    if query.get("controls") == ["1"]:
        return change_anchor("Hide controls", query, {"controls": []}, "c")
    return change_anchor("Controls", query, {"controls": ["1"]}, "c")
