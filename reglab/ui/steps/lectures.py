"""A lecture: steps across lessons, from a file that its author wrote."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches

from reglab.core.limits import Refusal
from reglab.core.tables.delimited import decode
from reglab.ui.controls.kinds import parse_number
from reglab.ui.lesson import Lesson
from reglab.ui.links import Query, changed, parse_link
from reglab.ui.steps.parser import Section, Step, lesson_links, parse_step, split_sections
from reglab.ui.steps.places import ANSWER, BARE, CLICKS, EMBEDDING, FOCUS, GUIDE, LECTURE, Place
from reglab.ui.work.lockers import Locker

MAX_BYTES, MAX_STEPS = 200_000, 100
UNTITLED = "My lecture"
# What a copied address may hold of where it was copied, and not of what it shows.
_SURROUNDINGS = (
    LECTURE,
    GUIDE,
    ANSWER,
    "present",
    "opened",
    "slide",
    "controls",
    *EMBEDDING,
    BARE,
)


@dataclass(frozen=True, kw_only=True)
class Lecture:
    name: str  # In a link.
    title: str
    steps: list[Step]
    markdown: str

    @property
    def start(self) -> Place:
        return Place(self.steps, 1, lecture=self.name)


def lecture_text(data: bytes) -> str:
    _check_size(len(data))
    try:
        # Word processors put in no-break spaces, after which Markdown sees no heading or list.
        return decode(data, "The file", None)[0].replace("\xa0", " ")
    except ValueError:
        raise Refusal("This file is not text. A lecture is a Markdown file, such as lecture.md.") from None


def read_lecture(markdown: str, lessons: Mapping[str, Lesson], name: str) -> Lecture:
    """Raises a Refusal that names the step and the line of the first mistake."""
    _check_size(len(markdown.encode()))
    head, sections = split_sections(markdown)
    if not sections:
        raise Refusal("The lecture has no steps. Each step starts with a line such as “## A straight line”.")
    if len(sections) > MAX_STEPS:
        raise Refusal(f"The lecture has {len(sections):,} steps, and the limit is {MAX_STEPS}.")
    steps = [_step(section, lessons) for section in sections]
    return Lecture(name=name, title=title_of(head), steps=steps, markdown=markdown)


def title_of(head: str) -> str:
    found = re.search(r"(?m)^# +(.*\S)", head)
    return found[1] if found else UNTITLED


def own_settings(query: Query) -> Query:
    return changed(query, {name: [] for name in _SURROUNDINGS})


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"The lecture has {size / 1000:,.0f} kB, and the limit is {MAX_BYTES // 1000} kB.")


def _step(section: Section, lessons: Mapping[str, Lesson]) -> Step:
    step, links = parse_step(section, lessons), []
    for found in lesson_links(section, lessons):
        page, query = parse_link(found[2])
        links.append(own_settings(query | lessons[page].opening(query, Locker())))
        if cause := unusable(lessons[page], links[-1]):
            raise section.mistake(cause, found.start())
    return replace(step, link=links[0], answer=links[1] if len(links) > 1 else None)


def unusable(lesson: Lesson, query: Query) -> str:
    """A page would pass over such a setting in silence, and the class would see something else."""
    panel = lesson.panel(query, Locker())
    with suppress(Refusal):
        lesson.page(panel)
    controls = {each.key: each for each in [lesson.view_control, *(field.control for field in panel.fields)]}
    known = [*controls, *panel.dials, *panel.texts, *FOCUS, *CLICKS]
    for key, texts in query.items():
        if key in controls:
            is_usable = controls[key].takes(texts)
        elif key in panel.dials:
            is_usable = panel.linked(panel.dials[key]) is not None
        elif key in CLICKS:
            stops = [parse_number([stop]) for stop in texts[-1].split(",")]
            is_usable = all(stop >= 0 for stop in stops)
        elif key not in known and (meant := get_close_matches(key.lower(), known, 1, 0.85)):
            return f"has the setting “{key[:40]}”, where “{meant[0]}” may be meant"
        else:
            continue
        if not is_usable:
            return f"gives {key} the value “{', '.join(texts)[:40]}”, which it cannot take"
    return ""
