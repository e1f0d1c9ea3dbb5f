"""The fits on a table, with their downloads."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import pandas as pd
import streamlit as st

from core.lessons import own_data, own_networks
from core.lessons.penalties import Penalised
from core.linear.problem import Model
from core.networks.settings import Training
from core.tables.encoding import Request, design
from core.tables.export import to_csv
from ui import network_controls
from ui.figures import own_data as figures
from ui.figures.scene import Scene
from ui.links import follow_slider, off_grid, position
from ui.own_data.uploads import Table
from ui.page import Page
from ui.player import play
from ui.scripts import own_data as scripts
from ui.scripts.linear import translations
from ui.trainer import trained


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
    # These outlive the run, so each makes its own design and holds none.
    _downloads(
        table,
        request,
        {
            f"coefficients at λ = {lam:g}": lambda: own_data.coefficients(
                design(table.frame, request), model, lam
            ),
            "predictions": lambda: own_data.linear_predictions(
                design(table.frame, request), model, lam, table.frame.index
            ),
        },
    )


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
    _downloads(
        table,
        request,
        {
            "predictions after the last epoch": lambda: own_data.predictions_table(
                design(table.frame, request), predicted, table.frame.index
            )
        },
    )


def _downloads(table: Table, request: Request, tables: dict[str, Callable[[], pd.DataFrame]]) -> None:
    if table.is_private:
        tables = tables | {
            "prepared table, for the script": lambda: own_data.prepared(design(table.frame, request))
        }
    with st.container(horizontal=True):
        for name, make in tables.items():
            _download(name, make)


def _download(name: str, make: Callable[[], pd.DataFrame]) -> None:
    file = f"{name.split()[0]}.csv"
    st.download_button(
        f"Download the {name}", lambda: to_csv(make()), file, "text/csv", key=file, on_click="ignore"
    )
