"""The sidebar controls of the lessons on networks."""

from dataclasses import replace

from streamlit.delta_generator import DeltaGenerator

from reglab.core.curves import CURVES
from reglab.core.experiments.grids import epoch_grid
from reglab.core.networks.settings import MAX_LAYERS, Recipe, Training
from reglab.core.shapes import SHAPES, Task
from reglab.ui import controls
from reglab.ui.figures.networks import epoch_dial
from reglab.ui.links import off_grid, position

ACTIVATIONS = {"ReLU": "relu", "tanh": "tanh", "Sigmoid": "sigmoid"}
OPTIMISERS = {"Adam": "adam", "AdamW": "adamw", "SGD": "sgd"}
WIDTHS = [2, 4, 8, 16, 32, 64, 128, 256]
LEARNING_RATES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0]
BATCH_SIZES = ["All", "128", "64", "32", "16", "8", "4", "1"]
EPOCHS = [1, 5, 10, 20, 40, 60, 100, 150, 200, 300, 400, 600, 800, 1000]
STRENGTHS = [0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0]


def task(more: DeltaGenerator) -> Task:
    """The main controls go where this is called, and the others into `more`."""
    name = controls.choice(
        "Data", "data", [*SHAPES, *CURVES], Task.name, "Five shapes to classify, then five curves to fit."
    )
    return replace(sample(name, more), seed=controls.seed())


def sample(name: str, more: DeltaGenerator) -> Task:
    n = controls.slider(
        "Training points", "n", 10, 500, Task.n, 10, "More points keep the ones already drawn."
    )
    noise = controls.slider(
        "Noise", "noise", 0.0, 1.0, Task.noise, 0.05, "The standard deviation of the scatter."
    )
    with more:
        flipped = controls.slider(
            "Label noise",
            "label_noise",
            0.0,
            0.5,
            0.0,
            0.05,
            "The chance that a label is flipped.",
            disabled=name in CURVES,
        )
    return Task(name, n, noise, flipped)


def training(default: Training, seed: int, prefix: str = "") -> Training:
    """A page with two sets of defaults tells them apart by `prefix`."""
    layers = controls.slider(
        "Hidden layers", f"{prefix}layers", 1, MAX_LAYERS, len(default.hidden), 1, "The depth of the network."
    )
    width = controls.steps(
        "Units in each", f"{prefix}width", WIDTHS, default.hidden[0], "A wider network can memorise more."
    )
    activation = controls.choice(
        "Activation", f"{prefix}activation", ACTIVATIONS, "ReLU", "What each hidden unit applies."
    )
    optimiser = controls.choice(
        "Optimiser", f"{prefix}optimiser", OPTIMISERS, "Adam", "AdamW turns an L2 penalty into weight decay."
    )
    rate = controls.steps(
        "Learning rate", f"{prefix}lr", LEARNING_RATES, default.learning_rate, "Too large a step diverges."
    )
    momentum = controls.slider(
        "Momentum",
        f"{prefix}momentum",
        0.0,
        0.95,
        default.momentum,
        0.05,
        "For SGD.",
        disabled=optimiser != "SGD",
    )
    batch = controls.choice(
        "Batch size",
        f"{prefix}batch",
        BATCH_SIZES,
        str(default.batch_size or "All"),
        "Smaller batches give noisier curves.",
    )
    epochs = controls.steps(
        "Epochs", f"{prefix}epochs", EPOCHS, default.epochs, "Passes through the training set."
    )
    size = None if batch == "All" else int(batch)
    return Training(
        (width,) * layers, ACTIVATIONS[activation], OPTIMISERS[optimiser], rate, momentum, size, epochs, seed
    )


def epoch(training: Training, checkpoints: int) -> tuple[int, float | None]:
    """Where the link puts the slider; and that epoch again if it is no checkpoint yet."""
    linked = int(position(epoch_dial(training.epochs)))
    return linked, off_grid(linked, epoch_grid(training.epochs, checkpoints))


def dropout_rate(default: float) -> float:
    return controls.slider(
        "Dropout rate p", "p", 0.0, 0.9, default, 0.05, "The probability of dropping each hidden unit."
    )


def further_penalties(recipe: Recipe, disabled: bool) -> Recipe:
    def strength(label: str, key: str, help: str, options: list[float] = STRENGTHS) -> float:
        return controls.steps(
            label, key, options, 0.0, f"{help} For the network with dropout only.", disabled=disabled
        )

    return replace(
        recipe,
        input_dropout=strength(
            "Input dropout",
            "p_input",
            "The probability of dropping an input.",
            [0.0, 0.05, 0.1, 0.2, 0.3, 0.5],
        ),
        l1=strength("L1 penalty", "l1", "Adds this times Σ|w| to the loss."),
        l2=strength("L2 penalty", "l2", "Adds this times ½Σw² to the loss."),
        weight_decay=strength("Weight decay", "decay", "Shrinks the weights at each step."),
        max_norm=strength(
            "Max-norm", "max_norm", "Caps each unit's weights; 0 is off.", [0.0, 0.5, 1.0, 2.0, 3.0, 4.0]
        ),
    )
