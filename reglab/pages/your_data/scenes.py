"""The scenes of /your_data. Users' text passes through `literal` wherever Plotly will read it."""

from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.design import Design
from reglab.core.experiments.grids import curve_grid
from reglab.core.experiments.penalties import Penalised
from reglab.core.experiments.your_data_networks import SHOWN_ROWS, Networks
from reglab.ui.charts import paths
from reglab.ui.charts.colours import SERIES
from reglab.ui.charts.marks import around, axes, axis, bundle, dots, hovering, line, silent
from reglab.ui.charts.networks import layer_chart, pair_charts, pair_readouts, pair_sentences, pair_slider
from reglab.ui.charts.polynomials import penalty_name, stems, weights_chart
from reglab.ui.charts.scales import LambdaScale, Scale, weight_scale
from reglab.ui.charts.scene import Chart, Dial, PerFrame, Scene, Spec
from reglab.ui.charts.words import count, literal, power_name

MOST_STEMS = 24


def lambda_dial(default: float) -> Dial:
    """The lasso's λ is in the units of the target, so it can be of any size."""
    return paths.lambda_dial(default, high=1e120)


def linear_scene(data: Design, fitted: Penalised) -> Scene:
    lam_scale, weights, model = LambdaScale(fitted.path.lams), fitted.path.weights, fitted.path.model
    scale = weight_scale(weights, float(data.y.std()))
    if len(data.names) == 1:
        powers = np.arange(model.degree) + 1
        names = [power_name(power) for power in powers.tolist()]
        stalks = stems(powers, weights, scale, penalty_name(model)[1])
        first = [_fit_chart(data, fitted), weights_chart(stalks, scale, 1, model.degree)]
    else:
        names = [" ".join(_parts(name, 14)) for name in data.names]
        splits = [(data.train, "@train/0.55", "Training", "circle"), (data.test, "@test", "Test", "diamond")]
        points = [
            dots(y[:SHOWN_ROWS], PerFrame(fitted.path.predict(X[:SHOWN_ROWS])), colour, name, 5, symbol)
            for (X, y), colour, name, symbol in splits
        ]
        first = [_agreement_chart(data, points), _named_weights(data.names, fitted, scale)]
    return Scene(
        slider=paths.lambda_slider(lambda_dial(fitted.crossed.lam_min), [fitted]),
        readouts=paths.readouts([fitted], float(data.test[1].var())),
        rows=[first, [paths.error_chart([fitted], lam_scale), _path_chart(names, weights, lam_scale, scale)]],
        sentence=paths.sentences(fitted),
    )


def _by_importance(weights: Array) -> Array:
    """The weights that outlast the others under the penalty come first."""
    return np.argsort(-np.abs(weights[len(weights) // 2 :]).sum(axis=0), kind="stable")


def _named_weights(names: list[str], fitted: Penalised, scale: Scale) -> Chart:
    shown = np.sort(_by_importance(fitted.path.weights)[:MOST_STEMS])
    places, upright = np.arange(len(shown)), len(shown) <= MOST_STEMS // 2
    between, room = ("<br>", 66 // len(shown)) if upright else (" ", 7)
    labels = [between.join(_parts(names[each], room)) for each in shown]
    ticks = {"tickvals": places, "ticktext": labels, "tickangle": 0 if upright else -45, "automargin": True}
    across = axis("Predictor" if upright else "", (-0.6, len(shown) - 0.4), showgrid=False, **ticks)
    colour = penalty_name(fitted.path.model)[1]
    stalks, heads, *zeros = stems(places, fitted.path.weights[:, shown], scale, colour)
    heads = hovering(heads, "%{text}: %{customdata:.4~g}")
    heads["text"] = [literal(names[each], 80) for each in shown]
    which = "standardised" if len(shown) == len(names) else f"{len(shown)} largest of {len(names)}"
    return Chart(f"The {which} weights", [stalks, heads, *zeros], axes(across, scale.axis()))


def _path_chart(names: list[str], weights: Array, lam_scale: LambdaScale, scale: Scale) -> Chart:
    x, (named, others) = lam_scale.positions, np.split(_by_importance(weights), [len(SERIES)])
    lines = [bundle(x, scale.place(weights[:, others].T), "@truth/0.5", "Others")] if len(others) else []
    for place, (each, colour) in enumerate(zip(named, SERIES, strict=False)):
        own = line(x, scale.place(weights[:, each]), colour, names[each], 2, "solid" if place < 4 else "dash")
        lines.append(hovering(own, names[each] + ": %{customdata:.4~g}", weights[:, each]))
    return Chart("The path of each weight", lines, axes(lam_scale.axis(), scale.axis()), cursor=x)


def _parts(name: str, longest: int) -> list[str]:
    """A name in up to two parts, each shortened alone so that a column's categories stay apart."""
    plain = name.partition(" (against")[0].partition(" (days since")[0]
    column, _, category = plain.partition(": " if ": " in plain or len(plain) <= longest else " ")
    return [literal(part, longest) for part in (column, category) if part]


def _thinned(data: Design) -> str:
    shown = min(data.training, SHOWN_ROWS) + min(len(data.y) - data.training, SHOWN_ROWS)
    return "" if shown == len(data.y) else f" ({shown} of {count(len(data.y), 'row')})"


def _fit_chart(data: Design, fitted: Penalised) -> Chart:
    x, low, high = data.X[:, 0], data.X.min(), data.X.max()
    training, test = (rows[:SHOWN_ROWS] for rows in np.split(np.arange(len(x)), [data.training]))
    grid = low + (curve_grid() + 1) / 2 * (high - low)
    curves, (name, colour) = fitted.path.predict(grid[:, None]), penalty_name(fitted.path.model)
    traces = [
        dots(x[training], data.y[training], "@train/0.7", "Training", 6),
        dots(x[test], data.y[test], "@test", "Test", 6, "diamond"),
        line(grid, curves[0], "@plain/0.55", "No penalty", 1.2),
        line(grid, PerFrame(curves), colour, name, 2.8),
    ]
    layout = axes(
        axis(literal(data.names[0], 50), around(grid, margin=0.02)),
        axis(literal(data.target), around(data.y, margin=0.12), automargin=True),
    )
    return Chart(f"The fit{_thinned(data)}", traces, layout)


def _agreement_chart(data: Design, points: list[Spec]) -> Chart:
    span = around(data.y)
    layout = axes(axis(f"Actual {literal(data.target)}", span), axis("Predicted", span, automargin=True))
    return Chart(
        f"Predicted against actual{_thinned(data)}",
        [line(span, span, "@truth", "Equal", 1.5, "dash"), *points],
        layout,
    )


def network_scene(data: Design, result: Networks, epochs: int) -> Scene:
    plain, dropped = result.runs
    actual = data.test[1][:SHOWN_ROWS]
    charts = []
    for run, name in [(plain, "Without dropout"), (dropped, "With dropout")]:
        assert run.probed is not None
        if data.classes:
            chart = _classes_chart(data.classes, actual, run.probed)
        else:
            chart = _agreement_chart(
                data, [dots(actual, PerFrame(run.probed), "@test", "Test", 6, "diamond")]
            )
        charts.append(replace(chart, title=f"{name}, on {count(len(actual), 'test row')}"))
    said = pair_sentences(plain, dropped, "dropout").frames
    if plain.epochs[-1] < epochs:
        said = [
            f"{text} On this many rows, the time limit allows {count(int(plain.epochs[-1]), 'epoch')}."
            for text in said
        ]
    rows = [charts, [*pair_charts(plain, dropped, "dropout"), layer_chart(plain, dropped)]]
    return Scene(
        slider=pair_slider(plain),
        readouts=pair_readouts(plain, dropped, "dropout"),
        rows=rows,
        sentence=PerFrame(said),
    )


def _classes_chart(classes: list[str], actual: Array, predicted: Array) -> Chart:
    """Each row is a dot, scattered within the cell of its actual and its predicted class."""
    across, up = np.random.default_rng(0).uniform(-0.3, 0.3, (2, len(actual)))
    traces = [
        silent(
            dots(actual + across, PerFrame(np.where(own, predicted + up, np.nan)), colour, name, 6, symbol)
        )
        for own, colour, name, symbol in [
            (predicted == actual, "@truth", "Right", "diamond"),
            (predicted != actual, "@wrong", "Wrong", "x-thin"),
        ]
    ]
    ticks = {
        "tickvals": np.arange(len(classes)),
        "ticktext": [literal(name, 14) for name in classes],
        "automargin": True,
    }
    return Chart(
        "",
        traces,
        axes(
            *(axis(name, (-0.5, len(classes) - 0.5), **ticks) for name in ("Actual class", "Predicted class"))
        ),
    )
