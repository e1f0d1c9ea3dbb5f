"""The traces and axes that every chart is made of."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from reglab.core.arrays import Array
from reglab.ui.charts.scene import PerFrame, Spec
from reglab.ui.charts.words import power_of_ten

Values = Array | PerFrame | Sequence[float]
Span = tuple[float, float]
POINT_HOVER = "%{x:.4~g}, %{y:.4~g}<extra></extra>"


def line(x: Values, y: Values, colour: str, name: str = "", width: float = 2, dash: str = "solid") -> Spec:
    style = {"color": colour, "width": width, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": name,
        "line": style,
        "hoverinfo": "skip",
    }


def dots(x: Values, y: Values, colour: str, name: str = "", size: float = 7, symbol: str = "circle") -> Spec:
    edge = (
        {"color": colour, "width": 1.5}
        if "open" in symbol or "thin" in symbol
        else {"color": "@paper", "width": 0.7}
    )
    marker = {"color": colour, "size": size, "symbol": symbol, "line": edge}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "name": name,
        "marker": marker,
        "hovertemplate": POINT_HOVER,
    }


def point(place: Array | Sequence[float], colour: str, name: str, size: float, symbol: str) -> Spec:
    return dots([place[0]], [place[1]], colour, name, size, symbol)


def area(x: Values, y: Values, colour: str, name: str = "", opacity: float = 0.18, edge: float = 0) -> Spec:
    """A filled outline; NaN starts another."""
    return line(x, y, colour, name, edge) | {"fill": "toself", "fillcolor": f"{colour}/{opacity}"}


def band(x: Array, low: Array, high: Array, colour: str, name: str = "", opacity: float = 0.18) -> Spec:
    return area(np.r_[x, x[::-1]], np.r_[low, high[::-1]], colour, name, opacity)


def labels(x: Values, y: Values, text: PerFrame, size: float) -> Spec:
    font = {"color": "@ink", "size": size}
    return {
        "type": "scatter",
        "mode": "text",
        "x": x,
        "y": y,
        "text": text,
        "textfont": font,
        "hoverinfo": "skip",
    }


def hovering(trace: Spec, template: str = "%{x:.4~g}, %{y:.4~g}", data: Any = None) -> Spec:
    """Let a trace show its values under the pointer."""
    shown = {key: value for key, value in trace.items() if key != "hoverinfo"}
    return (
        shown
        | {"hovertemplate": template + "<extra></extra>"}
        | ({} if data is None else {"customdata": data})
    )


def unnamed(traces: list[Spec]) -> list[Spec]:
    """The traces, left out of the legend."""
    return [trace | {"name": ""} for trace in traces]


def silent(trace: Spec) -> Spec:
    """For points whose coordinates mean nothing to a reader."""
    return trace | {"hovertemplate": "", "hoverinfo": "skip"}


def joined(pieces: Array) -> Array:
    """Merge the last two axes, with a gap after each piece: one trace draws far faster than many."""
    gaps = np.full((*pieces.shape[:-1], 1), np.nan, dtype=pieces.dtype if pieces.dtype.kind == "f" else float)
    return np.concatenate([pieces, gaps], axis=-1).reshape(*pieces.shape[:-2], -1)


def bundle(x: Array, curves: Array, colour: str, name: str = "", width: float = 1) -> Spec:
    """Many curves over the same x: (curves, x), or (frames, curves, x)."""
    y = joined(curves)
    return line(
        joined(np.tile(x, (curves.shape[-2], 1))), PerFrame(y) if y.ndim == 2 else y, colour, name, width
    )


def bars(x: Array, heights: Array, width: float, colour: str, name: str = "") -> Spec:
    """Bars of (frames, x) as one outline, which redraws faster than Plotly's own bars."""
    corners = x[:, None] + np.array([-1, -1, 1, 1]) * width / 2
    outline = (np.nan_to_num(heights)[..., None] * [0, 1, 1, 0]).reshape(len(heights), -1)
    return area(corners.ravel(), PerFrame(outline), colour, name, 0.8)


def upright(x: float, span: Span, colour: str, name: str = "", dash: str = "dot") -> Spec:
    return line([x, x], span, colour, name, 1.5, dash)


def moving_dot(x: Array, y: Array, colour: str, name: str = "", size: float = 9) -> Spec:
    """The dot that follows the slider along a curve."""
    return dots(PerFrame(x[:, None]), PerFrame(y[:, None]), colour, name, size)


def axis(title: str, span: Span, **more: Any) -> Spec:
    return {"title": {"text": title}, "range": [float(end) for end in span], **more}


def log_axis(title: str, span: Span) -> Spec:
    low, high = math.log10(span[0]), math.log10(span[1])
    if high - low > 2.6:
        step = math.ceil((high - low) / 6)
        powers = [power for power in range(math.ceil(low), math.floor(high) + 1) if power % step == 0]
        ticks = {"tickvals": [10.0**power for power in powers], "ticktext": list(map(power_of_ten, powers))}
        return axis(title, (low, high), type="log", **ticks)
    spacing = {"dtick": "D2"} if high - low > 1 else {"nticks": 5}
    return axis(title, (low, high), type="log", minorloglabels="complete", **spacing)


def axes(x: Spec, y: Spec) -> Spec:
    return {"xaxis": x, "yaxis": y}


def equal_axes(x: Spec, y: Spec) -> Spec:
    return axes(x | {"constrain": "domain"}, y | {"scaleanchor": "x", "constrain": "domain"})


def around(*values: Array | Sequence[float], margin: float = 0.06) -> Span:
    """A span that holds every finite value."""
    finite = np.concatenate([np.ravel(part) for part in values]).astype(float)
    finite = finite[np.isfinite(finite)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 1)
    pad = margin * (high - low) or 0.1 * abs(high) or 1
    return float(low - pad), float(high + pad)


def error_span(training: Array, held_out: Array, above: float = 100, below: float = 30) -> Span:
    """A logarithmic span around the best held-out error, which wild errors leave without flattening it."""
    both = np.r_[training.ravel(), held_out.ravel()]
    usable = held_out[np.isfinite(held_out)]
    if len(usable) == 0:
        return 0.1, 10
    # Noise-free fits reach rounding error, which is no scale to draw at.
    best = max(usable.min(), 1e-7 * np.median(usable), 1e-9 * np.nanmax(training, initial=0), 1e-30)
    low = np.clip(np.nanmin(both), best / below, best)
    high = np.clip(
        np.nanmax(both), best * 1.2, max(best * above, min(np.nanmax(training, initial=0), best * 1e9))
    )
    if high > 20 * low:  # Whole powers of ten, which hold still from one sample to the next.
        low, high = 10 ** np.floor(np.log10(low) + 0.05), 10 ** np.ceil(np.log10(high) - 0.05)
    pad = (high / low) ** 0.05
    return float(low / pad), float(high * pad)
