"""One address of an exported file, with all that Python has to work out for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from urllib.parse import parse_qs

from reglab.core.limits import Refusal
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page
from reglab.ui.links import Query, changed
from reglab.ui.player.packing import packed_scene
from reglab.ui.steps.places import Place
from reglab.ui.work.lockers import Locker

_NOTHING = Page(scene=None)


@dataclass(frozen=True, kw_only=True)
class Screen:
    lesson: Lesson
    panel: Panel
    place: Place | None
    page: Page = _NOTHING
    scene: bytes = b""
    refusal: str = ""  # Why there is no scene, as the live page would say it.


def screen(lesson: Lesson, query: Query, place: Place | None, locker: Locker) -> Screen:
    made = Screen(lesson=lesson, panel=lesson.panel(changed(query, {}), locker), place=place)
    try:
        page = lesson.page(made.panel)
        return replace(made, page=page, scene=packed_scene(page.scene, page.cache) if page.scene else b"")
    except Refusal as refusal:
        return replace(made, refusal=str(refusal))


def offered(shown: Screen) -> Iterator[Screen]:
    """Where the page's own buttons lead, such as a commitment, if they leave its settings as they are."""
    settings = {field.control.key for field in shown.panel.fields if field.shown}
    for spelled in re.findall(r'<a class="go" [^>]*data-set="([^"]*)"', shown.page.above + shown.page.below):
        changes = parse_qs(unescape(spelled))
        if not settings & set(changes):
            yield screen(shown.lesson, shown.panel.query | changes, shown.place, Locker())


def outcomes(place: Place) -> Iterator[Place]:
    """A step as it opens and, if it asks, after each choice and after none."""
    asked = place.at(place.number)
    yield asked
    if asked.is_asking:
        yield from (replace(asked, choice=choice) for choice in range(len(asked.step.choices) + 1))
