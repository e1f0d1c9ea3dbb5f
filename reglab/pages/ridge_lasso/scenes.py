"""The scene of /ridge_lasso."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.curves import Source
from reglab.core.edits import Edits
from reglab.core.experiments.grids import Grid
from reglab.core.experiments.penalties import Penalised
from reglab.core.experiments.ridge_lasso import Penalties, Polynomial, penalties
from reglab.core.linear.problem import Model
from reglab.core.verdicts import ROUNDING
from reglab.ui.charts import paths
from reglab.ui.charts.annotations import tagged
from reglab.ui.charts.marks import line
from reglab.ui.charts.polynomials import fit_chart, penalty_name, stems, weights_chart
from reglab.ui.charts.scales import LambdaScale, SignedLog
from reglab.ui.charts.scene import Chart, PerFrame, Scene
from reglab.ui.charts.weight_paths import path_chart
from reglab.ui.charts.words import change, power_name

LAMBDA = paths.lambda_dial(0.01)


def scene(source: Source, models: tuple[Model, ...], edits: Edits, lams: Grid) -> Scene:
    result = penalties(source, models, edits, lams)
    fits, lam_scale = result.fits, LambdaScale(result.lams)
    scale = SignedLog.holding(*(fitted.penalised for fitted in fits))
    return Scene(
        slider=paths.lambda_slider(LAMBDA, fits),
        readouts=paths.readouts(fits),
        rows=[
            [_fit_chart(result), _weights_chart(fits, scale)],
            [paths.error_chart(fits, lam_scale), *_path_charts(fits)],
        ],
        sentence=paths.sentences(*fits) if len(fits) == 1 else _sentences_on_both(*fits),
        hindsight=paths.hindsight(*fits) if len(fits) == 1 else "",
    )


def _fit_chart(result: Penalties) -> Chart:
    curves = tagged([line(result.grid, result.fits[0].curves[0], "@plain/0.55", "No penalty", 1.2)], "plain")
    for fitted, dash in zip(result.fits, ["solid", "dash"], strict=False):
        name, colour = penalty_name(fitted.model)
        curves.append(line(result.grid, PerFrame(fitted.curves), colour, name, 2.8, dash))
    return fit_chart(result.source, result.sample, curves)


def _powers(model: Model) -> Array:
    return np.arange(0 if model.penalize_intercept else 1, model.degree + 1)


def _weights_chart(fits: list[Polynomial], scale: SignedLog) -> Chart:
    model = fits[0].model
    powers = _powers(model)
    traces = []
    for place, (fitted, symbol) in enumerate(zip(fits, ["circle", "diamond"], strict=False)):
        name, colour = penalty_name(fitted.model)
        side_by_side = powers + 0.3 * (place - (len(fits) - 1) / 2)
        traces += stems(side_by_side, fitted.penalised, scale, colour, name, symbol)
    return weights_chart(traces, scale, powers[0], model.degree)


def _path_charts(fits: list[Polynomial]) -> list[Chart]:
    names = [power_name(power) if power else "intercept" for power in _powers(fits[0].model)]
    if len(fits) == 1:
        return [path_chart(fits[0], names, "The path of each weight")]
    ridge, lasso = fits
    return [
        path_chart(ridge, names, "Ridge's paths", like=lasso),
        path_chart(lasso, names, "Lasso's paths", "lasso_path"),
    ]


def _sentences_on_both(ridge: Penalised, lasso: Penalised) -> PerFrame:
    total, negligible = ridge.penalised.shape[1], ROUNDING * ridge.baseline
    return PerFrame(
        [
            f"Ridge keeps {ridge.kept[at]:.0f} of {total} weights, and lasso keeps {lasso.kept[at]:.0f}. "
            f"Ridge {ridge_verdict.value}, and lasso {lasso_verdict.value}. Lasso's validation error is "
            f"{change(lasso.held_out[at], ridge.held_out[at], negligible)} ridge's."
            for at, (ridge_verdict, lasso_verdict) in enumerate(
                zip(ridge.verdicts, lasso.verdicts, strict=True)
            )
        ]
    )
