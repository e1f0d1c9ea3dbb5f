"""The same network on handwritten digits, with and without augmentation."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..images.augmentation import Augmentation
from ..images.digits import MAX_TRAINING, Digits
from ..networks.jobs import Job
from ..networks.results import Curves, Run
from ..networks.scoring import score
from ..networks.settings import Recipe, Training
from ..networks.training import train_jobs, undiverged
from ..progress import Progress, unwatched
from .grids import Grid

GENTLE = Augmentation(rotation=12, translation=2, scale=0.1)
DEFAULT_TRAINING = Training(hidden=(128, 128), learning_rate=0.003, batch_size=64, epochs=100)
CHECKPOINTS = 20
SIZES = (100, 300, 1000, MAX_TRAINING)


def pair(
    digits: Digits,
    augmentation: Augmentation,
    training: Training,
    epochs: Grid,
    progress: Progress = unwatched,
) -> list[Run]:
    """`probed` holds the digit that each network reads in each test image."""
    data, test = replace(digits.dataset(), test=None), digits.test()
    job = Job(data, [Recipe(), Recipe(augmentation=augmentation)], training, epochs, test.X)
    runs = []
    for run in train_jobs([job], progress)[0]:
        assert run.probed is not None
        read = run.probed.argmax(axis=-1).astype(np.uint8)
        runs.append(replace(run, test=Curves(*score(run.probed, test.y)), probed=read))
    return runs


def confusions(read: Array, labels: Array) -> Array:
    """How often each pair of digits is taken for each other, at [smaller, larger]."""
    counts = np.bincount(10 * labels + read, minlength=100).reshape(10, 10)
    return np.triu(counts + counts.T, 1)


def epochs_on(size: int, training: Training) -> int:
    """As many images in all as the usual size sees, rounded up to whole epochs."""
    return -(-training.epochs * Digits.n // size)


def by_size(
    digits: Digits,
    augmentation: Augmentation,
    training: Training,
    sizes: Grid = SIZES,
    progress: Progress = unwatched,
) -> Array:
    """Test errors as (sizes, without or with)."""
    recipes = [Recipe(), Recipe(augmentation=augmentation)]
    jobs = [
        Job(
            replace(digits, n=size).dataset(),
            recipes,
            replace(training, epochs=epochs_on(size, training)),
            (),
        )
        for size in map(int, sizes)
    ]
    return np.array(
        [[run.test.error[-1] for run in undiverged(runs) if run.test] for runs in train_jobs(jobs, progress)]
    )
