"""A step as HTML: its words, its choices, and the links that lead on."""

from dataclasses import replace
from html import escape

from reglab.ui.controls.kinds import SEED
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson
from reglab.ui.links import HOME, Query, anchor, change_anchor, html_anchor, only
from reglab.ui.steps.places import CARRIED, GUIDE, LEAVING, Place


def guide_link(lesson: Lesson, query: Query) -> Query:
    """The settings that open a lesson at its beginning, for this viewer."""
    return ({GUIDE: ["1"]} if lesson.guide else {}) | only(query, *CARRIED)


def step_html(lesson: Lesson, following: Lesson, place: Place, panel: Panel) -> str:
    step, query = place.step, panel.query
    parts = [_progress(lesson, place, query), f"<h2>{escape(step.title)}</h2>", step.text]
    if step.choices:
        parts.append(_choices(lesson, place, query))
    if place.choice is not None:
        parts.append(f'<div class="reason" tabindex="-1">{_mark(place)}{step.reason}</div>')
    if _has_strayed(lesson, place, panel):
        back = anchor("Go back to them", lesson.name, place.link(query))
        parts.append(f'<p class="strayed">This step is about other settings than yours. {back}</p>')
    return f'<div class="words">{"".join(parts)}</div>{_ways_on(lesson, following, place, query)}'


def _progress(lesson: Lesson, place: Place, query: Query) -> str:
    dots = ""
    for number, step in enumerate(place.steps, start=1):
        name = f"Step {number}: {step.title}"
        marks = {"aria-label": name, "title": name, "aria-current": "step" if number == place.number else ""}
        dots += html_anchor("", lesson.name, Place(place.steps, number).link(query), marks)
    return f'<div class="progress"><span>Step {place.number} of {len(place.steps)}</span>{dots}</div>'


def _choices(lesson: Lesson, place: Place, query: Query) -> str:
    items = ""
    for number, words in enumerate(place.step.choices, start=1):
        if place.is_asking:
            items += f"<li>{html_anchor(words, lesson.name, replace(place, choice=number).link(query))}</li>"
            continue
        is_correct = number - 1 == place.step.correct
        outcome = "correct" if is_correct else "mistaken" if number == place.choice else "other"
        items += f'<li class="{outcome}"><span><span>{words}</span></span></li>'
    return f'<ul class="choices">{items}</ul>'


def _mark(place: Place) -> str:
    if not place.choice or place.step.correct is None:
        return ""
    return f'<p class="mark">{"Right." if place.choice - 1 == place.step.correct else "Not quite."}</p>'


def _has_strayed(lesson: Lesson, place: Place, panel: Panel) -> bool:
    """A step's words hold on any seed and along the slider, but not for other settings."""
    own = place.link({})
    settings = [(field.control, field.value) for field in panel.fields if field.shown]
    return any(panel.texts.get(key, []) != own.get(key, []) for key in panel.texts) or any(
        value != control.parse(own.get(control.key, []))
        for control, value in [(lesson.view_control, panel.view), *settings]
        if control.key != SEED.key
    )


def _ways_on(lesson: Lesson, following: Lesson, place: Place, query: Query) -> str:
    links = ""
    if place.number > 1:
        links += anchor("Back", lesson.name, Place(place.steps, place.number - 1).link(query))
    if place.following:
        text, weight = ("Show the answer", "skip") if place.is_asking else ("Next", "onward")
        links += html_anchor(text, lesson.name, place.following.link(query), {"data-role": weight})
    else:
        text = "All the lessons" if following.name == HOME else "Next lesson"
        marks = {"data-role": "onward", "title": following.title}
        links += html_anchor(text, following.name, guide_link(following, query), marks)
    leave = change_anchor("Leave the guide", query, LEAVING)
    return f'<nav aria-label="Steps">{links}</nav><p class="leave">{leave}</p>'
