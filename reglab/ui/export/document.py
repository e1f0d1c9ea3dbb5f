"""Screens as one HTML file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from string import Template
from typing import Any

from reglab.ui.controls.kinds import parse_number
from reglab.ui.export import assets
from reglab.ui.export.parts import parts
from reglab.ui.export.screens import Screen
from reglab.ui.lesson import Lesson
from reglab.ui.links import ZOOMS, Query, changed, only, spell_link
from reglab.ui.player.packing import slider_of
from reglab.ui.steps.places import ANSWER, CLICKS, FOCUS, GUIDE, LECTURE, Place

PRIVATE = (
    "This file holds data from an uploaded table: names, values and results. "
    "Share it only with people who may see that table."
)
_MODES: list[Query] = [{"present": []}, {"present": ["1"]}]


@dataclass(frozen=True, kw_only=True)
class Document:
    title: str
    screens: Sequence[Screen]  # It opens on the first.
    lab: str = ""  # The address of a live lab, if one is known.
    site: Sequence[Lesson] = ()  # The lessons that have a file in the same folder, beside plotly.js.

    def html(self) -> str:
        scenes = {screen.scene[:8].hex(): screen.scene for screen in self.screens if screen.scene}
        payload = [
            "" if self.site else assets.plotly_element(),
            assets.compressed("modules", json.dumps(assets.modules()).encode()),
            assets.compressed("contents", json.dumps(self._contents(scenes)).encode()),
            *(assets.compressed(f"scene-{digest}", scene) for digest, scene in scenes.items()),
        ]
        is_private = any(screen.page.is_private for screen in self.screens)
        steps = {screen.place.number for screen in self.screens if screen.place}
        return Template(assets.frame()["template"]).substitute(
            assets.frame(),
            title=escape(self.title),
            kind="steps" if len(steps) > 1 else "one-link",
            private=f'<p class="private">{PRIVATE}</p>' if is_private else "",
            payload="\n".join(payload),
        )

    def _contents(self, scenes: dict[str, bytes]) -> dict[str, Any]:
        """What contents.js reads. HTML that several screens share is there once."""
        held = [screen.place for screen in self.screens if screen.place]
        sliders = {digest: slider_of(scene) for digest, scene in scenes.items()}
        pieces: dict[str, int] = {}
        screens = []
        for screen in self.screens:
            digest = screen.scene[:8].hex()
            for mode in _MODES:
                query = changed(_on_the_slider(screen.panel.query, sliders.get(digest)), mode)
                # The other steps are here once, and not for each test set that the viewer may have opened.
                slots = parts(screen, changed(query, {"opened": []}), held, self.site)
                screens.append(
                    {
                        "address": spell_link(screen.lesson.name, query),
                        "short": spell_link(screen.lesson.name, _short(screen.place, query)),
                        "scene": digest,
                        "slots": {
                            slot: pieces.setdefault(_within_the_file(html), len(pieces))
                            for slot, html in slots.items()
                        },
                    }
                )
        return {
            "screens": screens,
            "pieces": list(pieces),
            "sliders": sliders,
            "drawnHere": [*FOCUS, *CLICKS, *ZOOMS],
            "files": {spell_link(lesson.name, {}): file_name(lesson) for lesson in self.site},
            "lab": self.lab,
        }


def file_name(lesson: Lesson) -> str:
    return f"{spell_link(lesson.name, {}) or 'index'}.html"


def _on_the_slider(query: Query, slider: dict[str, Any] | None) -> Query:
    """Without a position that the lesson has passed over."""
    if slider and parse_number(query.get(slider["param"], [])) not in slider["values"]:
        return changed(query, {slider["param"]: []})
    return query


def _short(place: Place | None, query: Query) -> Query:
    """As in the lab, a link can name a step and leave out its settings."""
    return only(query, LECTURE, GUIDE, ANSWER, "present") if place else query


def _within_the_file(html: str) -> str:
    """A file keeps the lab's address after its "#"."""
    return html.replace('<a class="go" href="./', '<a class="go" href="#/').replace(
        '<a class="go" href="?', '<a class="go" href="#?'
    )
