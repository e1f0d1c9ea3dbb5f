"""A link as a lesson reads it. The panel notes each control that is read, for the shell to draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from reglab.core.experiments.grids import Grid, including
from reglab.ui.charts.scene import Dial
from reglab.ui.controls.kinds import Control, FileDrop, Value, parse_number
from reglab.ui.links import Query
from reglab.ui.work.lockers import Locker


@dataclass(frozen=True, kw_only=True)
class Field:
    """A control with its value."""

    control: Control[Any]
    value: Any
    shown: bool = True  # A control that this view does not use keeps its value in the link all the same.
    folded: bool = False  # Under "More settings".
    disabled: bool = False
    is_spelled_out: bool = False  # Even at its default.

    @property
    def in_link(self) -> list[str]:
        return (self.control.spell if self.is_spelled_out else self.control.in_link)(self.value)


class Panel:
    def __init__(self, query: Query, view: str, locker: Locker):
        self.query, self.view, self.locker = query, view, locker
        self.sidebar: list[Field | FileDrop] = []
        self.texts: Query = {}  # What was read from the link that has no control.
        self.dials: dict[str, Dial] = {}  # Those of the slider that the page has asked about.
        self.notes: Query = {}  # What belongs in the link, and is no setting of the experiment.
        self._shown, self._folded = True, False

    @property
    def fields(self) -> list[Field]:
        return [item for item in self.sidebar if isinstance(item, Field)]

    def read(
        self, control: Control[Value], *, disabled: bool = False, otherwise: Value | None = None
    ) -> Value:
        """With `otherwise`, that is this viewer's value where the link gives none."""
        texts = (self.locker.choices if control.private else self.query).get(control.key, [])
        value = control.parse(texts) if texts or otherwise is None else otherwise
        self.sidebar.append(
            Field(
                control=control,
                value=value,
                shown=self._shown,
                folded=self._folded,
                disabled=disabled,
                is_spelled_out=otherwise is not None,
            )
        )
        return value

    def text(self, key: str) -> str:
        self.texts[key] = self.query.get(key, [])[-1:]
        return "".join(self.texts[key])

    def linked(self, dial: Dial) -> float | None:
        """Where the link puts the player's slider, if it says anything usable."""
        self.dials[dial.param] = dial
        value = parse_number(self.query.get(dial.param, []))
        return value if dial.low <= value <= dial.high and (value.is_integer() or not dial.whole) else None

    def position(self, dial: Dial) -> float:
        value = self.linked(dial)
        return dial.default if value is None else value

    def grid(self, dial: Dial, usual: Grid) -> Grid:
        """The slider's values. Only a position between the usual ones makes a new scene."""
        return including(usual, self.position(dial))

    @contextmanager
    def shown_if(self, shown: bool) -> Iterator[None]:
        before, self._shown = self._shown, self._shown and shown
        yield
        self._shown = before

    @contextmanager
    def folded(self, folded: bool = True) -> Iterator[None]:
        before, self._folded = self._folded, self._folded or folded
        yield
        self._folded = before
