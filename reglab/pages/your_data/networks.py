"""The view of /your_data that trains a network without and with dropout."""

from dataclasses import replace
from functools import partial

from reglab.core.experiments.grids import Grid, epoch_grid
from reglab.core.experiments.your_data_downloads import predictions
from reglab.core.experiments.your_data_networks import CHECKPOINTS, Networks, networks
from reglab.core.networks.results import Run
from reglab.core.networks.settings import Training
from reglab.core.tables.encoding import Request
from reglab.pages.your_data import charts, script
from reglab.pages.your_data.downloads import csv_bytes, download, prepared_table
from reglab.pages.your_data.summary import giveaway
from reglab.pages.your_data.tables import Table
from reglab.ui.charts.networks import (
    PAIR,
    epoch_dial,
    layer_chart,
    pair_charts,
    pair_readouts,
    pair_sentences,
    pair_slider,
)
from reglab.ui.charts.scene import Chart, PerFrame, Scene
from reglab.ui.charts.words import count
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Page

NAMES = ["Without dropout", "With dropout"]


def page(panel: Panel, table: Table, request: Request, rate: float, training: Training) -> Page:
    dial = epoch_dial(training.epochs)
    settings = (table, request, rate, training, panel.grid(dial, epoch_grid(training.epochs, CHECKPOINTS)))

    def last_predictions() -> bytes:
        predicted = dict(zip(map(str.lower, NAMES), _networks(*settings).final, strict=True))
        return csv_bytes(predictions, table, request, predicted)

    def code() -> str:
        result = _networks(*settings)
        epochs = min(int(panel.position(dial)), int(result.runs[0].epochs[-1]))
        return script.networks(table, request, result.outline, rate, replace(training, epochs=epochs))

    return Page(
        scene=partial(scene, *settings),
        downloads=lambda: [
            download("predictions after the last epoch", last_predictions),
            prepared_table(table, request),
        ],
        script=code,
    )


def _networks(table: Table, request: Request, rate: float, training: Training, epochs: Grid) -> Networks:
    return table.work(networks, request, rate, training, epochs, verb="train")


def scene(table: Table, request: Request, rate: float, training: Training, epochs: Grid) -> Scene:
    result = _networks(table, request, rate, training, epochs)
    plain, dropped = result.runs
    warning, last = giveaway(request.target, result.giveaways), int(plain.epochs[-1])
    limit = (
        f" On this many rows, the time limit allows {count(last, 'epoch')}." if last < training.epochs else ""
    )
    return Scene(
        slider=pair_slider(plain),
        readouts=pair_readouts(plain, dropped, "dropout"),
        rows=[
            [_test_chart(result, *each) for each in zip(result.runs, NAMES, PAIR, strict=True)],
            [*pair_charts(plain, dropped, "dropout"), layer_chart(plain, dropped)],
        ],
        sentence=PerFrame(
            [warning + text + limit for text in pair_sentences(plain, dropped, "dropout").frames]
        ),
        private=table.subject(request, "network"),
    )


def _test_chart(result: Networks, run: Run, label: str, name: str) -> Chart:
    assert run.probed is not None
    outline, actual = result.outline, result.outline.shown_test[1]
    title = f"{label}, on {count(len(actual), 'test row')}"
    if outline.classes:
        return charts.confusion_chart(title, outline.classes, run.probed, name)
    marks = charts.predicted_marks(outline, actual, run.probed, "@test", "Test rows", "diamond")
    return charts.agreement_chart(title, outline, marks, name)
