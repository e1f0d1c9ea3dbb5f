"""The HTML of a screen, for each slot of template.html."""

from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path

from reglab.ui.export.screens import Screen
from reglab.ui.export.settings import settings_html
from reglab.ui.lesson import Lesson
from reglab.ui.links import HOME, Query, anchor, change_anchor
from reglab.ui.steps.markup import MARKDOWN
from reglab.ui.steps.places import Place
from reglab.ui.steps.presenter import is_presenting, neighbours, presenter_tools
from reglab.ui.steps.stepper import has_strayed, lesson_anchor, place_anchor, step_html


def parts(screen: Screen, query: Query, held: Sequence[Place], site: Sequence[Lesson]) -> dict[str, str]:
    """`held` are the places in this file. `site` are the lessons that have a file beside it."""
    lesson, page = screen.lesson, screen.page
    refusal = f'<p class="failure">{escape(screen.refusal)}</p>' if screen.refusal else ""
    return {
        "title": escape(lesson.title),
        "tools": _tools(screen, query, held, site),
        "question": f'<p class="question defines">{escape(lesson.question)}</p>',
        "step": _step(screen, query, site),
        "above": refusal + page.above,
        "below": page.below,
        "settings": settings_html(screen.panel),
        "maths": _maths(lesson.folder / "maths.md"),
    }


def _tools(screen: Screen, query: Query, held: Sequence[Place], site: Sequence[Lesson]) -> str:
    place = screen.place
    if not is_presenting(query):
        home = anchor("All the lessons", HOME, {}) if site and screen.lesson.name != HOME else ""
        reset = anchor("Reset", screen.lesson.name, query)
        if place:
            reset = place_anchor("Reset", place.at(place.number), query)
        return home + reset + change_anchor("Present", query, {"present": ["1"]})
    if site:
        return presenter_tools(place, *neighbours(place, screen.lesson, site, query), query)
    back, forward = (place.preceding, place.following) if place else (None, None)
    return presenter_tools(place, back if back in held else None, forward if forward in held else None, query)


def _step(screen: Screen, query: Query, site: Sequence[Lesson]) -> str:
    lesson, place = screen.lesson, screen.place
    if not place:
        return ""
    if site:
        at_the_end = lesson_anchor(site[(site.index(lesson) + 1) % len(site)], query)
    else:
        at_the_end = place_anchor("Start again", place.at(1), query, {"data-role": "onward"})
    return step_html(place, query, at_the_end, has_strayed(lesson, place, screen.panel))


@cache
def _maths(file: Path) -> str:
    return MARKDOWN.render(file.read_text(encoding="utf-8")) if file.exists() else ""
