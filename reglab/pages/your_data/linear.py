"""The view of /your_data that fits one penalty along λ, on one split."""

from functools import partial

import numpy as np

from reglab.core.experiments.your_data import TableFits, estimated_seconds, fit_lambda, fit_table, with_lambda
from reglab.core.experiments.your_data_downloads import coefficients, linear_predictions
from reglab.core.linear.problem import Model
from reglab.core.tables.encoding import Request
from reglab.core.tables.roles import MAX_CATEGORIES
from reglab.pages.your_data import charts, script
from reglab.pages.your_data.downloads import csv_bytes, download, prepared_table
from reglab.pages.your_data.summary import giveaway
from reglab.pages.your_data.tables import Table
from reglab.ui.charts import paths
from reglab.ui.charts.scales import LambdaScale
from reglab.ui.charts.scene import Cell, Chart, Dial, PerFrame, Scene
from reglab.ui.charts.weight_paths import path_chart
from reglab.ui.charts.words import numbers, percents
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Download, Page, note
from reglab.ui.scripts.linear import logistic_translations, translations

LIGHT_SECONDS = 0.1  # A fit this quick does not wait in the queue.
ONE_SPLIT = note(
    "These numbers come from one split of the rows, which may be lucky. “Does it help?” tries many splits."
)


def lambda_dial(default: float) -> Dial:
    """The lasso's λ is in the units of the target, so it can be of any size."""
    return paths.lambda_dial(default, high=1e120)


def page(panel: Panel, table: Table, request: Request, model: Model) -> Page:
    linked = panel.linked(lambda_dial(0))

    def lam() -> float:
        return _fits(table, request, model).crossed.lam_min if linked is None else linked

    def downloads() -> list[Download]:
        if lam() == 0 and np.isnan(_fits(table, request, model).test_error[0]):
            return [prepared_table(table, request)]
        settings = (table, request, model, lam())
        return [
            download(f"coefficients at λ = {lam():g}", partial(csv_bytes, coefficients, *settings)),
            download("predictions", partial(csv_bytes, linear_predictions, *settings)),
            prepared_table(table, request),
        ]

    def in_other_libraries() -> str:
        outline = _fits(table, request, model).outline
        if outline.classes:
            return logistic_translations(lam(), model.l1_ratio, outline.training)
        return translations(lam(), [model.l1_ratio], outline.training, outline.training_sd)

    return Page(
        scene=partial(scene, table, request, model, linked),
        below=ONE_SPLIT,
        downloads=downloads,
        follows_slider=True,
        script=lambda: script.linear(table, request, _fits(table, request, model).outline, model, lam()),
        translations=in_other_libraries,
    )


def _fits(table: Table, request: Request, model: Model, lam: float | None = None) -> TableFits:
    """A λ between the usual ones is fitted alone. Only on a small table is it cross-validated too."""
    categories = table.frame[list(request.predictors)].select_dtypes(exclude=["number", "datetime"])
    width = len(request.predictors) + MAX_CATEGORIES * categories.shape[1]
    light = estimated_seconds(len(table.frame), width, model) < LIGHT_SECONDS
    fits = table.work(fit_table, request, model, light=light)
    if lam is None or lam in fits.lams:
        return fits
    return with_lambda(fits, table.work(fit_lambda, request, model, lam, light, light=light))


def scene(table: Table, request: Request, model: Model, lam: float | None) -> Scene:
    fits = _fits(table, request, model, lam)
    names = charts.weight_names(fits.outline.names, model.degree)
    weights = charts.power_weights(fits) if model.degree > 1 else charts.named_weights(fits)
    warning = giveaway(request.target, fits.giveaways)
    return Scene(
        slider=paths.lambda_slider(lambda_dial(fits.crossed.lam_min), [fits]),
        readouts=paths.readouts([fits], _test_score(fits)),
        rows=[
            [*_prediction_charts(fits), weights],
            [
                paths.error_chart([fits], LambdaScale(fits.lams)),
                path_chart(fits, names, "The path of each weight"),
            ],
        ],
        sentence=PerFrame([warning + text for text in paths.sentences(fits).frames]),
        hindsight=paths.hindsight(fits),
        private=table.subject(request, "linear"),
    )


def _test_score(fits: TableFits) -> dict[str, Cell]:
    if fits.confusions is not None:
        return {
            "Test accuracy": percents(
                np.trace(fits.confusions, axis1=1, axis2=2) / fits.confusions.sum(axis=(1, 2))
            )
        }
    variance = fits.outline.test_variance
    return {"Test R²": numbers(1 - fits.test_error / variance)} if variance else {}


def _prediction_charts(fits: TableFits) -> list[Chart]:
    curve = [] if fits.curves is None else [charts.fit_chart(fits)]
    if fits.confusions is not None:
        return [
            *curve,
            charts.confusion_chart("The test rows", fits.outline.classes, fits.confusions, "classes"),
        ]
    return curve or [charts.predictions_chart(fits)]
