"""A table as the page holds it: an example, or what a viewer's upload has been read as."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeVar

import pandas as pd

from reglab.core.experiments import your_data_examples as examples
from reglab.core.tables import splitting
from reglab.core.tables.encoding import Request
from reglab.core.tables.roles import IDENTIFIER, ROW_NUMBER, unsuitable_columns
from reglab.ui.work.cache import RUNS, SCENES, Cache
from reglab.ui.work.queue import queued

Result = TypeVar("Result")
DIABETES, PRODUCTS, CANCER = "Diabetes example", "Diabetes with products", "Breast cancer"
EXAMPLES = {
    DIABETES: ("Diabetes (Efron and others, 2004)", examples.diabetes),
    PRODUCTS: ("Diabetes with products", examples.diabetes_with_products),
    CANCER: ("Breast cancer (Wolberg and others, 1995)", examples.breast_cancer),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    name: str
    frame: pd.DataFrame = field(repr=False)
    example: str = ""  # Its key in EXAMPLES. An upload has none.
    untyped: tuple[str, ...] = ()  # The columns that an odd cell has left as text.
    scenes: Cache = SCENES
    runs: Cache = RUNS

    @property
    def is_private(self) -> bool:
        return not self.example

    @cached_property
    def unsuitable(self) -> dict[str, str]:
        return unsuitable_columns(self.frame) | dict.fromkeys(self.untyped, "has an odd cell")

    @cached_property
    def gaps(self) -> pd.Series:
        """How many each column has."""
        return self.frame.isna().sum()

    @cached_property
    def copied_rows(self) -> int:
        """How many rows repeat an earlier one."""
        naming = [name for name, reason in self.unsuitable.items() if reason in (IDENTIFIER, ROW_NUMBER)]
        copies = splitting.copies(self.frame.drop(columns=naming))
        return 0 if copies is None else len(copies) - copies.max() - 1

    def work(
        self,
        experiment: Callable[..., Result],
        request: Request,
        *settings: object,
        light: bool = False,
        verb: str = "fit",
    ) -> Result:
        """`experiment(frame, request, *settings)`, kept where only those who may see this table find it."""
        key = (self, request, settings)
        return queued(
            experiment, self.frame, request, *settings, cache=self.runs, key=key, light=light, verb=verb
        )

    def subject(self, request: Request, view: str) -> str:
        """What a private scene is of, in a form that gives nothing away."""
        return (
            f"{hash((self, request.target, request.predictors, request.log_target, view)):x}"
            if self.is_private
            else ""
        )


@cache
def example(key: str) -> Table:
    name, load = EXAMPLES[key]
    return Table(name=name, frame=load(), example=key)
