"""The scenes of /compare that give each entry a small chart of its own."""

import numpy as np

from reglab.core.experiments.compare import WEIGHT_BINS
from reglab.core.experiments.compare_standing import Standing
from reglab.core.images.digits import Digits
from reglab.pages.compare.contest import Contest
from reglab.pages.compare.sentences import sentence
from reglab.ui.charts.marks import around, axes, axis, bars, error_span, log_axis, moving_dot
from reglab.ui.charts.networks import epoch_axis, model_charts, split_lines
from reglab.ui.charts.scene import (
    Chart,
    PerFrame,
    Scene,
    Text,
)
from reglab.ui.charts.words import number, power_of_ten, texts

COLUMNS = 4


def _scene(contest: Contest, charts: list[Chart], said: Text) -> Scene:
    rows = [charts] if len(charts) <= COLUMNS else [charts[:COLUMNS], charts[COLUMNS:]]
    return Scene(slider=contest.slider, rows=rows, sentence=said, columns=len(rows[0]))


def _captioned(standing: Standing, caption: str) -> str:
    return f"{caption} {sentence(standing)}"


def predictions_scene(contest: Contest) -> Scene:
    standing, source = contest.standing(), contest.source
    outcomes = standing.outcomes
    if isinstance(source, Digits):
        top = around([0, 0.1], *(outcome.pictures for outcome in outcomes.values()))[1]
        layout = axes(
            axis("Digit", (-0.6, 9.6), dtick=1, showgrid=False),
            axis("Share wrong", (0, top), tickformat=".0%"),
        )
        charts = [
            Chart(name, [bars(np.arange(10), outcome.pictures, 0.7, "@validation")], layout)
            for name, outcome in outcomes.items()
        ]
        return _scene(
            contest, charts, _captioned(standing, "The validation error on each digit, in one run.")
        )
    models = [(name, PerFrame(outcome.pictures), "@plain") for name, outcome in outcomes.items()]
    return _scene(
        contest,
        model_charts(source, models, legend=False, seeds=standing.result.seeds),
        _captioned(standing, "Each entry's boundary, in one run."),
    )


def curves_scene(contest: Contest) -> Scene:
    standing = contest.standing()
    epochs = standing.result.epochs
    every = np.array([outcome.curves for outcome in standing.outcomes.values()])
    layout = axes(epoch_axis(epochs), log_axis("Cross-entropy", error_span(every[:, :, 0], every[:, :, 1])))
    charts = []
    for name, outcome in standing.outcomes.items():
        traces = split_lines(epochs, PerFrame(outcome.curves[:, 0]), PerFrame(outcome.curves[:, 1]))
        if outcome.candidate.stops_early:
            heights = np.array(
                [
                    np.interp(used, epochs, own)
                    for used, own in zip(outcome.epoch_kept, outcome.curves[:, 1], strict=True)
                ]
            )
            traces.append(moving_dot(outcome.epoch_kept, heights, "@regularised", "Kept", 11))
        charts.append(Chart(name, traces, layout))
    return _scene(
        contest, charts, _captioned(standing, "The loss in one run, averaged over an ensemble's networks.")
    )


def weights_scene(contest: Contest) -> Scene:
    standing = contest.standing()
    centres, powers = (WEIGHT_BINS[1:] + WEIGHT_BINS[:-1]) / 2, [-5, -3, -1, 1]
    top = around([0], *(outcome.weight_shares for outcome in standing.outcomes.values()))[1]
    sizes = axis(
        "|w| (log scale)",
        (-5.2, 1.2),
        tickvals=powers,
        ticktext=["≤" + power_of_ten(-5), *map(power_of_ten, powers[1:])],
    )
    layout = axes(sizes, axis("Share of weights", (0, top), tickformat=".0%"))
    charts = [
        Chart(
            texts(f"{name}: {number(mean)}" for mean in outcome.mean_weight),
            [bars(centres, outcome.weight_shares, 0.22, "@plain")],
            layout,
        )
        for name, outcome in standing.outcomes.items()
    ]
    said = (
        "Each title has the mean |w|. Unlike the lasso's exact solver, "
        "gradient steps leave L1's small weights hovering "
        "around zero. L2 shrinks smoothly, so the weights of inputs and units that go unused can fade "
        "further."
    )
    return _scene(contest, charts, said)
