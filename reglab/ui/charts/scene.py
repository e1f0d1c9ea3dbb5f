"""What the player shows: a slider, readouts, Plotly charts and a sentence, for every position at once."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from reglab.core.arrays import Array

# Plotly's JSON schema as plain dictionaries: its Python classes would cost more than the fits do.
Spec = dict[str, Any]


@dataclass(frozen=True)
class PerFrame:
    """One value for each slider position. It can stand for any of a trace's attributes, or a text."""

    frames: Array | Sequence[Any]
    picks: Sequence[int] | Array | None = None  # Which of `frames` each position shows, if they repeat.


Text = str | PerFrame


def at(value: Any, frame: int) -> Any:
    """`value` at one position of the slider."""
    if not isinstance(value, PerFrame):
        return value
    return value.frames[frame if value.picks is None else value.picks[frame]]


@dataclass(frozen=True)
class Cell:
    """A readout's number, or its number for each position, and how the page rounds it."""

    values: Array | float
    spell: Callable[[Any], str]

    def value(self, frame: int) -> float:
        values = np.asarray(self.values)
        return float(values[frame] if values.ndim else values)

    @property
    def text(self) -> Text:
        values = np.asarray(self.values).tolist()
        return PerFrame(list(map(self.spell, values))) if isinstance(values, list) else self.spell(values)


Cells = dict[str, Cell | Text]


@dataclass(frozen=True)
class Dial:
    """What a slider moves, and how a link spells it. Any value from `low` to `high` can be typed."""

    param: str
    label: str
    _: KW_ONLY
    default: float
    low: float
    high: float
    whole: bool = True


@dataclass(frozen=True)
class Slider:
    dial: Dial
    values: Sequence[float] | Array
    jumps: dict[str, float] = field(default_factory=dict)  # Buttons that go to a value.
    seconds: float = 8  # How long playing it through takes.


@dataclass(frozen=True)
class Handles:
    """Lets the user move the points of a chart's last trace, within ±`reach` in x and y.

    With one name in `params`, points can be added and removed too, and the edits go into that query
    parameter. With two, the trace is a single point whose x and y go into those.
    """

    params: tuple[str, ...]
    reach: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    title: Text
    traces: list[Spec]  # Those with a name are listed in the legend.
    layout: Spec
    _: KW_ONLY
    name: str  # What a link calls it.
    width: float = 1  # Relative to the others in its row.
    handles: Handles | None = None
    cursor: Array | None = None  # The x of an upright line, for each slider position.


@dataclass(frozen=True)
class Readout:
    """One row of the table of live numbers."""

    label: Text
    colour: str
    cells: Cells
    hindsight: bool = False  # It tells of other positions of the slider.

    def values(self, frame: int) -> dict[str, float | str]:
        return {
            name: cell.value(frame) if isinstance(cell, Cell) else at(cell, frame)
            for name, cell in self.cells.items()
        }


@dataclass(frozen=True, kw_only=True)
class Scene:
    slider: Slider | None
    readouts: list[Readout] = field(default_factory=list)
    rows: list[list[Chart]]
    sentence: Text
    hindsight: Text = ""  # Follows the sentence, with what it takes other positions of the slider to know.
    columns: int = 0  # For small multiples: a shorter row leaves a gap, so that all are one size.
    # Names an upload's charts, whose zooms tell the range of its data and so stay out of the address.
    private: str = ""
