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
    help="Five shapes to classify, then five curves to fit.",
    new_axes=True,
)
POINTS = Range(
    "n",
    "Training points",
    default=Task.n,
    low=10,
    high=500,
    step=10,
    help="More points keep the ones already drawn.",
)
NOISE = Range(
    "noise",
    "Noise",
    default=Task.noise,
    low=0.0,
    high=1.0,
    step=0.05,
    help="The standard deviation of the scatter.",
)
LABEL_NOISE = Range(
    "label_noise",
    "Label noise",
    default=0.0,
    low=0.0,
    high=0.5,
    step=0.05,
    help="The chance that a label is flipped.",
)
DROPOUT = Range(
    "p",
    "Dropout rate p",
    default=0.5,
    low=0.0,
    high=0.9,
    step=0.05,
    help="The probability of dropping each hidden unit.",
)
LAYERS = Range(
    "layers", "Hidden layers", default=2, low=1, high=MAX_LAYERS, step=1, help="The depth of the network."
)
WIDTH = Steps(
    "width",
    "Units in each",
    default=32,
    options=[2, 4, 8, 16, 32, 64, 128, 256],
    help="A wider network can memorise more.",
)
ACTIVATION = Choice(
    "activation",
    "Activation",
    default="ReLU",
    options=list(_ACTIVATIONS),
    help="What each hidden unit applies.",
)
OPTIMISER = Choice(
    "optimiser",
    "Optimiser",
    default="Adam",
    options=list(_OPTIMISERS),
    help="AdamW turns an L2 penalty into weight decay.",
)
LEARNING_RATE = Steps(
    "lr",
    "Learning rate",
    default=0.01,
    options=[0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0],
    help="Too large a step diverges.",
)
MOMENTUM = Range("momentum", "Momentum", default=0.9, low=0.0, high=0.95, step=0.05, help="For SGD.")
BATCH = Choice(
    "batch",
    "Batch size",
    default="All",
    options=["All", "128", "64", "32", "16", "8", "4", "1"],
    help="Smaller batches give noisier curves.",
)
EPOCHS = Steps(
    "epochs",
    "Epochs",
    default=400,
    options=[1, 5, 10, 20, 40, 60, 100, 150, 200, 300, 400, 600, 800, 1000],
    help="Passes through the training set.",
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
