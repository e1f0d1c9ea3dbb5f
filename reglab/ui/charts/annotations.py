"""What is written on a chart itself: names, stretches of underfitting and overfitting, and stray values."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from reglab.core.arrays import Array
from reglab.core.verdicts import Verdict
from reglab.ui.charts.marks import Span, area, dots, hovering, line
from reglab.ui.charts.scene import PerFrame, Spec

# A link can hide the traces of any tag. These two also have a meaning for `hide=ahead`.
AHEAD = "ahead"  # It tells of other positions of the slider, as a ring on the best does, and so it is hidden.
REFERENCE = "reference"  # It is drawn whole, and not just as far as the cursor.
MOST_ARROWS = 16


def tagged(traces: Sequence[Spec], tag: str) -> list[Spec]:
    return [trace | {"legendgroup": f"{trace.get('legendgroup', '')} {tag}".strip()} for trace in traces]


def captions(
    x: Sequence[float], y: Sequence[float], texts: Sequence[str], colour: str, side: str = "middle center"
) -> Spec:
    """`side` is where each text lies from its point, such as "top right"."""
    return {
        "type": "scatter",
        "mode": "text",
        "x": [float(each) for each in x],
        "y": [float(each) for each in y],
        "text": list(texts),
        "textposition": side,
        "textfont": {"color": colour, "size": 13.5},
        "hoverinfo": "skip",
    }


def level(y: float, span: Span, name: str, colour: str = "@truth") -> Spec:
    """A horizontal line to hold a curve against."""
    return tagged([line(span, [y, y], colour, name, 1.5, "dot")], REFERENCE)[0]


def zones(x: Array, verdicts: Sequence[Verdict], span: Span, is_log: bool = False) -> list[Spec]:
    """Shades where the models underfit or overfit, and names the longest stretch of each."""
    place = np.log10(x) if is_log else x
    edges = np.r_[place[0], (place[1:] + place[:-1]) / 2, place[-1]]
    edges[[0, -1]] += np.diff(place)[[0, -1]] * [-0.5, 0.5] if len(x) > 1 else 0
    runs = [(verdict, list(own)) for verdict, own in groupby(range(len(x)), verdicts.__getitem__)]
    traces = []
    for fault, colour in [(Verdict.UNDERFITS, "@train"), (Verdict.OVERFITS, "@wrong")]:
        ends = np.array([edges[[own[0], own[-1] + 1]] for verdict, own in runs if verdict is fault])
        if not len(ends):
            continue
        widest = ends[np.diff(ends).argmax()].clip(place[0], place[-1])
        middle, corners = widest.mean(), np.c_[ends, ends[:, ::-1], np.full(len(ends), np.nan)].ravel()
        heights = np.tile([span[0], span[0], span[1], span[1], np.nan], len(ends))
        share = (middle - edges[0]) / (edges[-1] - edges[0])
        # Near an end of the axis, the name starts from that end so that it is not cut off.
        at, side = (
            (widest[0], "right")
            if share < 0.12
            else (widest[1], "left")
            if share > 0.88
            else (middle, "center")
        )
        traces += [
            area(10**corners if is_log else corners, heights, colour, opacity=0.08),
            captions([10**at if is_log else at], [span[0]], [fault.value], "@ink", f"top {side}"),
        ]
    return tagged(tagged(traces, "zones"), AHEAD)


def off_scale(x: Array, y: Array, span: Span, colour: str, is_log: bool = False) -> list[Spec]:
    """Arrowheads at the chart's edge, where a curve has left it. `y` may have a row for each frame."""
    traces, place = [], np.log10(x) if is_log else x
    low, high = (
        span[0] + 1e-6 * abs(span[0]),
        span[1] - 1e-6 * abs(span[1]),
    )  # Plotly drops what rounds outside.
    for beyond, edge, way in [(y > span[1], high, "up"), (y < span[0], low, "down")]:
        shown = np.flatnonzero(np.atleast_2d(beyond).any(axis=0))
        if y.ndim == 1:  # The first in each stretch of the axis, so that they do not run together.
            stretches = (place[shown] - place[0]) * MOST_ARROWS // (np.ptp(place) or 1)
            shown = shown[np.unique(stretches, return_index=True)[1]]
        heights, values = np.where(beyond, edge, np.nan)[..., shown], y[..., shown]
        framed = [each if y.ndim == 1 else PerFrame(each) for each in (heights, values)]
        arrows = dots(x[shown], framed[0], colour, size=9, symbol=f"triangle-{way}")
        if len(shown):
            traces.append(
                hovering(arrows, "Off the scale: %{customdata:.2~g}", framed[1]) | {"cliponaxis": False}
            )
    return traces
