"""The charts of /your_data. Users' text passes through `literal` wherever Plotly will read it."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.design import Outline
from reglab.core.experiments.your_data import TableFits, curve_x
from reglab.ui.charts.marks import area, around, axes, axis, dots, hovering, joined, labels, line
from reglab.ui.charts.polynomials import penalty_name, stems, weights_chart
from reglab.ui.charts.scales import Scale
from reglab.ui.charts.scene import Chart, PerFrame, Spec
from reglab.ui.charts.words import count, literal, power_name

MOST_STEMS = 16


def weight_names(names: list[str], degree: int, room: int) -> list[str]:
    if degree > 1:
        return [power_name(power + 1) for power in range(degree)]
    return [" ".join(_parts(name, room)) for name in names]


def _parts(name: str, longest: int) -> list[str]:
    """A name in up to two parts, each shortened alone so that a column's categories stay apart."""
    plain = name.partition(" (against")[0].partition(" (days since")[0]
    column, _, category = plain.partition(": " if ": " in plain or len(plain) <= longest else " ")
    return [literal(part, longest) for part in (column, category) if part]


def _by_importance(fits: TableFits) -> Array:
    """The weights that are largest from λ_min on come first. Where none is left there, weaker λ decide."""
    sizes = np.abs(np.nan_to_num(fits.weights))
    return np.lexsort((-sizes.sum(axis=0), -sizes[fits.best :].sum(axis=0)))


def named_weights(names: list[str], fits: TableFits, scale: Scale) -> Chart:
    colour, degree = penalty_name(fits.model)[1], fits.model.degree
    if degree > 1:
        return weights_chart(stems(np.arange(degree) + 1, fits.weights, scale, colour), scale, 1, degree)
    shown = np.sort(_by_importance(fits)[:MOST_STEMS])
    places, upright = np.arange(len(shown)), len(shown) <= 12
    between, room = ("<br>", 66 // len(shown)) if upright else (" ", 10)
    texts = [between.join(_parts(names[each], room)) for each in shown]
    ticks = {"tickvals": places, "ticktext": texts, "tickangle": 0 if upright else -35, "automargin": True}
    across = axis("Predictor" if upright else "", (-0.6, len(shown) - 0.4), showgrid=False, **ticks)
    stalks, heads, *zeros = stems(places, fits.weights[:, shown], scale, colour)
    heads = hovering(heads, "%{text}: %{customdata:.4~g}")
    heads["text"] = [literal(names[each], 80) for each in shown]
    title = "The standardised weights"
    if len(shown) < len(names):
        title = f"The {len(shown)} largest of {len(names):,} weights"
    return Chart(title, [stalks, heads, *zeros], axes(across, scale.axis()))


def _thinned(outline: Outline) -> str:
    shown = len(outline.shown_train[1]) + len(outline.shown_test[1])
    return "" if shown == len(outline.rows) else f" ({shown} of {count(len(outline.rows), 'row')})"


def fit_chart(fits: TableFits) -> Chart:
    assert fits.curves is not None
    outline, (name, colour) = fits.outline, penalty_name(fits.model)
    x = curve_x(outline)
    traces = [
        dots(*outline.shown_train, "@train/0.7", "Training", 6),
        dots(*outline.shown_test, "@test", "Test", 6, "diamond"),
        line(x, fits.curves[0], "@plain/0.55", "No penalty", 1.2),
        line(x, PerFrame(fits.curves), colour, name, 2.8),
    ]
    target = (
        f"Probability of {literal(outline.classes[1], 14)}" if outline.classes else literal(outline.target)
    )
    layout = axes(
        axis(literal(outline.names[0], 50), around(x, margin=0.02)),
        axis(target, around(outline.y_span, margin=0.12), automargin=True),
    )
    return Chart(f"The fit{_thinned(outline)}", traces, layout)


def predictions_chart(fits: TableFits) -> Chart:
    outline = fits.outline
    points = [
        dots(outline.shown_train[1], PerFrame(fits.predicted_train), "@train/0.55", "Training", 5),
        dots(outline.shown_test[1], PerFrame(fits.predicted_test), "@test", "Test", 5, "diamond"),
    ]
    return agreement_chart(f"Predicted against actual{_thinned(outline)}", outline, points)


def agreement_chart(title: str, outline: Outline, points: list[Spec]) -> Chart:
    span = around(outline.y_span)
    layout = axes(axis(f"Actual {literal(outline.target)}", span), axis("Predicted", span, automargin=True))
    return Chart(title, [line(span, span, "@truth", "Equal", 1.5, "dash"), *points], layout)


def confusion_chart(title: str, classes: list[str], counts: Array) -> Chart:
    """`counts` is (frames, actual, predicted). The counts on the diagonal are the right answers."""
    size = len(classes)
    actual, predicted = np.indices((size, size)).reshape(2, -1)
    shown = counts.reshape(len(counts), -1)
    if size > 4:  # Most cells stay empty, and are not drawn.
        used = np.nan_to_num(shown).any(axis=0)
        actual, predicted, shown = actual[used], predicted[used], shown[:, used]
    corners = 0.47 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    cells = [
        area(joined(predicted[own, None] + corners[0]), joined(actual[own, None] + corners[1]), colour, name)
        for own, colour, name in [
            (actual == predicted, "@regularised", "Right"),
            (actual != predicted, "@wrong", "Wrong"),
        ]
        if own.any()
    ]
    texts = [["–" if np.isnan(each) else f"{each:,.0f}" for each in row] for row in shown.tolist()]
    ticks = {
        "tickvals": np.arange(size),
        "ticktext": [literal(name, 16) for name in classes],
        "automargin": True,
        "showgrid": False,
        "showline": False,
    }
    layout = axes(
        axis("Predicted class", (-0.5, size - 0.5), **ticks),
        axis("Actual class", (size - 0.5, -0.5), **ticks),
    )
    return Chart(
        title, [*cells, labels(predicted, actual, PerFrame(texts), size=18 if size <= 3 else 11)], layout
    )
