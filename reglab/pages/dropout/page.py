"""Dropout: the same network without and with it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.experiments.dropout import CHECKPOINTS, RATES
from reglab.core.experiments.grids import epoch_grid
from reglab.core.networks.settings import Recipe, Training
from reglab.pages.dropout import ensemble, mask, rates, scaling, scenes
from reglab.ui.charts.networks import epoch_dial
from reglab.ui.controls import networks
from reglab.ui.controls.kinds import Steps
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page, one_setting
from reglab.ui.scripts import networks as scripts

VIEWS = TRAINING, MASK, ENSEMBLE, SCALING, RATE = "Training", "The mask", "An ensemble", "Scaling", "The rate"
_STRENGTHS = [0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0]


def _penalty(key: str, label: str, help: str, options: list[float] = _STRENGTHS) -> Steps[float]:
    return Steps(key, label, default=0.0, options=options, help=f"{help} The plain network never gets this.")


# By their names in a Recipe.
PENALTIES = {
    "input_dropout": _penalty(
        "p_input",
        "Input dropout",
        "The chance that an input is switched off at one step of training.",
        [0.0, 0.05, 0.1, 0.2, 0.3, 0.5],
    ),
    "l1": _penalty("l1", "L1 penalty", "Adds this number times the sum of the weights' sizes to the loss."),
    "l2": _penalty(
        "l2", "L2 penalty", "Adds this number times half the sum of the squared weights to the loss."
    ),
    "weight_decay": _penalty(
        "decay", "Weight decay", "Shrinks every weight a little at each step of training."
    ),
    "max_norm": _penalty(
        "max_norm",
        "Max-norm",
        "A limit on the total size of each unit's weights. At 0 there is no limit.",
        [0.0, 0.5, 1.0, 2.0, 3.0, 4.0],
    ),
}


def page(panel: Panel) -> Page:
    slides_rate = panel.view in (SCALING, RATE)
    with panel.shown_if(not slides_rate):
        rate = panel.read(networks.DROPOUT)
    task = networks.task(panel)
    training = networks.training(panel, Training(), task.seed)
    penalties = _penalties(panel)
    recipe = replace(penalties, dropout=panel.position(scenes.RATE) if slides_rate else rate)

    if panel.view == TRAINING:
        dial = epoch_dial(training.epochs)
        epochs = panel.grid(dial, epoch_grid(training.epochs, CHECKPOINTS))
        scene = partial(scenes.training_scene, task, recipe, training, epochs)
        training = replace(training, epochs=int(panel.position(dial)))
    elif panel.view == SCALING:
        scene = partial(scaling.scene, task, training, panel.grid(scenes.RATE, RATES))
    elif panel.view == RATE:
        scene = partial(rates.scene, task, penalties, training, panel.grid(scenes.RATE, RATES))
    else:
        scene = partial(mask.scene if panel.view == MASK else ensemble.scene, task, recipe, training)
    return Page(scene=scene, script=lambda: scripts.dropout(scripts.task_data(task), recipe, training))


def _penalties(panel: Panel) -> Recipe:
    unused = panel.view == SCALING
    with panel.folded():
        strengths: dict = {name: panel.read(control, disabled=unused) for name, control in PENALTIES.items()}
    return Recipe() if unused else Recipe(**strengths)


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Dropout",
    section="Networks",
    question="Why does switching off units at random help?",
    page=page,
    picture="without",
    views=VIEWS,
    carry=one_setting(networks.DROPOUT.key, scenes.RATE.param, [SCALING, RATE]),
)
