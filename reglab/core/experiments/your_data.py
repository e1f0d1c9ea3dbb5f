"""Penalised fits on a user's table, and the tables to take away."""

import functools

import numpy as np
import pandas as pd

from ..arrays import Array
from ..design import Design
from ..linear.fitting import path_of
from ..linear.problem import Model
from ..linear.validation import validation_of
from .grids import Grid, lambdas
from .penalties import FOLDS, Penalised


@functools.cache
def diabetes() -> pd.DataFrame:
    from sklearn.datasets import load_diabetes  # Slow to import, and few views need it.

    return load_diabetes(as_frame=True, scaled=False).frame.rename(columns={"target": "progression"})


def lambda_grid(data: Design, model: Model) -> Grid:
    """Down from the power of ten that leaves next to nothing of any weight, whatever the units."""
    y = data.train[1]
    # No standardised column can pull harder than n · sd(y).
    reach = len(y) * (y.std() / model.l1_ratio if model.l1_ratio else 100) or 1.0
    highest = int(np.ceil(np.log10(reach)))
    lowest = min(highest, int(np.log10(len(y))) + 3) if 0 < model.l1_ratio < 1 else highest
    lowest -= 12 if model.degree > 1 else 6 if model.l1_ratio == 1 else 8
    return lambdas(lowest, highest, max(1, 110 // (highest - lowest)))


def penalised(data: Design, model: Model, lams: Grid, seed: int) -> Penalised:
    path = path_of(model, *data.train, lams)
    crossed = validation_of(model, *data.train, lams, FOLDS, seed)
    return Penalised(path, crossed, path.mse(*data.train), path.mse(*data.test))


def coefficients(data: Design, model: Model, lam: float) -> pd.DataFrame:
    """In the data's units: as on the page, and refitted with the test rows too."""
    terms = (
        data.names if model.degree == 1 else [f"{data.names[0]}^{power + 1}" for power in range(model.degree)]
    )
    fits = {
        "coefficient": path_of(model, *data.train, [lam]),
        "refitted on all rows": path_of(model, data.X, data.y, [lam]),
    }
    return pd.DataFrame(
        {"term": ["intercept", *terms]}
        | {name: np.r_[path.intercepts, path.coefs[0]] for name, path in fits.items()}
    )


def prepared(data: Design) -> pd.DataFrame:
    """What was fitted, with the target last."""
    table = pd.DataFrame(data.X, columns=data.names)
    table.insert(len(data.names), data.target, data.y, allow_duplicates=True)
    return table


def predictions_table(data: Design, predicted: dict[str, Array], row_names: pd.Index) -> pd.DataFrame:
    """In the table's own order. Rows count from 1, and those left out for gaps are missing."""

    def spelled(values: Array) -> Array:
        return np.array(data.classes)[values] if data.classes else values

    columns = {"row": data.rows + 1} | (
        {} if isinstance(row_names, pd.RangeIndex) else {"name": row_names.take(data.rows)}
    )
    columns["split"] = np.where(np.arange(len(data.y)) < data.training, "training", "test")
    columns |= {name: spelled(values) for name, values in {"actual": data.y, **predicted}.items()}
    return pd.DataFrame(columns).sort_values("row")


def linear_predictions(data: Design, model: Model, lam: float, row_names: pd.Index) -> pd.DataFrame:
    return predictions_table(
        data, {"predicted": path_of(model, *data.train, [lam]).predict(data.X)[0]}, row_names
    )
