"""What a lesson is: a function from a link's settings to a page, with its title, views and guide."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from html import escape
from pathlib import Path

from reglab.core.limits import Refusal
from reglab.ui.charts.scene import Scene
from reglab.ui.controls.kinds import Choice
from reglab.ui.controls.panel import Panel
from reglab.ui.links import Query
from reglab.ui.steps.parser import Step, parse_steps
from reglab.ui.steps.places import GUIDE, opening
from reglab.ui.work.cache import SCENES, Cache
from reglab.ui.work.lockers import Locker

# The changes to a link that go with leaving one view for another.
Carry = Callable[[Query, str, str], Query]


@dataclass(frozen=True)
class Download:
    label: str
    file_name: str
    contents: Callable[[], bytes]  # Called at the click.
    kind: str = "text/csv"


@dataclass(frozen=True)
class Offer:
    """A question in plain text. Each answer is a button, which sets private controls."""

    text: str
    answers: Mapping[str, Query]


@dataclass(frozen=True, kw_only=True)
class Page:
    """What a link shows. Nothing costly is done until one of these is called."""

    scene: partial[Scene] | None  # Its function and arguments are its key in the cache.
    cache: Cache = SCENES
    problem: str = ""  # Plain text: something that the viewer tried has failed.
    above: str = ""  # HTML, on screen before the scene is ready.
    offers: Sequence[Offer] = ()
    below: str = ""
    is_private: bool = False  # It shows an upload, which no link carries.
    downloads: Callable[[], Sequence[Download]] = list
    follows_slider: bool = False  # Whether the downloads depend on the slider's position.
    script: Callable[[], str] | None = None
    translations: Callable[[], str] | None = None


@dataclass(frozen=True, kw_only=True)
class Lesson:
    folder: Path  # Its name is the lesson's, and its address.
    title: str
    section: str
    question: str
    page: Callable[[Panel], Page]
    views: tuple[str, ...] = ()
    carry: Carry | None = None
    picture: str = "fit"  # The chart that stands for it on the home page.
    resumes_upload: bool = False  # A viewer who has a table goes back to that, and not to the guide.

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def view_control(self) -> Choice:
        first = self.views[0] if self.views else ""
        return Choice("view", "View", default=first, options=self.views, help="", new_axes=True)

    @cached_property
    def guide(self) -> list[Step]:
        file = self.folder / "guide.md"
        return parse_steps(file.read_text(encoding="utf-8"), [self.name]) if file.exists() else []

    def opening(self, query: Query, locker: Locker) -> Query:
        """What to add to an address that leaves its settings to the guide."""
        settings = opening(self.guide, query)
        return {GUIDE: ["0"]} if settings and self.resumes_upload and locker.upload else settings

    def panel(self, query: Query, locker: Locker) -> Panel:
        return Panel(query, self.view_control.parse(query.get("view", [])), locker)


def lesson_named(name: str, lessons: Mapping[str, Lesson]) -> Lesson:
    if name not in lessons:
        raise Refusal(f"The lab has no page {name!r}. Its pages are {', '.join(lessons)}.")
    return lessons[name]


def note(text: str) -> str:
    """Small print, for a page's `above` or `below`."""
    return f'<p class="note">{escape(text)}</p>'


def one_setting(control: str, slider: str, sliding_views: Sequence[str]) -> Carry:
    """For a setting that some views have in the sidebar, and the others as their slider."""

    def carry(query: Query, old_view: str, new_view: str) -> Query:
        old, new = (slider if view in sliding_views else control for view in (old_view, new_view))
        return {} if old == new else {old: [], new: query.get(old, [])}

    return carry
