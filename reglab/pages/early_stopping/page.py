"""Early stopping: one run, and a rule for when it should have ended."""

from functools import partial
from pathlib import Path

from reglab.core.experiments.grids import epoch_grid
from reglab.core.networks.settings import Training
from reglab.pages.early_stopping import scenes
from reglab.pages.early_stopping.script import early_stopping
from reglab.ui.charts.networks import epoch_dial
from reglab.ui.controls import networks
from reglab.ui.controls.kinds import Range, Steps
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page
from reglab.ui.scripts.networks import task_data

FRAMES = 100
PATIENCE = Range(
    "patience",
    "Patience",
    default=5,
    low=1,
    high=100,
    step=1,
    help="How many epochs to wait for a lower validation loss before training stops.",
)
MIN_DELTA = Steps(
    "min_delta",
    "Minimum improvement",
    default=0.0,
    options=[0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1],
    help="The validation loss has to fall by more than this to count as better. Libraries call it min_delta.",
)


def page(panel: Panel) -> Page:
    patience = panel.read(PATIENCE)
    min_delta = panel.read(MIN_DELTA)
    task = networks.task(panel)
    training = networks.training(panel, Training(), task.seed)
    epochs = panel.grid(epoch_dial(training.epochs), epoch_grid(training.epochs, FRAMES))
    return Page(
        scene=partial(scenes.scene, task, training, patience, min_delta, epochs),
        script=lambda: early_stopping(task_data(task), training, patience, min_delta),
    )


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Early stopping",
    section="Networks",
    question="When should training stop, and which weights should be kept?",
    page=page,
    picture="loss",
)
