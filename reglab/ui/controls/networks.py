"""The controls of the lessons on networks."""

from dataclasses import replace

from reglab.core.curves import CURVES
from reglab.core.networks.settings import MAX_LAYERS, Training
from reglab.core.shapes import SHAPES, Task
from reglab.ui.controls.kinds import SEED, Choice, Control, Range, Steps, Value
from reglab.ui.controls.panel import Panel

_ACTIVATIONS = {"ReLU": "relu", "tanh": "tanh", "Sigmoid": "sigmoid"}
_OPTIMISERS = {"Adam": "adam", "AdamW": "adamw", "SGD": "sgd"}

DATA = Choice(
    "data",
    "Data",
    default=Task.name,
    options=[*SHAPES, *CURVES],
    help="The first five are shapes with two classes to tell apart. The others are curves to fit.",
    new_axes=True,
)
POINTS = Range(
    "n",
    "Training points",
    default=Task.n,
    low=10,
    high=500,
    step=10,
    help="How many points the network learns from. Adding more keeps the ones that are there.",
)
NOISE = Range(
    "noise",
    "Noise",
    default=Task.noise,
    low=0.0,
    high=1.0,
    step=0.05,
    help="How far the points are scattered from the true pattern (the standard deviation).",
)
LABEL_NOISE = Range(
    "label_noise",
    "Label noise",
    default=0.0,
    low=0.0,
    high=0.5,
    step=0.05,
    help="The chance that a point is given the wrong class. This applies to validation and test points too.",
)
DROPOUT = Range(
    "p",
    "Dropout rate p",
    default=0.5,
    low=0.0,
    high=0.9,
    step=0.05,
    help="The chance that a hidden unit is switched off at one step of training.",
)
LAYERS = Range(
    "layers",
    "Hidden layers",
    default=2,
    low=1,
    high=MAX_LAYERS,
    step=1,
    help="How many layers of units lie between the input and the output.",
)
WIDTH = Steps(
    "width",
    "Units in each layer",
    default=32,
    options=[2, 4, 8, 16, 32, 64, 128, 256],
    help="With more units, a network can learn finer patterns, and can also memorise more noise.",
)
ACTIVATION = Choice(
    "activation",
    "Activation",
    default="ReLU",
    options=list(_ACTIVATIONS),
    help="The function that each hidden unit applies to its input. "
    "ReLU gives corners, and the others smooth bends.",
)
OPTIMISER = Choice(
    "optimiser",
    "Optimiser",
    default="Adam",
    options=list(_OPTIMISERS),
    help="The rule that changes the weights at each step. SGD steps straight downhill. "
    "Adam suits the step to each weight. AdamW is Adam with any L2 penalty applied as weight decay.",
)
LEARNING_RATE = Steps(
    "lr",
    "Learning rate",
    default=0.01,
    options=[0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0],
    help="How large each step of training is. If it is too large, the loss blows up.",
)
MOMENTUM = Range(
    "momentum",
    "Momentum",
    default=0.9,
    low=0.0,
    high=0.95,
    step=0.05,
    help="How much of the last step is carried into the next. Only SGD uses this.",
)
BATCH = Choice(
    "batch",
    "Batch size",
    default="All",
    options=["All", "128", "64", "32", "16", "8", "4", "1"],
    help="How many training points each step uses. Smaller batches make the loss curves bumpier.",
)
EPOCHS = Steps(
    "epochs",
    "Epochs",
    default=400,
    options=[1, 5, 10, 20, 40, 60, 100, 150, 200, 300, 400, 600, 800, 1000],
    help="How many times training goes through all the training points.",
)


def task(panel: Panel) -> Task:
    return replace(sample(panel, panel.read(DATA)), seed=panel.read(SEED))


def sample(panel: Panel, name: str) -> Task:
    n = panel.read(POINTS)
    noise = panel.read(NOISE)
    with panel.folded():
        label_noise = panel.read(LABEL_NOISE, disabled=name in CURVES)
    return Task(name=name, n=n, noise=noise, label_noise=label_noise)


def training(panel: Panel, default: Training, seed: int, prefix: str = "") -> Training:
    """A page with two sets of defaults tells them apart by `prefix`."""

    def read(control: Control[Value], own_default: Value, disabled: bool = False) -> Value:
        with panel.folded():
            return panel.read(
                replace(control, key=prefix + control.key, default=own_default), disabled=disabled
            )

    layers = read(LAYERS, len(default.hidden))
    width = read(WIDTH, default.hidden[0])
    activation = read(ACTIVATION, ACTIVATION.default)
    optimiser = read(OPTIMISER, OPTIMISER.default)
    learning_rate = read(LEARNING_RATE, default.learning_rate)
    momentum = read(MOMENTUM, default.momentum, disabled=optimiser != "SGD")
    batch = read(BATCH, str(default.batch_size or "All"))
    return Training(
        hidden=(width,) * layers,
        activation=_ACTIVATIONS[activation],
        optimiser=_OPTIMISERS[optimiser],
        learning_rate=learning_rate,
        momentum=momentum,
        batch_size=None if batch == "All" else int(batch),
        epochs=read(EPOCHS, default.epochs),
        seed=seed,
    )
