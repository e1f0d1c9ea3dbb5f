"""What the player shows: a slider, readouts, Plotly charts and a sentence, for every position at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reglab.core.arrays import Array

# Plotly's JSON schema as plain dictionaries: its Python classes would cost more than the fits do.
Spec = dict[str, Any]


@dataclass(frozen=True)
class PerFrame:
    """One value for each slider position. It can stand for any of a trace's attributes, or a text."""

    frames: Array | Sequence[Any]
    picks: Sequence[int] | Array | None = None  # Which of `frames` each position shows, if they repeat.


Text = str | PerFrame


@dataclass(frozen=True)
class Dial:
    """What a slider moves, and how a link spells it. Any value from `low` to `high` can be typed."""

    param: str
    label: str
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
    width: float = 1  # Relative to the others in its row.
    handles: Handles | None = None
    cursor: Array | None = None  # The x of an upright line, for each slider position.


@dataclass(frozen=True)
class Readout:
    """One row of the table of live numbers."""

    label: Text
    colour: str
    cells: dict[str, Text]


@dataclass(frozen=True)
class Scene:
    slider: Slider | None
    readouts: list[Readout]
    rows: list[list[Chart]]
    sentence: Text
    columns: int = 0  # For small multiples: a shorter row leaves a gap, so that all are one size.
    private: bool = False  # Keeps zooms, which tell the range of the data, out of the address.
