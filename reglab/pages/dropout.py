from dataclasses import replace

from reglab.core.experiments import dropout
from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import Task
from reglab.ui import controls, network_controls
from reglab.ui.figures import dropout as figures
from reglab.ui.figures import mask
from reglab.ui.figures.scene import Scene
from reglab.ui.links import off_grid, position
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import networks as scripts
from reglab.ui.trainer import trained


def training_scene(task: Task, recipe: Recipe, training: Training, typed: float | None) -> Scene:
    return figures.training_scene(task, *trained(dropout.pair, task, recipe, training, typed))


def mask_scene(task: Task, recipe: Recipe, training: Training) -> Scene:
    return mask.scene(task, trained(dropout.masked, task, recipe, training))


def ensemble_scene(task: Task, recipe: Recipe, training: Training) -> Scene:
    return figures.ensemble_scene(task, trained(dropout.ensembles, task, recipe, training))


def scaling_scene(task: Task, training: Training, typed: float | None) -> Scene:
    return figures.scaling_scene(task, trained(dropout.scalings, task, training, typed))


def rate_scene(task: Task, recipe: Recipe, training: Training, typed: float | None) -> Scene:
    return figures.rate_scene(task, trained(dropout.sweep, task, recipe, training, typed))


with open_lesson("dropout") as page:
    slides_rate = page.view in ("Scaling", "The rate")
    main, more = controls.sidebar()
    with main:
        with controls.shown_if(not slides_rate):
            rate = network_controls.dropout_rate(dropout.DEFAULT_RECIPE.dropout)
        task = network_controls.task(more)
    with more:
        training = network_controls.training(Training(), task.seed)
        further = network_controls.further_penalties(Recipe(), disabled=page.view == "Scaling")
    rate = position(figures.RATE) if slides_rate else rate
    recipe = replace(Recipe() if page.view == "Scaling" else further, dropout=rate)
    epoch, typed = network_controls.epoch(training, dropout.CHECKPOINTS)
    shown = replace(training, epochs=epoch) if page.view == "Training" else training
    page.script = lambda: scripts.dropout(scripts.task_data(task), recipe, shown)

    match page.view:
        case "The mask":
            play(mask_scene, task, recipe, training)
        case "An ensemble":
            play(ensemble_scene, task, recipe, training)
        case "Scaling":
            play(scaling_scene, task, training, off_grid(rate, dropout.RATES))
        case "The rate":
            play(rate_scene, task, further, training, off_grid(rate, dropout.RATES))
        case _:
            play(training_scene, task, recipe, training, typed)
