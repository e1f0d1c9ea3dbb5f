"""The fits on a table, with their downloads."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd

from reglab.core.design import Design
from reglab.core.experiments import your_data, your_data_networks
from reglab.core.experiments.grids import Grid, including
from reglab.core.experiments.penalties import Penalised
from reglab.core.linear.problem import Model
from reglab.core.networks.settings import Training
from reglab.core.tables.encoding import Request, design
from reglab.core.tables.export import to_csv
from reglab.pages.your_data import scenes, script
from reglab.pages.your_data.uploads import Table
from reglab.ui.charts.networks import epoch_dial
from reglab.ui.charts.scene import Scene
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Download, Page
from reglab.ui.scripts.linear import translations
from reglab.ui.work.queue import trained

Tables = dict[str, Callable[[Design], pd.DataFrame]]


def _fitted(table: Table, request: Request, model: Model, lam: float) -> Penalised:
    def compute() -> bytes:
        data = design(table.frame, request)
        lams = including(your_data.lambda_grid(data, model), lam)
        return pickle.dumps(your_data.penalised(data, model, lams, request.seed))

    return pickle.loads(table.runs.get((request, model, lam), compute))


def _private(scene: Scene, table: Table, request: Request, view: str) -> Scene:
    return (
        replace(scene, private=f"{hash((table, request.target, request.predictors))} {view}")
        if table.is_private
        else scene
    )


def _linear_scene(table: Table, request: Request, model: Model, lam: float) -> Scene:
    scene = scenes.linear_scene(design(table.frame, request), _fitted(table, request, model, lam))
    return _private(scene, table, request, "linear")


def linear(panel: Panel, table: Table, request: Request, model: Model) -> Page:
    linked = panel.linked(scenes.lambda_dial(0))

    def lam() -> float:
        return _fitted(table, request, model, 0).crossed.lam_min if linked is None else linked

    def downloads() -> list[Download]:
        tables: Tables = {
            f"coefficients at λ = {lam():g}": partial(your_data.coefficients, model=model, lam=lam()),
            "predictions": partial(
                your_data.linear_predictions, model=model, lam=lam(), row_names=table.frame.index
            ),
        }
        return _downloads(table, request, tables)

    return Page(
        scene=partial(_linear_scene, table, request, model, linked or 0),
        cache=table.scenes,
        downloads=downloads,
        follows_slider=True,
        script=lambda: script.linear(design(table.frame, request), request, model, lam(), table.is_private),
        translations=lambda: translations(lam(), [model.l1_ratio], design(table.frame, request).train[1]),
    )


def _networks(
    table: Table, request: Request, rate: float, training: Training, checkpoints: Grid
) -> your_data_networks.Networks:
    settings = (rate, training, checkpoints)
    data = design(table.frame, request)
    return trained(your_data_networks.networks, data, *settings, cache=table.runs, key=(request, settings))


def _network_scene(
    table: Table, request: Request, rate: float, training: Training, checkpoints: Grid
) -> Scene:
    result = _networks(table, request, rate, training, checkpoints)
    return _private(
        scenes.network_scene(design(table.frame, request), result, training.epochs), table, request, "network"
    )


def networks(panel: Panel, table: Table, request: Request, rate: float, training: Training) -> Page:
    epoch = int(panel.position(epoch_dial(training.epochs)))
    settings = (table, request, rate, training, (epoch,))

    def predictions(data: Design) -> pd.DataFrame:
        predicted = dict(zip(["without dropout", "with dropout"], _networks(*settings).final, strict=True))
        return your_data.predictions_table(data, predicted, table.frame.index)

    def code() -> str:
        shown = replace(training, epochs=min(epoch, int(_networks(*settings).runs[0].epochs[-1])))
        return script.networks(design(table.frame, request), request, rate, shown, table.is_private)

    tables: Tables = {"predictions after the last epoch": predictions}
    return Page(
        scene=partial(_network_scene, *settings),
        cache=table.scenes,
        downloads=partial(_downloads, table, request, tables),
        script=code,
    )


def _downloads(table: Table, request: Request, tables: Tables) -> list[Download]:
    def contents(make: Callable[[Design], pd.DataFrame]) -> bytes:
        """Runs at the click. It makes the design anew, so that none is held until then."""
        return to_csv(make(design(table.frame, request)))

    if table.is_private:
        tables = tables | {"prepared table, for the script": your_data.prepared}
    return [
        Download(f"Download the {name}", f"{name.split()[0]}.csv", partial(contents, make))
        for name, make in tables.items()
    ]
