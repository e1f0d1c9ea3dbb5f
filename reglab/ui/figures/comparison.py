"""The scenes of /compare. While the test set is sealed, none of its numbers leaves the server."""

import textwrap
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reglab.core.arrays import Array
from reglab.core.experiments.comparison import MEASURES, Comparison, Outcome
from reglab.core.experiments.methods import METHODS
from reglab.core.intervals import Difference, paired_difference
from reglab.ui.figures.marks import around, axes, axis, dots, hovering, line, upright
from reglab.ui.figures.scene import Chart, Dial, PerFrame, Readout, Scene, Slider, Spec, Text
from reglab.ui.figures.words import count, number, percent

_VERDICT_COLOURS = {"better": "@regularised", "worse": "@wrong", "no clear difference": "@truth"}


@dataclass(frozen=True)
class Standing:
    """A comparison as the viewer judges it."""

    result: Comparison
    measure: str
    baseline: str
    choice: str | None  # The entry that the viewer has committed to.

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        return self.result.tuned(MEASURES.index(self.measure))

    def scores(self, split: str) -> dict[str, Array]:
        return {
            name: getattr(outcome, split)[:, MEASURES.index(self.measure)]
            for name, outcome in self.outcomes.items()
        }

    def differences(self, split: str) -> dict[str, Difference]:
        scores = self.scores(split)
        return {name: paired_difference(own, scores[self.baseline]) for name, own in scores.items()}

    def spell(self, value: float) -> str:
        return percent(value) if self.measure == "Error" else number(value)

    def interval(self, difference: Difference) -> str:
        return f"{'+' * (difference.mean > 0)}{self.spell(difference.mean)} ± {self.spell(difference.margin)}"

    @property
    def slider(self) -> Slider:
        runs = len(self.result.seeds)
        return Slider(Dial("run", "Run", 1, 1, runs), np.arange(runs) + 1, seconds=runs)

    def table(self) -> pd.DataFrame:
        """For download: a row for each entry and seed."""
        frames = []
        for name, outcome in self.outcomes.items():
            columns: dict[str, object] = {
                "entry": name,
                "seed": self.result.seeds,
                "strength": outcome.candidate.strength,
            }
            for split in ["validation", "test"] if self.choice else ["validation"]:
                difference = self.differences(split)[name]
                columns |= dict(
                    zip([f"{split} loss", f"{split} error"], getattr(outcome, split).T, strict=True)
                )
                columns |= {
                    f"{split} {self.measure.lower()} less baseline": difference.each,
                    f"{split} mean difference": difference.mean,
                    f"{split} 95% margin": difference.margin,
                    f"{split} verdict": "baseline" if name == self.baseline else difference.verdict,
                }
            networks = len(outcome.candidate.recipes)
            costs = {
                "networks": networks,
                "epochs each": self.result.epochs[-1],
                "epoch kept": outcome.epoch_kept,
                "networks trained to tune": networks * len(self.result.tried[name]),
            }
            frames.append(pd.DataFrame(columns | costs))
        return pd.concat(frames, ignore_index=True)


def verdict_scene(standing: Standing) -> Scene:
    scores, differences, measure = (
        standing.scores("validation"),
        standing.differences("validation"),
        standing.measure.lower(),
    )
    readouts = []
    for name, outcome in standing.outcomes.items():
        difference, is_baseline, networks = (
            differences[name],
            name == standing.baseline,
            len(outcome.candidate.recipes),
        )
        cells: dict[str, Text] = {
            "Tuned setting": _setting(outcome),
            "Cost: networks × epochs": f"{networks} × {standing.result.epochs[-1]}",
            f"Validation {measure}": standing.spell(scores[name].mean()),
            "Less the baseline": "" if is_baseline else standing.interval(difference),
            "Verdict": "baseline" if is_baseline else difference.verdict,
            f"Test {measure}": standing.spell(standing.scores("test")[name].mean())
            if standing.choice
            else "sealed",
        }
        label = f"{name} (chosen)" if name == standing.choice else name
        readouts.append(
            Readout(label, "@plain" if is_baseline else _VERDICT_COLOURS[difference.verdict], cells)
        )

    rows, seeds = np.arange(len(scores)), np.array(list(scores.values()))
    gaps = np.array([each.each for each in differences.values()])
    ends = np.array([[each.mean - each.margin, each.mean + each.margin] for each in differences.values()])
    intervals = [upright(0, (-1, len(rows)), "@ink", dash="solid"), *_each_seed(gaps)]
    for row, (name, difference) in enumerate(differences.items()):
        if name != standing.baseline:
            colour = _VERDICT_COLOURS[difference.verdict]
            intervals += [
                line(ends[row], [row, row], colour, width=3),
                dots([difference.mean], [row], colour, size=11, symbol="diamond"),
            ]
    means = [*_each_seed(seeds), dots(seeds.mean(axis=1), rows, "@validation", "Mean", 12, "diamond")]
    names = axis(
        "",
        (len(rows) - 0.5, -0.5),
        tickvals=rows,
        ticktext=["<br>".join(textwrap.wrap(name, 28)) for name in scores],
        automargin=True,
    )
    share = {"tickformat": ".0%"} if measure == "error" else {}
    charts = [
        Chart(
            f"The validation {measure}", means, axes(axis(standing.measure, around(seeds), **share), names)
        ),
        Chart(
            "The difference, with its 95% interval",
            intervals,
            axes(axis("Less the baseline; lower is better", around(gaps, ends), **share), names),
        ),
    ]
    return Scene(standing.slider, readouts, [charts], sentence(standing))


def _setting(outcome: Outcome) -> str:
    kept = f"epoch {outcome.epoch_kept.mean():.0f}" * outcome.candidate.stops_early
    return ", ".join(filter(None, [outcome.candidate.strength, kept])) or "–"


def _each_seed(values: Array) -> list[Spec]:
    rows = np.arange(len(values))
    every = hovering(
        dots(values.ravel(), rows.repeat(values.shape[1]), "@truth/0.7", "Each run", 6), "%{x:.4~g}"
    )
    return [every, dots(PerFrame(values.T), rows, "@ink", "This run", 10, "circle-open")]


def sentence(standing: Standing) -> str:
    measure, baseline, choice = standing.measure.lower(), standing.baseline, standing.choice
    if choice:
        tests = {name: own.mean() for name, own in standing.scores("test").items()}
        place = 1 + sum(other < tests[choice] for other in tests.values())
        difference = standing.differences("test")[choice]
        against = (
            ""
            if choice == baseline
            else f" Against the baseline on test data: {standing.interval(difference)}, {difference.verdict}."
        )
        validated = standing.spell(standing.scores("validation")[choice].mean())
        return (
            f"You chose “{choice}”. Its test {measure} is {standing.spell(tests[choice])}, "
            f"where validation said {validated}. "
            f"On test data it ranks {place} of {len(tests)}.{against} To choose again, take another seed."
        )
    scores = standing.scores("validation")
    ranked = sorted(scores, key=lambda name: scores[name].mean())
    if len(ranked) == 1:
        return "Add another entry to compare with."
    verdicts = [each.verdict for name, each in standing.differences("validation").items() if name != baseline]
    counted = f"{verdicts.count('better')} of {count(len(verdicts), 'other')} clearly beat “{baseline}”."
    if len(ranked) == 2:
        other = ranked[ranked[0] == baseline]
        difference = standing.differences("validation")[other]
        apart = [method for method in METHODS if (method in other) != (method in baseline)]
        fairness = f"They differ in {apart[0]} alone."
        if len(apart) > 1:
            fairness = (
                f"But they differ in {' and '.join(apart)}, so this is no fair test of any one of those."
            )
        return (
            f"“{other}” against “{baseline}”: {standing.interval(difference)} in validation {measure}, "
            f"so {difference.verdict}. {fairness}"
        )
    clear = paired_difference(scores[ranked[0]], scores[ranked[1]]).verdict == "better"
    return (
        f"{counted} “{ranked[0]}” has the lowest validation {measure}, "
        f"{'and is' if clear else 'but is not'} clearly ahead of “{ranked[1]}”."
    )
