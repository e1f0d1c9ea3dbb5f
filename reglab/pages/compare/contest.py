"""What every scene of /compare is made from."""

from dataclasses import dataclass

import numpy as np

from reglab.core.experiments.compare import compare
from reglab.core.experiments.compare_standing import Standing
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.core.shapes import Task
from reglab.ui.charts.scene import Dial, Slider
from reglab.ui.work.queue import trained


@dataclass(frozen=True, kw_only=True)
class Contest:
    """What is trained, and how the viewer judges it."""

    source: Task | Digits
    entries: tuple[str, ...]
    training: Training
    runs: int
    measure: str
    baseline: str
    choice: str | None = None
    was_opened: bool = False  # Whether the viewer has seen this test set, for this choice or another.

    def standing(self) -> Standing:
        result = trained(compare, self.source, self.entries, self.training, self.runs)
        return Standing(result, self.measure, self.baseline, self.choice)

    @property
    def slider(self) -> Slider:
        dial = Dial("run", "Run", default=1, low=1, high=self.runs)
        return Slider(dial, np.arange(self.runs) + 1, seconds=self.runs)
