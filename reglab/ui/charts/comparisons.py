"""Charts with a row for each method, and a dot for each of its runs."""

import textwrap
from collections.abc import Collection, Sequence

import numpy as np

from reglab.core.arrays import Array
from reglab.ui.charts.marks import axis, dots, hovering, line
from reglab.ui.charts.scene import PerFrame, Spec

VERDICT_COLOURS = {"better": "@regularised", "worse": "@wrong", "no clear difference": "@truth"}
BELOW_THE_ROW = 0.035  # As a share of the chart's height. On the row, the mean would cover the runs.


def row_axis(names: Collection[str]) -> Spec:
    labels = ["<br>".join(textwrap.wrap(name, 28)) for name in names]
    return axis(
        "", (len(names) - 0.5, -0.5), tickvals=np.arange(len(names)), ticktext=labels, automargin=True
    )


def each_run(values: Array, noun: str) -> list[Spec]:
    """`values` is (methods, runs). The slider rings one run."""
    rows = np.arange(len(values)) + BELOW_THE_ROW * len(values)
    every = dots(values.ravel(), rows.repeat(values.shape[1]), "@truth", f"Each {noun}", 7)
    return [
        hovering(every, "%{x:.4~g}"),
        dots(PerFrame(values.T), rows, "@ink", f"This {noun}", 11, "circle-open"),
    ]


def interval_marks(row: int, middle: float, ends: Sequence[float] | Array, verdict: str) -> list[Spec]:
    colour = VERDICT_COLOURS[verdict]
    return [line(ends, [row, row], colour, width=3), dots([middle], [row], colour, size=11, symbol="diamond")]
