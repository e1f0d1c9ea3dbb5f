"""Opens a link with no server, and gives its controls, its script and what it would send to the player."""

import json
from contextlib import suppress
from functools import cached_property

import numpy as np

from reglab.core.limits import Refusal
from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.ui.controls.kinds import Range, Steps
from reglab.ui.links import parse_link, spell_link
from reglab.ui.player.packing import pack
from reglab.ui.work.lockers import Locker

LESSONS = list(PAGES.values())[1:]
VIEWS = [(name, view) for name, lesson in PAGES.items() for view in lesson.views or [""]]
_SHELLS = (
    "present",
    "slide",
    "embed",
    "zoom1",
    "guide",
    "answer",
    "chart",
    "numbers",
    "hide",
    "play",
    "stops",
)


def unpack(packed):
    length = int.from_bytes(packed[8:16], "little")
    arrays = packed[16 + -(-length // 8) * 8 :]

    def revive(value):
        if "dtype" not in value:
            return value
        return np.frombuffer(arrays, value["dtype"], np.prod(value["shape"]), value["offset"]).reshape(
            value["shape"]
        )

    return json.loads(packed[16 : 16 + length], object_hook=revive)


def frame(value, index):
    """`value` at one position of the slider."""
    if isinstance(value, dict) and "frames" in value:
        return value["frames"][index if value["picks"] is None else int(value["picks"][index])]
    if isinstance(value, dict):
        return {key: frame(item, index) for key, item in value.items()}
    return [frame(item, index) for item in value] if isinstance(value, list) else value


class Visit:
    def __init__(self, name, **settings):
        given = {key: value for key, value in settings.items() if value != ""}
        self.link = spell_link(name, given or {"guide": 0})
        self.lesson, self.query = PAGES[name], parse_link(self.link)[1]
        self.query |= self.lesson.opening(self.query, Locker())
        self.panel = self.lesson.panel(self.query, Locker())
        with suppress(Refusal):
            self.page = self.lesson.page(self.panel)

    @cached_property
    def _outcome(self):
        try:
            return open_link(self.link), ""
        except Refusal as refusal:
            return None, str(refusal)

    @property
    def opened(self):
        return self._outcome[0]

    @property
    def refusal(self):
        return self._outcome[1]

    @classmethod
    def of(cls, link):
        name, query = parse_link(link)
        return cls(name, **query)

    @cached_property
    def packed(self):
        return self.opened and self.opened.scene and pack(self.opened.scene)

    @cached_property
    def scene(self):
        return self.packed and unpack(self.packed)

    @property
    def shown(self):
        """The scene at the position that the link asks for."""
        return frame(self.scene, self.opened.frame)

    @property
    def sentence(self):
        return self.opened.sentence

    def readout(self, label, column):
        return self.opened.readouts[label][column]

    @property
    def script(self):
        return self.page.script()

    @property
    def controls(self):
        """By its name in the link, each control's value and its range or options."""
        found = {field.control.key: _described(field.control, field.value) for field in self.panel.fields}
        if self.lesson.views:
            found["view"] = _described(self.lesson.view_control, self.panel.view)
        if self.opened and self.opened.scene:
            dial = self.opened.scene.slider.dial
            found[dial.param] = {"default": dial.default, "range": [dial.low, dial.high]}
        return found

    @property
    def ignored(self):
        """The names in the link that no control has taken up."""
        taken = {field.control.key: field.control.spell(field.value) for field in self.panel.fields}
        taken |= {"view": [self.panel.view], **self.panel.texts, **self.panel.notes}
        if set(self.query) - set(taken) - set(_SHELLS) and self.opened:  # Only then is the run needed.
            slider = self.opened.scene.slider
            at = [str(slider.values[self.opened.frame])]
            taken |= {slider.dial.param: at} | ({"lam": at} if slider.dial.param == "descent_lam" else {})
        return [
            key
            for key, values in self.query.items()
            if key not in _SHELLS and _plain(values) != _plain(taken.get(key, []))
        ]


def _plain(values):
    return [value.removesuffix(".0") for value in values]


def _described(control, value):
    if isinstance(control, Range):
        return {"default": value, "range": [control.low, control.high]}
    if isinstance(control, Steps):
        return {"default": value, "options": [control.spell(option)[0] for option in control.options]}
    return {"default": value} | ({"options": list(control.options)} if hasattr(control, "options") else {})
