"""What a link shows, as plain values: for notebooks, scripts, tests and claims."""

from dataclasses import dataclass, field
from html import escape

from threadpoolctl import ThreadpoolController

from reglab.ui.charts.scene import Scene, at
from reglab.ui.controls.kinds import spell_number
from reglab.ui.controls.panel import Panel
from reglab.ui.export.sources import link_document
from reglab.ui.lesson import Lesson
from reglab.ui.links import ZOOMS, Query, only, parse_link, spell_link
from reglab.ui.steps.places import ANSWER, CLICKS, FOCUS, GUIDE, Place
from reglab.ui.work.lockers import Locker

_LIBRARIES = ThreadpoolController()


@dataclass(frozen=True, kw_only=True)
class Shown:
    link: str  # Reproduces this, with every setting that matters.
    readouts: dict[str, dict[str, float | str]]  # By row and column, unrounded.
    sentence: str
    scene: Scene | None = field(repr=False)
    frame: int = field(repr=False)  # The slider's place among its values.
    lesson: Lesson = field(repr=False)
    lab: str = field(repr=False)  # The live lab's address, if the link had one.

    def to_html(self) -> str:
        """One page with the player, which needs no server and no network."""
        name, query = parse_link(self.link)
        place = Place.of(self.lesson.guide, query)
        with _LIBRARIES.limit(limits=1, user_api="blas"):
            return link_document({name: self.lesson}, name, query, place, Locker(), self.lab).html()

    def _repr_html_(self) -> str:
        """In a frame, so that neither the notebook nor another output shares its styles and its keys."""
        look = 'width="100%" height="720" style="border: 0"'
        return (
            f'<iframe title="{escape(self.lesson.title)}" {look} srcdoc="{escape(self.to_html())}"></iframe>'
        )


def show(lesson: Lesson, query: Query, lab: str = "") -> Shown:
    query = query | lesson.opening(query, Locker())
    panel = lesson.panel(query, Locker())
    page = lesson.page(panel)
    settings = {"view": lesson.view_control.in_link(panel.view), **_settings(panel)}
    if page.scene is None:
        link = spell_link(lesson.name, settings)
        return Shown(link=link, readouts={}, sentence="", scene=None, frame=0, lesson=lesson, lab=lab)
    with _LIBRARIES.limit(limits=1, user_api="blas"):  # As on the server.
        scene, frame = page.scene(), 0
    if slider := scene.slider:
        position = panel.position(slider.dial)
        frame = list(slider.values).index(position)
        settings[slider.dial.param] = [spell_number(position)]
    if Place.of(lesson.guide, query):
        settings |= only(query, GUIDE, ANSWER)
    return Shown(
        link=spell_link(
            lesson.name,
            settings | only(query, *ZOOMS, *FOCUS, *CLICKS),
        ),
        readouts={at(row.label, frame): row.values(frame) for row in scene.readouts},
        sentence=" ".join(f"{at(scene.sentence, frame)} {at(scene.hindsight, frame)}".split()),
        scene=scene,
        frame=frame,
        lesson=lesson,
        lab=lab,
    )


def _settings(panel: Panel) -> Query:
    used = [field for field in panel.fields if field.shown]
    return {field.control.key: field.in_link for field in used} | panel.texts | panel.notes
