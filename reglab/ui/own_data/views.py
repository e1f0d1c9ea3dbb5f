"""The fits on a table, with their downloads."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import pandas as pd
import streamlit as st

from reglab.core.design import Design
from reglab.core.experiments import own_data, own_networks
from reglab.core.experiments.penalties import Penalised
from reglab.core.linear.problem import Model
from reglab.core.networks.settings import Training
from reglab.core.tables.encoding import Request, design
from reglab.core.tables.export import to_csv
from reglab.ui import network_controls
from reglab.ui.figures import own_data as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.links import follow_slider, off_grid, position
from reglab.ui.own_data.uploads import Table
from reglab.ui.page import Page
from reglab.ui.player import play
from reglab.ui.scripts import own_data as scripts
from reglab.ui.scripts.linear import translations
from reglab.ui.trainer import trained

Tables = dict[str, Callable[[Design], pd.DataFrame]]


def linear(page: Page, table: Table, request: Request, model: Model) -> None:
    data = cache(lambda: design(table.frame, request))

    def fitted(typed: float | None) -> Penalised:
        def compute() -> bytes:
            with st.spinner("Fitting…"):
                return pickle.dumps(
                    own_data.penalised(data(), model, own_data.own_grid(data(), model, typed), request.seed)
                )

        return pickle.loads(table.runs.get((request, model, typed), compute))

    def scene(request: Request, model: Model, typed: float | None) -> Scene:
        return replace(figures.linear_scene(data(), fitted(typed)), private=table.is_private)

    with st.container():
        usual = fitted(None).crossed
    lam = position(figures.lambda_dial(usual.lam_min))
    page.script = lambda: scripts.linear(data(), request, model, lam, table.is_private)
    page.translations = lambda: translations(lam, [model.l1_ratio], data().train[1])
    play(scene, request, model, off_grid(lam, usual.lams), cache=table.scenes)
    follow_slider()
    tables: Tables = {
        f"coefficients at λ = {lam:g}": partial(own_data.coefficients, model=model, lam=lam),
        "predictions": partial(
            own_data.linear_predictions, model=model, lam=lam, row_names=table.frame.index
        ),
    }
    _downloads(table, request, tables)


def networks(page: Page, table: Table, request: Request, rate: float, training: Training) -> None:
    data = design(table.frame, request)
    epoch, typed = network_controls.epoch(training, own_networks.CHECKPOINTS)

    def result() -> own_networks.Networks:
        return trained(
            own_networks.networks,
            data,
            rate,
            training,
            typed,
            cache=table.runs,
            key=(request, rate, training, typed),
        )

    def scene(*settings: object) -> Scene:
        return replace(figures.network_scene(data, result(), training.epochs), private=table.is_private)

    play(scene, request, rate, training, typed, cache=table.scenes)
    networks = result()
    shown = replace(training, epochs=min(epoch, int(networks.runs[0].epochs[-1])))
    page.script = lambda: scripts.networks(data, request, rate, shown, table.is_private)
    predicted = dict(zip(["without dropout", "with dropout"], networks.final, strict=True))
    predictions = partial(own_data.predictions_table, predicted=predicted, row_names=table.frame.index)
    _downloads(table, request, {"predictions after the last epoch": predictions})


def _downloads(table: Table, request: Request, tables: Tables) -> None:
    def contents(make: Callable[[Design], pd.DataFrame]) -> bytes:
        """Runs at the click. It makes the design anew, so that none is held until then."""
        return to_csv(make(design(table.frame, request)))

    if table.is_private:
        tables = tables | {"prepared table, for the script": own_data.prepared}
    with st.container(horizontal=True):
        for name, make in tables.items():
            file = f"{name.split()[0]}.csv"
            st.download_button(
                f"Download the {name}", partial(contents, make), file, "text/csv", key=file, on_click="ignore"
            )
