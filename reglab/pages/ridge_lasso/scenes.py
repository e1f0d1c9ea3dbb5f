"""The scene of /ridge_lasso."""

import numpy as np

from reglab.core.curves import Source
from reglab.core.edits import Edits
from reglab.core.experiments.grids import Grid
from reglab.core.experiments.penalties import Penalised
from reglab.core.experiments.ridge_lasso import Penalties, Polynomial, penalties
from reglab.core.linear.problem import Model
from reglab.ui.charts import paths
from reglab.ui.charts.marks import axes, bundle, line
from reglab.ui.charts.polynomials import fit_chart, penalty_name, stems, weights_chart
from reglab.ui.charts.scales import LambdaScale, SignedLog
from reglab.ui.charts.scene import Chart, PerFrame, Scene
from reglab.ui.charts.words import change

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
            [paths.error_chart(fits, lam_scale), _path_chart(fits, lam_scale, scale)],
        ],
        sentence=paths.sentences(*fits) if len(fits) == 1 else _sentences_on_both(*fits),
    )


def _fit_chart(result: Penalties) -> Chart:
    curves = [line(result.grid, result.fits[0].curves[0], "@plain/0.55", "No penalty", 1.2)]
    for fitted, dash in zip(result.fits, ["solid", "dash"], strict=False):
        name, colour = penalty_name(fitted.model)
        curves.append(line(result.grid, PerFrame(fitted.curves), colour, name, 2.8, dash))
    return fit_chart(result.source, result.sample, curves)


def _weights_chart(fits: list[Polynomial], scale: SignedLog) -> Chart:
    model = fits[0].model
    powers = np.arange(0 if model.penalize_intercept else 1, model.degree + 1)
    traces = []
    for place, (fitted, symbol) in enumerate(zip(fits, ["circle", "diamond"], strict=False)):
        name, colour = penalty_name(fitted.model)
        side_by_side = powers + 0.3 * (place - (len(fits) - 1) / 2)
        traces += stems(side_by_side, fitted.penalised, scale, colour, name, symbol)
    return weights_chart(traces, scale, powers[0], model.degree)


def _path_chart(fits: list[Polynomial], lam_scale: LambdaScale, scale: SignedLog) -> Chart:
    lines = []
    for fitted in fits:
        name, colour = penalty_name(fitted.model)
        lines.append(
            bundle(lam_scale.positions, scale.place(fitted.penalised.T), f"{colour}/0.75", name, 1.3)
        )
    return Chart(
        "The path of each weight", lines, axes(lam_scale.axis(), scale.axis()), cursor=lam_scale.positions
    )


def _sentences_on_both(ridge: Penalised, lasso: Penalised) -> PerFrame:
    total = ridge.weights.shape[1]
    kept = [np.count_nonzero(fitted.weights, axis=1).tolist() for fitted in (ridge, lasso)]
    said = [
        f"At λ = {lam:g}, ridge keeps {kept[0][at]} of {total} weights and lasso keeps {kept[1][at]}. "
        f"Lasso's test error is {change(lasso.test_error[at], ridge.test_error[at])} ridge's."
        for at, lam in enumerate(ridge.lams.tolist())
    ]
    return PerFrame(said)
