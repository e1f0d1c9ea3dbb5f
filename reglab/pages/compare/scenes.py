"""The verdict of /compare. While the test set is sealed, none of its numbers leaves the server."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reglab.core.experiments.compare import Outcome, compare
from reglab.core.experiments.compare_standing import Standing
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.core.shapes import Task
from reglab.pages.compare.sentences import interval, sentence, spell
from reglab.ui.charts.comparisons import VERDICT_COLOURS, each_run, interval_marks, row_axis
from reglab.ui.charts.marks import around, axes, axis, dots, upright
from reglab.ui.charts.scene import Cell, Cells, Chart, Dial, Readout, Scene, Slider, Spec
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
    choice: str | None

    def standing(self) -> Standing:
        result = trained(compare, self.source, self.entries, self.training, self.runs)
        return Standing(result, self.measure, self.baseline, self.choice)

    @property
    def slider(self) -> Slider:
        dial = Dial("run", "Run", default=1, low=1, high=self.runs)
        return Slider(dial, np.arange(self.runs) + 1, seconds=self.runs)


def verdict_scene(contest: Contest) -> Scene:
    standing = contest.standing()
    return Scene(
        slider=contest.slider,
        readouts=[_readout(standing, name) for name in standing.outcomes],
        rows=[[_scores_chart(standing), _differences_chart(standing)]],
        sentence=sentence(standing),
    )


def _readout(standing: Standing, name: str) -> Readout:
    outcome, difference = standing.outcomes[name], standing.differences("validation")[name]
    measure, is_baseline = standing.measure.lower(), name == standing.baseline

    def mean(split: str) -> Cell:
        return Cell(standing.scores(split)[name].mean(), partial(spell, standing))

    cells: Cells = {
        "Tuned setting": _setting(outcome),
        "Cost: networks × epochs": f"{len(outcome.candidate.recipes)} × {standing.result.epochs[-1]}",
        f"Validation {measure}": mean("validation"),
        "Less the baseline": ""
        if is_baseline
        else Cell(difference.mean, lambda _: interval(standing, difference)),
        "Verdict": "baseline" if is_baseline else difference.verdict,
        f"Test {measure}": mean("test") if standing.choice else "sealed",
    }
    label = f"{name} (chosen)" if name == standing.choice else name
    return Readout(label, "@plain" if is_baseline else VERDICT_COLOURS[difference.verdict], cells)


def _setting(outcome: Outcome) -> str:
    parts = [outcome.candidate.strength] if outcome.candidate.strength else []
    if outcome.candidate.stops_early:
        parts.append(f"epoch {outcome.epoch_kept.mean():.0f}")
    return ", ".join(parts) or "–"


def _scores_chart(standing: Standing) -> Chart:
    runs = np.array(list(standing.scores("validation").values()))
    means = dots(runs.mean(axis=1), np.arange(len(runs)), "@validation", "Mean", 12, "diamond")
    layout = _by_entry(standing, axis(standing.measure, around(runs)))
    return Chart(f"The validation {standing.measure.lower()}", [*each_run(runs, "run"), means], layout)


def _differences_chart(standing: Standing) -> Chart:
    differences = standing.differences("validation")
    runs = np.array([each.each for each in differences.values()])
    ends = np.array([each.ends for each in differences.values()])
    traces = [upright(0, (-1, len(runs)), "@ink", dash="solid"), *each_run(runs, "run")]
    for row, (name, difference) in enumerate(differences.items()):
        if name != standing.baseline:
            traces += interval_marks(row, difference.mean, ends[row], difference.verdict)
    layout = _by_entry(standing, axis("Less the baseline; lower is better", around(runs, ends)))
    return Chart("The difference, with its 95% interval", traces, layout)


def _by_entry(standing: Standing, x: Spec) -> Spec:
    return axes(x | {"tickformat": ".0%"} if standing.measure == "Error" else x, row_axis(standing.outcomes))
