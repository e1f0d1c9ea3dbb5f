"""Presenter mode: a lesson's presets as steps for a clicker. Odd steps ask, and even steps answer."""

from collections.abc import Sequence
from html import escape

from reglab.ui.charts.scene import Dial
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson
from reglab.ui.links import anchor, change_anchor, only


def _last_step(lesson: Lesson) -> int:
    return 2 * len(lesson.presets)


class Presenter:
    def __init__(self, lesson: Lesson, contents: Sequence[Lesson], panel: Panel):
        self._lesson, self._contents, self._query = lesson, contents, panel.query
        self.is_on = panel.query.get("present") == ["1"]
        slide = Dial("slide", "Slide", default=0, low=0, high=_last_step(lesson))
        self._step = int(panel.position(slide)) if self.is_on else 0

    def tools(self) -> str:
        lesson, step, contents = self._lesson, self._step, self._contents
        place = contents.index(lesson)
        earlier, later = contents[max(place - 1, 0)], contents[(place + 1) % len(contents)]
        back = (lesson, step - 1) if step else (earlier, _last_step(earlier))
        forward = (lesson, step + 1) if step < _last_step(lesson) else (later, 0)
        return (
            self._step_anchor("Back", *back, "PageUp")
            + f'<span class="presenting">{step + 1} / {_last_step(lesson) + 1}</span>'
            + self._step_anchor("Answer" if step % 2 else "Next", *forward, "PageDown")
            + change_anchor("Exit", self._query, {"present": [], "slide": []}, "Escape")
        )

    def question(self) -> str:
        step = self._step
        text = self._lesson.presets[(step - 1) // 2].question if step else self._lesson.question
        return f'<p class="question{" asking" if step % 2 else ""}">{escape(text)}</p>'

    def _step_anchor(self, text: str, lesson: Lesson, step: int, key: str) -> str:
        settings: dict[str, object] = {**only(self._query, "seed"), "present": 1}
        if step:
            preset = lesson.presets[(step - 1) // 2]
            settings |= {"slide": step, **(preset.before if step % 2 else preset.after)}
        return anchor(text, lesson.name, settings, key)
