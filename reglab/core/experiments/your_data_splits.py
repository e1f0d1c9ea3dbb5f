"""Whether a penalty helps on a table: every method, tuned and tested on each of many splits."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..design import Design
from ..intervals import Difference, paired_difference
from ..limits import Refusal
from ..linear.fitting import path_of
from ..linear.logistic import SeparableClasses
from ..linear.problem import Model
from ..progress import Progress, part_of, unwatched
from ..tables.encoding import Encoder, Request
from ..tables.suspicions import giveaways
from .penalties import PENALTIES
from .your_data import COARSE, COARSE_COST, LIMIT_SECONDS, estimated_seconds, lambda_grid, validated

MEAN, UNPENALISED = "The mean alone", "No penalty"
MOST_SPLITS, FEWEST_SPLITS = 20, 5
ROUNDING = 1e-12  # Of the mean's error. Errors below it are all alike.


@dataclass(frozen=True, kw_only=True)
class Splits:
    family: str
    errors: dict[str, Array]  # NaN where there is no optimum.
    weights: dict[str, Array]  # For each penalty, (splits, weights).
    names: list[str]
    test_ratio: float  # Test rows for each training row.
    giveaways: list[str]

    @property
    def baseline(self) -> str:
        return MEAN if np.isnan(self.errors[UNPENALISED]).any() else UNPENALISED

    def kept(self, penalty: str) -> Array:
        """For each weight, the share of the splits in which it is not zero."""
        return np.mean(self.weights[penalty] != 0, axis=0)

    def log_ratio(self, method: str, baseline: str) -> Difference:
        """Of the errors. As a ratio, one split on which a fit explodes cannot drown all the others."""
        floor = ROUNDING * self.errors[MEAN].mean()
        own, other = (np.log(np.maximum(self.errors[name], floor)) for name in (method, baseline))
        return paired_difference(own, other, overlap=self.test_ratio)


def split_count(encoder: Encoder, model: Model) -> int:
    seconds = len(PENALTIES) * COARSE_COST * estimated_seconds(len(encoder.y), len(encoder.names), model)
    if FEWEST_SPLITS * seconds > LIMIT_SECONDS:
        raise Refusal(
            f"{FEWEST_SPLITS} splits of this table would take about {FEWEST_SPLITS * seconds:,.0f} s, and "
            f"the limit is {LIMIT_SECONDS:g} s. Use fewer predictors or fewer rows, or judge by one split."
        )
    return min(MOST_SPLITS, int(LIMIT_SECONDS / seconds))


def repeated_splits(
    table: pd.DataFrame, request: Request, model: Model, progress: Progress = unwatched
) -> Splits:
    """`model` gives the degree and the family. In time order, the splits end ever later, from half way on."""
    encoder = Encoder(table, request)
    count, errors, weights = split_count(encoder, model), [], []
    for split in range(count):
        seed = MOST_SPLITS * request.seed + split
        data = encoder.design(seed, used_share=0.5 + 0.5 * (split + 1) / count)
        own_errors, own_weights = _one_split(data, model, seed, part_of(progress, split, count))
        errors.append(own_errors)
        weights.append(own_weights)
    return Splits(
        family=model.family,
        errors={name: np.array([each[name] for each in errors]) for name in errors[0]},
        weights={name: np.array([each[name] for each in weights]) for name in weights[0]},
        names=encoder.names,
        test_ratio=(len(data.y) - data.training) / data.training,
        giveaways=giveaways(encoder),
    )


def _one_split(
    data: Design, model: Model, seed: int, progress: Progress
) -> tuple[dict[str, float], dict[str, Array]]:
    errors, weights = {MEAN: _error_of_the_mean(data, model)}, {}
    try:
        errors[UNPENALISED] = path_of(model, *data.train, [0]).loss(*data.test)[0]
    except SeparableClasses:
        errors[UNPENALISED] = np.nan
    for place, (name, l1_ratio) in enumerate(PENALTIES.items()):
        own = replace(model, l1_ratio=l1_ratio)
        lams = lambda_grid(data, own, COARSE)[1:]
        crossed = validated(data, own, lams, seed, part_of(progress, place, len(PENALTIES)))
        path = path_of(own, *data.train, [crossed.lam_min])
        errors[name], weights[name] = path.loss(*data.test)[0], path.weights[0]
    return errors, weights


def _error_of_the_mean(data: Design, model: Model) -> float:
    """A fit to a column that never varies is the mean, or the share of each class."""
    (_, trained), (_, tested) = data.train, data.test
    path = path_of(Model(family=model.family), np.zeros(len(trained)), trained, [1])
    return path.loss(np.zeros(len(tested)), tested)[0]
