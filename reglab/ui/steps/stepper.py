"""A step as HTML: its words, its choices, and the links that lead on."""

from dataclasses import replace
from html import escape

from reglab.ui.controls.kinds import SEED
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson
from reglab.ui.links import HOME, Query, change_anchor, html_anchor, only
from reglab.ui.steps.places import CARRIED, GUIDE, LEAVING, Place

MOST_DOTS = 9


def guide_link(lesson: Lesson, query: Query) -> Query:
    """The settings that open a lesson at its beginning, for this viewer."""
    return ({GUIDE: ["1"]} if lesson.guide else {}) | only(query, *CARRIED)


def place_anchor(html: str, place: Place, query: Query, attributes: dict[str, str] | None = None) -> str:
    return html_anchor(html, place.page, place.link(query), attributes)


def lesson_anchor(following: Lesson, query: Query) -> str:
    """The way on from a guide's last step."""
    text = "All the lessons" if following.name == HOME else "Next lesson"
    marks = {"data-role": "onward", "title": following.title}
    return html_anchor(text, following.name, guide_link(following, query), marks)


def step_html(place: Place, query: Query, at_the_end: str = "", has_strayed: bool = False) -> str:
    """`at_the_end` is the anchor that the last step has in the place of "Next"."""
    step = place.step
    parts = [_progress(place, query), f"<h2>{escape(step.title)}</h2>", step.text]
    if step.choices:
        parts.append(_choices(place, query))
    if place.choice is not None:
        parts.append(f'<div class="reason" tabindex="-1">{_mark(place)}{step.reason}</div>')
    if has_strayed:
        back = place_anchor("Go back to them", place, query)
        parts.append(f'<p class="strayed">This step is about other settings than yours. {back}</p>')
    leave = change_anchor(f"Leave the {'lecture' if place.lecture else 'guide'}", query, LEAVING)
    return (
        f'<div class="words{" lecture" if place.lecture else ""}">{"".join(parts)}</div>'
        f'<nav aria-label="Steps">{_ways_on(place, query, at_the_end)}</nav><p class="leave">{leave}</p>'
    )


def has_strayed(lesson: Lesson, place: Place, panel: Panel) -> bool:
    """A step's words hold along the slider, and a guide's on any seed, but not for other settings."""
    own = place.link({})
    settings = [(field.control, field.value) for field in panel.fields if field.shown]
    return (
        lesson.name != place.page
        or any(panel.texts.get(key, []) != own.get(key, []) for key in panel.texts)
        or any(
            value != control.parse(own.get(control.key, []))
            for control, value in [(lesson.view_control, panel.view), *settings]
            if place.lecture or control.key != SEED.key
        )
    )


def _progress(place: Place, query: Query) -> str:
    """A dot for each of the nearest steps."""
    last = min(max(place.number + MOST_DOTS // 2, MOST_DOTS), len(place.steps))
    dots = ""
    for number in range(max(last - MOST_DOTS, 0) + 1, last + 1):
        name = f"Step {number}: {place.at(number).step.title}"
        marks = {"aria-label": name, "title": name, "aria-current": "step" if number == place.number else ""}
        dots += place_anchor("", place.at(number), query, marks)
    return f'<div class="progress"><span>Step {place.number} of {len(place.steps)}</span>{dots}</div>'


def _choices(place: Place, query: Query) -> str:
    items = ""
    for number, words in enumerate(place.step.choices, start=1):
        if place.is_asking:
            items += f"<li>{place_anchor(words, replace(place, choice=number), query)}</li>"
            continue
        is_correct = number - 1 == place.step.correct
        outcome = "correct" if is_correct else "mistaken" if number == place.choice else "other"
        items += f'<li class="{outcome}"><span><span>{words}</span></span></li>'
    return f'<ul class="choices">{items}</ul>'


def _mark(place: Place) -> str:
    if not place.choice or place.step.correct is None:
        return ""
    return f'<p class="mark">{"Right." if place.choice - 1 == place.step.correct else "Not quite."}</p>'


def _ways_on(place: Place, query: Query, at_the_end: str) -> str:
    back = place_anchor("Back", place.at(place.number - 1), query) if place.number > 1 else ""
    if not place.following:
        return back + at_the_end
    text, role = ("Show the answer", "skip") if place.is_asking else ("Next", "onward")
    return back + place_anchor(text, place.following, query, {"data-role": role})
