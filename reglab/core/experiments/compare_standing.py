"""A comparison as a viewer judges it: by one measure, against one baseline."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..arrays import Array
from ..intervals import Difference, paired_difference
from .compare import MEASURES, Comparison, Outcome


@dataclass(frozen=True)
class Standing:
    result: Comparison
    measure: str
    baseline: str
    choice: str | None  # The entry that the viewer has committed to, which opens the test set.

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        return self.result.tuned(MEASURES.index(self.measure))

    def scores(self, split: str) -> dict[str, Array]:
        column = MEASURES.index(self.measure)
        return {name: getattr(outcome, split)[:, column] for name, outcome in self.outcomes.items()}

    def means(self, split: str) -> dict[str, float]:
        """Rounded, so that two entries with as many wrong answers tie exactly."""
        return {name: round(float(own.mean()), 12) for name, own in self.scores(split).items()}

    def differences(self, split: str) -> dict[str, Difference]:
        scores = self.scores(split)
        return {name: paired_difference(own, scores[self.baseline]) for name, own in scores.items()}

    def table(self) -> pd.DataFrame:
        """For download: a row for each entry and seed."""
        return pd.concat([self._rows(name) for name in self.outcomes], ignore_index=True)

    def _rows(self, name: str) -> pd.DataFrame:
        outcome = self.outcomes[name]
        rows = pd.DataFrame(
            {"entry": name, "seed": self.result.seeds, "strength": outcome.candidate.strength}
        )
        for split in ["validation", "test"] if self.choice else ["validation"]:
            difference = self.differences(split)[name]
            rows[[f"{split} loss", f"{split} error"]] = getattr(outcome, split)
            rows[f"{split} {self.measure.lower()} less baseline"] = difference.each
            rows[f"{split} mean difference"] = difference.mean
            rows[f"{split} 95% margin"] = difference.margin
            rows[f"{split} verdict"] = "baseline" if name == self.baseline else difference.verdict
        rows["networks"] = networks = len(outcome.candidate.recipes)
        rows["epochs each"] = self.result.epochs[-1]
        rows["epoch kept"] = outcome.epoch_kept
        rows["networks trained to tune"] = networks * len(self.result.tried[name])
        return rows
