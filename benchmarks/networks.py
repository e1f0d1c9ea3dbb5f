"""How many times faster training is than the plain torch loop: python -m benchmarks.networks"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import torch
from torch import nn

from benchmarks.timing import seconds, speed_up
from reglab.core import Recipe, Training
from reglab.core.experiments import compare
from reglab.core.networks.jobs import Job
from reglab.core.networks.training import train_jobs
from reglab.core.shapes import Task


def plain_loop(job: Job, recipe: Recipe) -> list[float]:
    """One network the usual way, measured on the same splits at the same epochs."""
    training, layers = job.training, list[nn.Module]()
    *hidden, last = pairwise(training.sizes(job.data))
    for sizes in hidden:
        layers += [nn.Linear(*sizes), nn.ReLU(), *[nn.Dropout(recipe.dropout)] * bool(recipe.dropout)]
    model, loss_of = nn.Sequential(*layers, nn.Linear(*last)), nn.CrossEntropyLoss()
    optimiser = torch.optim.Adam(model.parameters(), training.learning_rate, weight_decay=recipe.l2)
    splits = [(torch.tensor(X), torch.tensor(y)) for X, y in job.data.splits]
    (X, y), checkpoints, measured = splits[0], set(job.epochs.tolist()), []
    for epoch in range(1, training.epochs + 1):
        model.train()
        for inputs, targets in zip(X.split(job.batch_size), y.split(job.batch_size), strict=True):
            optimiser.zero_grad()
            loss = loss_of(
                model(
                    inputs + recipe.augmentation.noise * torch.randn_like(inputs)
                    if recipe.augmentation
                    else inputs
                ),
                targets,
            )
            if recipe.l1:
                loss = loss + recipe.l1 * sum(
                    each.abs().sum() for each in model.parameters() if each.ndim == 2
                )
            loss.backward()
            optimiser.step()
        if epoch in checkpoints:
            model.eval()
            with torch.no_grad():
                for inputs, targets in splits:
                    outputs = model(inputs)
                    measured += [
                        loss_of(outputs, targets).item(),
                        (outputs.argmax(1) != targets).float().mean().item(),
                    ]
    return measured


def race(what: str, jobs: Sequence[Job], least: float = 0, rounds: int = 5) -> None:
    ours, theirs = seconds(
        lambda: train_jobs(jobs),
        lambda: [plain_loop(job, recipe) for job in jobs for recipe in job.recipes],
        rounds=rounds,
    )
    speed_up(what, ours, theirs, least)


def rates(count: int, task: Task, training: Training) -> list[Job]:
    data = task.dataset()
    recipes = [Recipe(dropout=0.5 * place / (count - 1)) for place in range(count)]
    return [Job(replace(data, test=None), recipes, training)]


if __name__ == "__main__":
    torch.set_num_threads(1)  # Its faster setting at these sizes.
    race("A pair at width 64", rates(2, Task(), Training((64, 64))), 2)
    race("A sweep of 8 at width 64", rates(8, Task(), Training((64, 64))), 4)
    race(
        "The default comparison",
        compare.comparison_jobs(Task(), compare.DEFAULT_ENTRIES, Training(), compare.SEEDS),
        4,
        rounds=2,
    )
    race("A pair on 500 points in batches of 32", rates(2, Task(n=500), Training(batch_size=32, epochs=50)))
    race("A pair with 4 layers of 256, on 500 points", rates(2, Task(n=500), Training((256,) * 4, epochs=50)))
