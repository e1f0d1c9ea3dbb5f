"""The tables to take away from /your_data."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..arrays import Array
from ..linear.fitting import path_of
from ..linear.problem import Model
from ..progress import Progress, unwatched
from ..tables.encoding import Encoder, Request
from ..tables.export import to_csv
from ..tables.roles import naming_columns


def csv_of(make: Callable[..., pd.DataFrame], *settings: object, progress: Progress = unwatched) -> bytes:
    return to_csv(make(*settings), progress)


def term_names(names: list[str], model: Model) -> list[str]:
    return names if model.degree == 1 else [f"{names[0]}^{power + 1}" for power in range(model.degree)]


def coefficients(table: pd.DataFrame, request: Request, model: Model, lam: float) -> pd.DataFrame:
    """In the data's units: as on the page, and refitted with the test rows too."""
    data = Encoder(table, request).design()
    result = pd.DataFrame({"term": ["intercept", *term_names(data.names, model)]})
    for name, rows in {"coefficient": data.train, "refitted on all rows": (data.X, data.y)}.items():
        path = path_of(model, *rows, [lam])
        result[name] = np.r_[path.intercepts, path.coefs[0]]
    return result.assign(**{"lambda": lam, "l1_ratio": model.l1_ratio})


def prepared(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """What was fitted, with the target last."""
    data = Encoder(table, request).design()
    # Whole zeros and ones are far quicker to write.
    columns = [column.astype(np.uint8) if np.isin(column, [0, 1]).all() else column for column in data.X.T]
    return pd.DataFrame(dict(enumerate([*columns, data.y]))).set_axis([*data.names, data.target], axis=1)


def linear_predictions(table: pd.DataFrame, request: Request, model: Model, lam: float) -> pd.DataFrame:
    data = Encoder(table, request).design()
    predicted = path_of(model, *data.train, [lam]).predict(data.X)[0]
    columns = {"predicted": (predicted > 0.5).astype(int) if data.classes else predicted}
    result = predictions(table, request, columns)
    if data.classes:
        result[f"probability of {data.classes[1]}"] = pd.Series(predicted)
    return result.assign(**{"lambda": lam})


def predictions(table: pd.DataFrame, request: Request, predicted: dict[str, Array]) -> pd.DataFrame:
    """In the table's own order, with whatever names its rows. Rows count from 1."""
    data = Encoder(table, request).design()
    names = table[naming_columns(table)].take(data.rows)
    if not isinstance(table.index, pd.RangeIndex):
        names = names.reset_index(names="name", allow_duplicates=True)
    columns = {"split": np.where(np.arange(len(data.y)) < data.training, "training", "test")}
    for name, values in {"actual": data.y, **predicted}.items():
        columns[name] = np.array(data.classes)[values] if data.classes else values
        if request.log_target:
            columns |= {name: np.exp(values), f"{name} log": values}
    parts = [pd.DataFrame({"row": data.rows + 1}), names.reset_index(drop=True), pd.DataFrame(columns)]
    return pd.concat(parts, axis=1).take(np.argsort(data.rows))
