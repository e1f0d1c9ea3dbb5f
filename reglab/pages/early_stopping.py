from reglab.core.experiments.early_stopping import PATIENCE, watched
from reglab.core.networks.settings import Training
from reglab.core.shapes import Task
from reglab.ui import controls, network_controls
from reglab.ui.figures import early_stopping as figures
from reglab.ui.figures.scene import Scene
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import networks as scripts
from reglab.ui.trainer import trained

MIN_DELTAS = [0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1]


def scene(task: Task, training: Training, patience: int, min_delta: float, typed: float | None) -> Scene:
    return figures.scene(task, trained(watched, task, training), patience, min_delta, typed)


with open_lesson("early_stopping") as page:
    main, more = controls.sidebar()
    with main:
        patience = controls.slider(
            "Patience", "patience", 1, 100, PATIENCE, 1, "Epochs to wait for a new best validation loss."
        )
        min_delta = controls.steps(
            "min_delta", "min_delta", MIN_DELTAS, 0.0, "A smaller fall does not count as a new best."
        )
        task = network_controls.task(more)
    with more:
        training = network_controls.training(Training(), task.seed)
    page.script = lambda: scripts.early_stopping(scripts.task_data(task), training, patience, min_delta)

    _, typed = network_controls.epoch(training, figures.FRAMES)
    play(scene, task, training, patience, min_delta, typed)
