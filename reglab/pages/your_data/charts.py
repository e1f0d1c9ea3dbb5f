"""The charts of /your_data. Users' text passes through `literal` wherever Plotly will read it."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.design import Outline
from reglab.core.experiments.your_data import TableFits, curve_x
from reglab.ui.charts.annotations import tagged
from reglab.ui.charts.marks import area, around, axes, axis, dots, hovering, joined, labels, line
from reglab.ui.charts.polynomials import penalty_name, stems, weights_chart
from reglab.ui.charts.scales import LinearScale, weight_scale
from reglab.ui.charts.scene import Chart, PerFrame, Spec
from reglab.ui.charts.weight_paths import by_importance, shortened, telling_rows
from reglab.ui.charts.words import count, literal, power_name

MOST_STEMS = 12


def weight_names(names: list[str], degree: int) -> list[str]:
    """Without the remarks that the downloads add to a category or a date."""
    if degree > 1:
        return [power_name(power + 1) for power in range(degree)]
    return [name.partition(" (against")[0].partition(" (days since")[0] for name in names]


def power_weights(fits: TableFits) -> Chart:
    outline, degree = fits.outline, fits.model.degree
    scale = weight_scale(np.nan_to_num(fits.weights), 1 if outline.classes else outline.training_sd or 1)
    traces = stems(np.arange(degree) + 1, fits.weights, scale, penalty_name(fits.model)[1])
    return weights_chart(traces, scale, 1, degree)


def named_weights(fits: TableFits) -> Chart:
    """A row for each predictor, on the scale of the sensible fits. Wilder weights end in an arrowhead."""
    colour, names = penalty_name(fits.model)[1], weight_names(fits.outline.names, degree=1)
    shown = by_importance(fits)[:MOST_STEMS]
    places, weights = np.arange(len(shown)), fits.weights[:, shown]
    low, high = span = around(weights[telling_rows(fits)], [0], margin=0.1)
    stalks, heads, *zeros = stems(places, weights.clip(low, high), LinearScale(span), colour)
    heads["y"] = PerFrame(np.where((low <= weights) & (weights <= high) & (weights != 0), weights, np.nan))
    ends = [heads] + [
        dots(places, PerFrame(np.where(beyond, edge, np.nan)), colour, size=11, symbol=f"triangle-{side}")
        for beyond, edge, side in [(weights < low, low, "left"), (weights > high, high, "right")]
        if beyond.any()
    ]
    told = {"text": [literal(names[each], 80) for each in shown]}
    ends = [hovering(trace, "%{text}: %{customdata:.4~g}", PerFrame(weights)) | told for trace in ends]
    traces = [trace | {"x": trace["y"], "y": trace["x"]} for trace in [stalks, *ends, *zeros]]
    rows = {"tickvals": places, "ticktext": [shortened(names[each]) for each in shown], "automargin": True}
    layout = axes(
        axis("", around(span, margin=0.02), zeroline=True), axis("", (len(shown) - 0.4, -0.6), **rows)
    )
    title = "The standardised weights"
    if len(shown) < len(names):
        title += f" (the main {len(shown)} of {len(names):,})"
    return Chart(title, traces, layout | {"margin": {"l": 8, "r": 10, "t": 4, "b": 20}}, name="weights")


def _thinned(outline: Outline) -> str:
    shown = len(outline.shown_train[1]) + len(outline.shown_test[1])
    return "" if shown == len(outline.rows) else f" ({shown} of {count(len(outline.rows), 'row')})"


def fit_chart(fits: TableFits) -> Chart:
    assert fits.curves is not None
    outline, (name, colour) = fits.outline, penalty_name(fits.model)
    x = curve_x(outline)
    traces = [
        *tagged([dots(*outline.shown_train, "@train/0.7", "Training rows", 6)], "training"),
        dots(*outline.shown_test, "@test", "Test rows", 6, "diamond"),
        *tagged([line(x, fits.curves[0], "@plain/0.55", "No penalty", 1.2)], "plain"),
        line(x, PerFrame(fits.curves), colour, name, 2.8),
    ]
    target = (
        f"Probability of {literal(outline.classes[1], 14)}" if outline.classes else literal(outline.target)
    )
    layout = axes(
        axis(literal(outline.names[0], 50), around(x, margin=0.02)),
        axis(target, around(outline.y_span, margin=0.12), automargin=True),
    )
    return Chart(f"The fit{_thinned(outline)}", traces, layout, name="fit")


def predictions_chart(fits: TableFits) -> Chart:
    outline, actual, (name, colour) = fits.outline, fits.outline.shown_test[1], penalty_name(fits.model)
    plain = predicted_marks(
        outline, actual, fits.predicted_test[0], "@truth/0.75", "Test rows: no penalty", "x-thin"
    )
    trained = predicted_marks(
        outline, outline.shown_train[1], fits.predicted_train, "@train/0.6", "Training rows", "circle"
    )
    tested = predicted_marks(
        outline, actual, fits.predicted_test, colour, f"Test rows: {name.lower()}", "diamond"
    )
    points = [*tagged(plain, "plain"), *tagged(trained, "training"), *tested]
    return agreement_chart(f"The predictions{_thinned(outline)}", outline, points, "fit")


def predicted_marks(
    outline: Outline, actual: Array, predicted: Array, colour: str, name: str, symbol: str
) -> list[Spec]:
    """`predicted` may have a row for each frame. What is off the scale gets an arrowhead at the edge."""
    low, high = around(outline.y_span)

    def framed(values: Array) -> Array | PerFrame:
        return PerFrame(values) if values.ndim > 1 else values

    return [dots(actual, framed(predicted), colour, name, 6, symbol)] + [
        hovering(
            dots(actual, framed(np.where(beyond, edge, np.nan)), colour, size=8, symbol=f"triangle-{side}"),
            "Off the scale",
        )
        | {"cliponaxis": False}
        for beyond, edge, side in [(predicted < low, low, "down"), (predicted > high, high, "up")]
        if beyond.any()
    ]


def agreement_chart(title: str, outline: Outline, points: list[Spec], name: str) -> Chart:
    span = around(outline.y_span)
    layout = axes(axis(f"Actual {literal(outline.target)}", span), axis("Predicted", span, automargin=True))
    return Chart(title, [line(span, span, "@ink/0.7", "Perfect", 1.5, "dash"), *points], layout, name=name)


def confusion_chart(title: str, classes: list[str], counts: Array, name: str) -> Chart:
    """`counts` is (frames, actual, predicted). The counts on the diagonal are the right answers."""
    size = len(classes)
    actual, predicted = np.indices((size, size)).reshape(2, -1)
    shown = counts.reshape(len(counts), -1)
    if size > 4:  # Most cells stay empty, and are not drawn.
        used = np.nan_to_num(shown).any(axis=0)
        actual, predicted, shown = actual[used], predicted[used], shown[:, used]
    corners = 0.47 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    cells = [
        area(joined(predicted[own, None] + corners[0]), joined(actual[own, None] + corners[1]), colour, kind)
        for own, colour, kind in [
            (actual == predicted, "@regularised", "Right"),
            (actual != predicted, "@wrong", "Wrong"),
        ]
        if own.any()
    ]
    texts = [["–" if np.isnan(each) else f"{each:,.0f}" for each in row] for row in shown.tolist()]
    ticks = {
        "tickvals": np.arange(size),
        "ticktext": [literal(each, 16) for each in classes],
        "automargin": True,
        "showgrid": False,
        "showline": False,
    }
    layout = axes(
        axis("Predicted class", (-0.5, size - 0.5), **ticks),
        axis("Actual class", (size - 0.5, -0.5), **ticks),
    )
    numbers = labels(predicted, actual, PerFrame(texts), size=18 if size <= 3 else 11)
    return Chart(title, [*cells, numbers], layout, name=name)
