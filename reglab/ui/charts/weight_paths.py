"""The path of each weight along λ, over the stretch where something happens, with the main lines named."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import isotonic_regression

from reglab.core.arrays import Array
from reglab.core.experiments.penalties import Penalised
from reglab.core.verdicts import best_of
from reglab.ui.charts.annotations import captions
from reglab.ui.charts.colours import SERIES
from reglab.ui.charts.marks import Span, around, axes, axis, bundle, hovering, line
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Chart
from reglab.ui.charts.words import literal

MOST_NAMED, MOST_DRAWN = 6, 100
NAME_GAP = 0.11  # As a share of the chart's height.
LONGEST_NAME, LETTER_WIDTH = 23, 6.8  # In letters, and in pixels.


def shortened(name: str) -> str:
    """It keeps both ends, since the names of a table's columns often differ only in one."""
    half = LONGEST_NAME // 2
    return literal(name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}")


def by_importance(fitted: Penalised) -> Array:
    """By how much each weight counts from the best λ on. Where none is left there, weaker λ decide."""
    sizes = np.abs(np.nan_to_num(fitted.penalised))
    best = best_of(fitted.held_out, fitted.baseline)
    return np.lexsort((-sizes[telling_rows(fitted)].sum(axis=0), -sizes[best:].sum(axis=0)))


def path_chart(
    fitted: Penalised, names: Sequence[str], title: str, name: str = "path", like: Penalised | None = None
) -> Chart:
    """With `like`, the same weights are named as in its chart, and in the same colours."""
    scale, rows, ranked = LambdaScale(fitted.lams), telling_rows(fitted), by_importance(like or fitted)
    x, shown = scale.positions[rows], np.nan_to_num(fitted.penalised[rows])
    named, others = ranked[:MOST_NAMED], ranked[MOST_NAMED:MOST_DRAWN]
    span = around(shown[:, ranked[:MOST_DRAWN]], [0], margin=0.08)
    traces = [bundle(x, shown[:, others].T, "@truth/0.45", "The other weights")] if len(others) else []
    for each, height, colour in zip(named, _spread(shown[0, named], span), SERIES, strict=False):
        own = line(x, shown[:, each], colour, width=2.2)
        label = captions([x[0]], [height], [f"<b>{shortened(names[each])}</b> "], colour, "middle left")
        traces += [hovering(own, literal(names[each], 80) + ": %{y:.4~g}"), label | {"cliponaxis": False}]
    if len(names) > MOST_DRAWN:
        title += f" (the {MOST_DRAWN} largest)"
    # The names have the left margin, which is in pixels and so holds them in a chart of any width.
    longest = min(max((len(names[each]) for each in named), default=0), LONGEST_NAME)
    margin = {"l": 10 + LETTER_WIDTH * longest, "r": 46, "t": 4, "b": 38}
    up = axis("Weight", span, zeroline=True, automargin="width", side="right")
    layout = axes(scale.axis(rows=rows), up) | {"margin": margin}
    return Chart(title, traces, layout, name=name, cursor=scale.positions)


def telling_rows(fitted: Penalised) -> slice:
    """Without the weak penalties that change nothing or leave wild weights, or the strong that leave none."""
    weights, best = np.nan_to_num(fitted.penalised), best_of(fitted.held_out, fitted.baseline)
    sizes = np.abs(weights).max(axis=1, initial=0)
    ordinary = sizes[best] or sizes[sizes > 0][-1:].sum() * 20
    if not ordinary:
        return slice(1, None)
    wild = np.flatnonzero(sizes > 2.5 * ordinary)
    unmoved = np.flatnonzero(np.abs(weights - weights[1]).max(axis=1) <= 0.03 * sizes[1])
    first = min(max(1, *wild[wild < best][-1:], *unmoved[-1:]), len(sizes) - 2)
    last = np.flatnonzero(sizes > 0.01 * ordinary)[-1]
    return slice(first, max(first, last) + 2 + len(sizes) // 50)


def _spread(heights: Array, span: Span) -> Array:
    """As near to `heights` as names can stand without touching."""
    gap, order = NAME_GAP * (span[1] - span[0]), heights.argsort()
    lifts = gap * np.arange(len(heights))
    level = isotonic_regression(heights[order] - lifts).x if len(heights) else heights
    placed = np.clip(level, span[0] + gap / 2, span[1] - gap * (len(heights) - 0.5)) + lifts
    return placed[order.argsort()]
