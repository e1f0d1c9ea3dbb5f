"""A user's table as numbers to fit."""

from dataclasses import dataclass

from .arrays import Array
from .linear.folds import Folds

SHOWN_ROWS = 400  # Of each split. Charts thin the points; fits use them all.


@dataclass(frozen=True, kw_only=True)
class Design:
    """The first `training` rows are for fitting, and the rest for the test."""

    X: Array
    y: Array
    names: list[str]
    target: str
    classes: list[str]  # What y's 0, 1, … stand for. Empty for a numeric target.
    rows: Array  # Where each row is in the table, from 0.
    training: int
    before_validation: int  # Networks keep the training rows from here on back for validation.
    folds: Folds  # With `groups`, how to cross-validate the training rows.
    groups: Array | None

    @property
    def train(self) -> tuple[Array, Array]:
        return self.X[: self.training], self.y[: self.training]

    @property
    def test(self) -> tuple[Array, Array]:
        return self.X[self.training :], self.y[self.training :]


@dataclass(frozen=True, kw_only=True)
class Outline:
    """As much of a design as its charts and scripts need, however large it is."""

    names: list[str]
    target: str
    classes: list[str]
    rows: Array
    training: int
    before_validation: int
    shown_train: tuple[Array, Array]  # The first predictor, and the target.
    shown_test: tuple[Array, Array]
    x_span: tuple[float, float]
    y_span: tuple[float, float]
    training_sd: float
    test_variance: float

    @classmethod
    def of(cls, data: Design) -> "Outline":
        train, test = ((X[:SHOWN_ROWS, 0].copy(), y[:SHOWN_ROWS]) for X, y in (data.train, data.test))
        return cls(
            names=data.names,
            target=data.target,
            classes=data.classes,
            rows=data.rows,
            training=data.training,
            before_validation=data.before_validation,
            shown_train=train,
            shown_test=test,
            x_span=(data.X[:, 0].min(), data.X[:, 0].max()),
            y_span=(data.y.min(), data.y.max()),
            training_sd=float(data.train[1].std()),
            test_variance=float(data.test[1].var()),
        )
