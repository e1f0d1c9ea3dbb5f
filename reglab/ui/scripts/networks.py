"""Scripts in plain torch. Its random numbers are not the lab's, so they repeat a lesson, not its digits."""

from dataclasses import dataclass
from itertools import pairwise

from reglab.core.networks.settings import Recipe, Training
from reglab.core.shapes import SHAPES, TEST_SIZE, VALIDATION_SIZE, Task
from reglab.ui.scripts.source import blocks, curve_data, formula

_ACTIVATIONS = {"relu": "ReLU", "tanh": "Tanh", "sigmoid": "Sigmoid"}
_OPTIMISERS = {"adam": "Adam", "adamw": "AdamW", "sgd": "SGD"}


@dataclass(frozen=True)
class Data:
    """Code that defines train, validation and test, each a pair of tensors."""

    code: list[str]
    inputs: int
    classes: int
    imports: str = ""
    in_units: str = ""  # What turns a loss back into the target's own units.


def task_data(task: Task) -> Data:
    if task.curve:
        tensors = """
train, validation, test = (
    (torch.tensor(x).float()[:, None], torch.tensor(y).float()[:, None])
    for x, y in [(x_train, y_train), (x_val, y_val), (x_test, y_test)]
)"""
        return Data([*curve_data(task.curve, *task.curve.sample()), tensors], 1, 0)
    load = f"""
def load(seed):
    for stream, size in enumerate([{task.n}, {VALIDATION_SIZE}, {TEST_SIZE}]):
        u, v, flip, radius, angle = np.random.default_rng([seed, stream]).random((size, 5)).T
        label = np.arange(size) % 2
        z = {formula(SHAPES[task.name])}  # Points as complex numbers.
        z += {task.noise:g} * np.sqrt(-2 * np.log1p(-radius)) * np.exp(2j * np.pi * angle)  # Gaussian noise.
        yield torch.tensor(np.c_[z.real, z.imag]).float(), torch.tensor(label ^ (flip < {task.label_noise:g}))
"""
    return Data([load, f"train, validation, test = load({task.seed})"], 2, 2)


def options_of(*recipes: Recipe) -> list[str]:
    return [
        name
        for name in vars(Recipe())
        if name != "member" and any(getattr(recipe, name) for recipe in recipes)
    ]


def arguments(recipe: Recipe) -> str:
    """The keywords of the script's `epochs` that give this recipe."""
    return ", ".join(
        f"{name}={getattr(recipe, name):g}" for name in options_of(recipe) if name != "augmentation"
    )


def preamble(data: Data, training: Training, used: list[str], imports: str = "") -> list[str]:
    """The data, and a training loop with just the options in `used`."""
    options = "".join(f"{name}={'None' if name == 'augmentation' else 0}, " for name in used)
    body = [
        '"""Trains a new network, and yields it after each epoch."""',
        "torch.manual_seed(seed)",
        *_model(data, training, used),
        *_optimiser(training, used),
        "order = torch.Generator().manual_seed(seed)",
        f"for _ in range({training.epochs}):",
        *_indented(_epoch(training, used)),
    ]
    return [
        "\n".join(
            filter(None, ["import numpy as np\nimport torch\nfrom torch import nn", imports, data.imports])
        ),
        *data.code,
        f"loss_function = nn.{'CrossEntropyLoss' if data.classes else 'MSELoss'}()",
        "\n".join([f"def epochs({options}seed={training.seed}):", *_indented(body)]),
    ]


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _model(data: Data, training: Training, used: list[str]) -> list[str]:
    sizes, activation = (data.inputs, *training.hidden), _ACTIVATIONS[training.activation]
    on_inputs = " nn.Dropout(input_dropout)," if "input_dropout" in used else ""
    on_hidden = " nn.Dropout(dropout)," if "dropout" in used else ""
    layers = [
        f"nn.Flatten(),{on_inputs}",
        *(
            f"nn.Linear({inputs}, {outputs}), nn.{activation}(),{on_hidden}"
            for inputs, outputs in pairwise(sizes)
        ),
        f"nn.Linear({sizes[-1]}, {data.classes or 1}),",
    ]
    return ["model = nn.Sequential(", *_indented(layers), ")"]


def _optimiser(training: Training, used: list[str]) -> list[str]:
    lines, parameters = [], "model.parameters()"
    if {"l1", "l2", "weight_decay", "max_norm"} & {*used}:
        lines.append("weights = [p for p in model.parameters() if p.ndim == 2]  # Biases are not penalised.")
    if "l2" in used:
        lines.append("biases = [p for p in model.parameters() if p.ndim == 1]")
        lines.append('groups = [{"params": weights, "weight_decay": l2}, {"params": biases}]')
        parameters = "groups"
    more = {"sgd": f", momentum={training.momentum:g}", "adamw": ", weight_decay=0", "adam": ""}[
        training.optimiser
    ]
    kind = _OPTIMISERS[training.optimiser]
    return [*lines, f"optimiser = torch.optim.{kind}({parameters}, lr={training.learning_rate:g}{more})"]


def _epoch(training: Training, used: list[str]) -> list[str]:
    lines = ["model.train()", "X, y = train"]
    if "augmentation" in used:
        lines.append("X = augmentation(X) if augmentation else X")
    size = training.batch_size or "len(y)"
    lines.append(f"for batch in torch.randperm(len(y), generator=order).split({size}):")
    return [*lines, *_indented(_step(training, used)), "yield model.eval()  # Ready to be evaluated."]


def _step(training: Training, used: list[str]) -> list[str]:
    lines = ["optimiser.zero_grad()", "loss = loss_function(model(X[batch]), y[batch])"]
    if "l1" in used:
        lines.append("loss = loss + l1 * sum(w.abs().sum() for w in weights)")
    lines.append("loss.backward()")
    if "weight_decay" in used:
        lines += ["for w in weights:", f"    w.data *= 1 - {training.learning_rate:g} * weight_decay"]
    lines.append("optimiser.step()")
    if "max_norm" in used:
        lines += ["for w in weights if max_norm else []:", "    w.data.renorm_(2, 0, max_norm)"]
    return lines


def report(data: Data) -> str:
    error = ", test error {(outputs.argmax(1) != test[1]).float().mean():.1%}" if data.classes else ""
    return f"""
def report(name, model):
    outputs = model(test[0]).detach()
    print(f"{{name}}: test loss {{loss_function(outputs, test[1]){data.in_units}:.4g}}{error}")
"""


def pair(data: Data, training: Training, used: list[str], method: str, keywords: str) -> str:
    runs = f"""
*_, plain = epochs()
report("Without {method}", plain)
*_, helped = epochs({keywords})
report("With {method}", helped)
"""
    return blocks(*preamble(data, training, used), report(data), runs)


def dropout(data: Data, recipe: Recipe, training: Training) -> str:
    return pair(data, training, options_of(recipe), "dropout", arguments(recipe))
