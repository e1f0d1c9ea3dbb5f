"""Checks what a page opens with, on 20 seeds: python -m benchmarks.claims NAME --first-seed N"""

import argparse
import math
import sys
from statistics import median
from typing import Any, NamedTuple

from benchmarks.answers import Opener, opener
from reglab.pages import open_link
from reglab.ui.links import parse_link

SEEDS, NEEDED = 20, 18
LEAST_CUTS = {"augmentation": 1 / 3}  # Of the median.


class Trial(NamedTuple):
    holds: bool
    without: float  # The error without the lesson's remedy.
    remedied: float


def _lower(column: str, without: dict[str, Any], remedied: dict[str, Any]) -> Trial:
    return Trial(remedied[column] < without[column], without[column], remedied[column])


def overfitting(opened: Opener) -> Trial:
    """Of degrees that are fixed beforehand: the best of all degrees would win by its definition."""
    rows: list[dict[str, Any]] = [opened(degree=degree).readouts["Least squares"] for degree in (13, 3)]
    flexible, cubic = rows
    trial = _lower("Validation error", flexible, cubic)
    return trial._replace(holds=trial.holds and flexible["Training error"] < cubic["Training error"])


def ridge_lasso(opened: Opener) -> Trial:
    rows = opened().readouts
    return _lower("Test error", rows["No penalty (λ = 0)"], rows["Ridge"])


def bias_variance(opened: Opener) -> Trial:
    """The opening λ trades variance for bias, and it and "Least error" beat both ends of the slider."""
    scene, error = opened().scene, "= Expected test error"
    assert scene and scene.slider
    lams: list[dict[str, float]] = [
        {"lam": 0},
        {},
        {"lam": 10000},
        {"lam": scene.slider.jumps["Least error"]},
    ]
    rows: list[dict[str, Any]] = [opened(**lam).readouts["Over 60 sets"] for lam in lams]
    none, some, heavy, least = rows
    traded = none["+ Variance"] > some["+ Variance"] > heavy["+ Variance"]
    traded &= none["Bias²"] < some["Bias²"] < heavy["Bias²"]
    trial = _lower(error, none, some)
    return trial._replace(holds=trial.holds and traded and least[error] <= some[error] < heavy[error])


def dropout(opened: Opener) -> Trial:
    """Fewer mistakes on the test set, and a test loss below that of tossing a coin."""
    rows: dict[str, Any] = opened().readouts
    without, remedied = (1 - rows[f"{which} dropout"]["Test accuracy"] for which in ("Without", "With"))
    return Trial(remedied < without and rows["With dropout"]["Test loss"] < math.log(2), without, remedied)


def early_stopping(opened: Opener) -> Trial:
    rows = opened().readouts
    return _lower("Test loss", rows["Last epoch"], rows["Best checkpoint"])


def augmentation(opened: Opener) -> Trial:
    rows: dict[str, Any] = opened().readouts
    without, remedied = (1 - rows[f"{which} augmentation"]["Test accuracy"] for which in ("Without", "With"))
    return Trial(remedied < without, without, remedied)


CLAIMS = {
    claim.__name__: claim
    for claim in (overfitting, ridge_lasso, bias_variance, dropout, early_stopping, augmentation)
}


def trial(name: str, seed: int) -> Trial:
    """On the settings that the page's bare address opens with."""
    return CLAIMS[name](opener(name, parse_link(open_link(name).link)[1], seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=CLAIMS)
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    trials = []
    for seed in range(asked.first_seed, asked.first_seed + SEEDS):
        trials.append(own := trial(asked.name, seed))
        verdict = "holds" if own.holds else "FAILS"
        print(f"seed {seed}: {own.without:.4g} without, {own.remedied:.4g} with: {verdict}", flush=True)
    held, without, remedied = zip(*trials, strict=True)
    cut = 1 - median(remedied) / median(without)
    print(f"median: {median(without):.4g} without, {median(remedied):.4g} with, a cut of {cut:.0%}")
    print(f"{sum(held)}/{SEEDS}")
    return int(sum(held) < NEEDED or cut < LEAST_CUTS.get(asked.name, cut))


if __name__ == "__main__":
    sys.exit(main())
