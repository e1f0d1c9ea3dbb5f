"""The verdict of /compare. While the test set is sealed, none of its numbers leaves the server."""

from functools import partial

import numpy as np

from reglab.core.experiments.compare import Outcome
from reglab.core.experiments.compare_standing import Standing
from reglab.pages.compare.contest import Contest
from reglab.pages.compare.sentences import interval, sentence, spell
from reglab.ui.charts.annotations import captions
from reglab.ui.charts.comparisons import VERDICT_COLOURS, each_run, interval_marks, row_axis
from reglab.ui.charts.marks import around, axes, axis, dots, upright
from reglab.ui.charts.scene import Cell, Cells, Chart, Readout, Scene, Spec


def verdict_scene(contest: Contest) -> Scene:
    standing = contest.standing()
    return Scene(
        slider=contest.slider,
        readouts=[_readout(standing, name, contest.was_opened) for name in standing.outcomes],
        rows=[[_scores_chart(standing), _differences_chart(standing)]],
        sentence=sentence(standing),
    )


def _readout(standing: Standing, name: str, was_opened: bool) -> Readout:
    outcome, difference = standing.outcomes[name], standing.differences("validation")[name]
    measure, is_baseline = standing.measure.lower(), name == standing.baseline

    def mean(split: str) -> Cell:
        return Cell(standing.means(split)[name], partial(spell, standing))

    cells: Cells = {
        "Tuned setting": _setting(outcome),
        "Cost: networks × epochs": f"{len(outcome.candidate.recipes)} × {standing.result.epochs[-1]}",
        f"Validation {measure}": mean("validation"),
        "Difference from baseline": ""
        if is_baseline
        else Cell(difference.mean, lambda _: interval(standing, difference)),
        "Verdict": "baseline" if is_baseline else difference.verdict,
        f"Test {measure}": mean("test") if standing.choice else "already used" if was_opened else "sealed",
    }
    label = f"{name} (chosen)" if name == standing.choice else name
    return Readout(label, "@plain" if is_baseline else VERDICT_COLOURS[difference.verdict], cells)


def _setting(outcome: Outcome) -> str:
    parts = [outcome.candidate.strength] if outcome.candidate.strength else []
    if outcome.candidate.stops_early:
        parts.append(f"epoch {outcome.epoch_kept.mean():.0f}")
    return ", ".join(parts) or "–"


def _scores_chart(standing: Standing) -> Chart:
    runs, title = (
        np.array(list(standing.scores("validation").values())),
        f"Validation {standing.measure.lower()}",
    )
    means = dots(runs.mean(axis=1), np.arange(len(runs)), "@validation", "Mean of the runs", 12, "diamond")
    layout = _by_entry(standing, axis(f"{title} (lower is better)", around(runs)))
    return Chart("How each entry scores", [*each_run(runs, "run"), means], layout, name="scores")


def _differences_chart(standing: Standing) -> Chart:
    differences = standing.differences("validation")
    runs = np.array([each.each for each in differences.values()])
    ends = np.array([each.ends for each in differences.values()])
    traces = [upright(0, (-1, len(runs)), "@ink", dash="solid"), *each_run(runs, "run")]
    for row, (name, difference) in enumerate(differences.items()):
        if name != standing.baseline:
            traces += interval_marks(row, difference.mean, ends[row], difference.verdict)
    # Room on both sides of zero, for their names.
    reach = float(np.abs(np.r_[runs.ravel(), ends.ravel()]).max()) or 0.01
    span = around(runs, ends, [-reach / 4, reach / 4])
    traces += _sides(list(differences).index(standing.baseline))
    layout = _by_entry(standing, axis(f"{standing.measure} minus the baseline's, in the same run", span))
    return Chart("The difference, with its 95% interval", traces, layout, name="difference")


def _sides(row: int) -> list[Spec]:
    """In the baseline's row, which has nothing else but a dot at zero."""
    return [
        captions([0], [row], ["← better\u2003"], VERDICT_COLOURS["better"], "middle left"),
        captions([0], [row], ["\u2003worse →"], VERDICT_COLOURS["worse"], "middle right"),
    ]


def _by_entry(standing: Standing, x: Spec) -> Spec:
    return axes(x | {"tickformat": ".1~%"} if standing.measure == "Error" else x, row_axis(standing.outcomes))
