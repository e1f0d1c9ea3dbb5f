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

    def when(name: str, text: str) -> str:
        return text if name in used else ""

    sizes = (data.inputs, *training.hidden)
    layers = "".join(
        f"\n        nn.Linear({inputs}, {outputs}), "
        f"nn.{_ACTIVATIONS[training.activation]}(),{when('dropout', ' nn.Dropout(dropout),')}"
        for inputs, outputs in pairwise(sizes)
    )
    momentum = f", momentum={training.momentum:g}" if training.optimiser == "sgd" else ""
    groups = when("l2", "groups") or "model.parameters()"
    decay = ", weight_decay=0" if training.optimiser == "adamw" else ""
    lines = [
        f"def epochs({options}seed={training.seed}):",
        '    """Trains a new network, and yields it after each epoch."""',
        "    torch.manual_seed(seed)",
        "    model = nn.Sequential(",
        f"        nn.Flatten(),{when('input_dropout', ' nn.Dropout(input_dropout),')}{layers}",
        f"        nn.Linear({sizes[-1]}, {data.classes or 1}),",
        "    )",
        "    weights = [p for p in model.parameters() if p.ndim == 2]  # Biases are not penalised."
        * bool({"l1", "l2", "weight_decay", "max_norm"} & {*used}),
        when("l2", "    biases = [p for p in model.parameters() if p.ndim == 1]"),
        when("l2", '    groups = [{"params": weights, "weight_decay": l2}, {"params": biases}]'),
        f"    optimiser = torch.optim.{_OPTIMISERS[training.optimiser]}({groups}, "
        f"lr={training.learning_rate:g}{momentum}{decay})",
        "    order = torch.Generator().manual_seed(seed)",
        f"    for _ in range({training.epochs}):",
        "        model.train()",
        "        X, y = train",
        when("augmentation", "        X = augmentation(X) if augmentation else X"),
        "        for batch in torch.randperm(len(y), "
        f"generator=order).split({training.batch_size or 'len(y)'}):",
        "            optimiser.zero_grad()",
        "            loss = loss_function(model(X[batch]), y[batch])",
        when("l1", "            loss = loss + l1 * sum(w.abs().sum() for w in weights)"),
        "            loss.backward()",
        when(
            "weight_decay",
            f"            for w in weights:\n                w.data *= 1 - {training.learning_rate:g} * "
            "weight_decay",
        ),
        "            optimiser.step()",
        when(
            "max_norm",
            "            for w in weights if max_norm else []:\n                w.data.renorm_(2, 0, "
            "max_norm)",
        ),
        "        yield model.eval()  # Ready to be evaluated.",
    ]
    return [
        "\n".join(
            filter(None, ["import numpy as np\nimport torch\nfrom torch import nn", imports, data.imports])
        ),
        *data.code,
        f"loss_function = nn.{'CrossEntropyLoss' if data.classes else 'MSELoss'}()",
        "\n".join(filter(None, lines)),
    ]


def _report(data: Data) -> str:
    error = ", test error {(outputs.argmax(1) != test[1]).float().mean():.1%}" * bool(data.classes)
    return f"""
def report(name, model):
    outputs = model(test[0]).detach()
    print(f"{{name}}: test loss {{loss_function(outputs, test[1]):.4g}}{error}")
"""


def pair(data: Data, training: Training, used: list[str], method: str, keywords: str) -> str:
    runs = f"""
*_, plain = epochs()
report("Without {method}", plain)
*_, helped = epochs({keywords})
report("With {method}", helped)
"""
    return blocks(*preamble(data, training, used), _report(data), runs)


def dropout(data: Data, recipe: Recipe, training: Training) -> str:
    return pair(data, training, options_of(recipe), "dropout", arguments(recipe))


def early_stopping(data: Data, training: Training, patience: int, min_delta: float) -> str:
    rule = f"""
patience, min_delta = {patience}, {min_delta:g}
best_loss, best_epoch = float("inf"), 1
for epoch, model in enumerate(epochs(), start=1):
    loss = loss_function(model(validation[0]), validation[1]).item()
    if loss < best_loss - min_delta:
        best_loss, best_epoch = loss, epoch
        best_weights = deepcopy(model.state_dict())  # Without a copy, they would go on changing.
    elif epoch - best_epoch >= patience:
        break
model.load_state_dict(best_weights)

*_, last = epochs()
report("Trained to the end", last)
report(f"Stopped at epoch {{epoch}}, restored to {{best_epoch}}", model)
"""
    return blocks(*preamble(data, training, [], "from copy import deepcopy"), _report(data), rule)
