"""The charts that the lessons on polynomials share: the fit, and its weights."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.edits import REACH, Edited
from reglab.core.linear.problem import Model
from reglab.ui.charts.annotations import tagged
from reglab.ui.charts.marks import Span, axes, axis, dots, hovering, joined, line
from reglab.ui.charts.scales import Scale
from reglab.ui.charts.scene import Chart, Handles, PerFrame, Spec

X_SPAN = (-1.04, 1.04)
_TRUTH_GRID = np.r_[np.linspace(-1, -1e-3, 50), np.linspace(0, 1, 50)]


def penalty_name(model: Model) -> tuple[str, str]:
    """What a model is called, and its colour."""
    return {0.0: ("Ridge", "@ridge"), 1.0: ("Lasso", "@lasso")}.get(
        model.l1_ratio, ("Elastic net", "@elastic")
    )


def truth(source: Source) -> Spec:
    return tagged(
        [line(_TRUTH_GRID, source.truth(_TRUTH_GRID), "@truth", "True curve", dash="dash")], "truth"
    )[0]


def validation_points(x: Array, y: Array) -> list[Spec]:
    return tagged([dots(x, y, "@validation/0.6", "Validation points", 5, "diamond")], "validation")


def y_span(y: Array) -> Span:
    """Set by the data alone, and in coarse steps so that it seldom moves."""
    reach = max(2.0, np.ceil((np.abs(y).max() + 0.2) * 2) / 2)
    return -reach, reach


def fit_chart(source: Source, sample: Edited, fits: list[Spec], width: float = 1) -> Chart:
    points = dots(*sample.points, "@train", "Training points", size=8 if len(sample.ids) < 80 else 6)
    points["ids"] = [str(point) for point in sample.ids]
    layout = axes(axis("x", X_SPAN), axis("y", y_span(sample.points.y)))
    traces = [*validation_points(*source.validation()), truth(source), *fits, points]
    return Chart("The fit", traces, layout, name="fit", width=width, handles=Handles(("edits",), REACH))


def stems(
    powers: Array, weights: Array, scale: Scale, colour: str, name: str = "", symbol: str = "circle"
) -> list[Spec]:
    """A stem for each weight in each frame, and a cross where it is exactly zero."""
    heights = scale.place(weights)
    stalks = joined(np.stack([0 * heights, heights], axis=-1))
    heads = dots(powers, PerFrame(np.where(weights == 0, np.nan, heights)), colour, name, symbol=symbol)
    traces = [
        line(joined(np.c_[powers, powers]), PerFrame(stalks), colour),
        hovering(heads, "%{customdata:.4~g}", PerFrame(weights)),
    ]
    if (weights == 0).any():
        zeros = PerFrame(np.where(weights == 0, 0.0, np.nan))
        traces.append(hovering(dots(powers, zeros, colour, "Exactly zero", 8, "x-thin"), "exactly 0"))
    return traces


def weights_chart(traces: list[Spec], scale: Scale, first: int, last: int) -> Chart:
    powers = axis(
        "Power of x", (first - 0.7, max(last, 1) + 0.7), dtick=1 if last < 13 else 2, tick0=1, showgrid=False
    )
    return Chart("The weights", traces, axes(powers, scale.axis()), name="weights")
