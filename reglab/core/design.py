"""A user's table as numbers to fit. It needs no pandas, so neither does the process that trains."""

from dataclasses import dataclass

from .arrays import Array


@dataclass(frozen=True)
class Design:
    """Rows are shuffled. The first `training` of them are for fitting, and the rest for the test."""

    X: Array
    y: Array
    names: list[str]
    target: str
    classes: list[str]  # Empty for a numeric target.
    rows: Array  # Where each row is in the table, from 0.
    training: int

    @property
    def train(self) -> tuple[Array, Array]:
        return self.X[: self.training], self.y[: self.training]

    @property
    def test(self) -> tuple[Array, Array]:
        return self.X[self.training :], self.y[self.training :]
