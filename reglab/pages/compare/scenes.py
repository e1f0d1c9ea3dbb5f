"""The verdict of /compare. While the test set is sealed, none of its numbers leaves the server."""

from functools import partial

import numpy as np

from reglab.core.experiments.compare import Outcome
from reglab.core.experiments.compare_standing import Standing
from reglab.pages.compare.contest import Contest
from reglab.pages.compare.sentences import interval, sentence, spell
from reglab.ui.charts.comparisons import VERDICT_COLOURS, each_run, interval_marks, row_axis
from reglab.ui.charts.marks import around, axes, axis, dots, joined, line, upright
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
    runs = np.array(list(standing.scores("validation").values()))
    means, rows = runs.mean(axis=1), np.arange(len(runs))
    traces = [
        line(joined(np.c_[0 * means, means]), joined(np.c_[rows, rows]), "@validation/0.45", width=7),
        *each_run(runs, "run"),
        dots(means, rows, "@validation", "Mean of the runs", 13, "diamond"),
    ]
    x = axis(f"Validation {standing.measure.lower()} (lower is better)", (0, around([0], runs)[1]))
    return Chart("How each entry scores", traces, _by_entry(standing, x), name="scores")


def _differences_chart(standing: Standing) -> Chart:
    differences = standing.differences("validation")
    runs = np.array([each.each for each in differences.values()])
    ends = np.array([each.ends for each in differences.values()])
    traces = [upright(0, (-1, len(runs)), "@ink", dash="solid"), *each_run(runs, "run")]
    unnamed = set(VERDICT_COLOURS)  # The legend names each verdict once.
    for row, (name, difference) in enumerate(differences.items()):
        if name != standing.baseline:
            verdict = difference.verdict
            bar, mean = interval_marks(row, difference.mean, ends[row], verdict)
            traces += [bar | {"name": verdict.capitalize() if verdict in unnamed else ""}, mean]
            unnamed.discard(verdict)
    layout = _by_entry(standing, axis(f"{standing.measure} minus the baseline's", around(runs, ends)))
    return Chart("The difference, with its 95% interval", traces, layout, name="difference")


def _by_entry(standing: Standing, x: Spec) -> Spec:
    return axes(x | {"tickformat": ".1~%"} if standing.measure == "Error" else x, row_axis(standing.outcomes))
