"""The scenes of /compare that give each entry a small chart of its own."""

import re

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.compare import WEIGHT_BINS
from reglab.core.experiments.compare_standing import Standing
from reglab.core.images.digits import Digits
from reglab.core.verdicts import about_equal
from reglab.pages.compare.contest import Contest
from reglab.pages.compare.sentences import sentence
from reglab.ui.charts.annotations import off_scale
from reglab.ui.charts.marks import Span, around, axes, axis, bars, error_span, log_axis, moving_dot
from reglab.ui.charts.networks import epoch_axis, model_charts, split_lines
from reglab.ui.charts.scene import (
    Chart,
    PerFrame,
    Scene,
    Spec,
    Text,
)
from reglab.ui.charts.words import number, power_of_ten, texts

COLUMNS = 4


def _scene(contest: Contest, charts: list[Chart], said: Text) -> Scene:
    rows = [charts] if len(charts) <= COLUMNS else [charts[:COLUMNS], charts[COLUMNS:]]
    return Scene(slider=contest.slider, rows=rows, sentence=said, columns=len(rows[0]))


def _name(entry: str) -> str:
    """Its chart's name in a link, such as "l2_early_stopping"."""
    return re.sub(r"\W+", "_", entry.lower())


def predictions_scene(contest: Contest) -> Scene:
    standing, source = contest.standing(), contest.source
    outcomes = standing.outcomes
    if isinstance(source, Digits):
        top = around([0, 0.1], *(outcome.pictures for outcome in outcomes.values()))[1]
        layout = axes(
            axis("Digit", (-0.6, 9.6), dtick=1, showgrid=False),
            axis("Validation error", (0, top), tickformat=".0%"),
        )
        charts = [
            Chart(name, [bars(np.arange(10), outcome.pictures, 0.7, "@validation")], layout, name=_name(name))
            for name, outcome in outcomes.items()
        ]
        shows = "how often each digit is misread"
    else:
        models = [(name, PerFrame(outcome.pictures), "@plain") for name, outcome in outcomes.items()]
        names = list(map(_name, outcomes))
        charts = model_charts(source, models, legend=False, seeds=standing.result.seeds, names=names)
        shows = "the training points and each entry's boundary"
    return _scene(contest, charts, f"{sentence(standing)} The charts show {shows} in one run.")


def curves_scene(contest: Contest) -> Scene:
    standing = contest.standing()
    epochs = standing.result.epochs
    every = np.array([outcome.curves for outcome in standing.outcomes.values()])
    span = error_span(every[:, :, 0], every[:, :, 1], below=8)
    layout = axes(epoch_axis(epochs), log_axis("Loss", span))
    charts = []
    for name, outcome in standing.outcomes.items():
        training, validation = outcome.curves.swapaxes(0, 1)
        traces = [
            *split_lines(epochs, PerFrame(training), PerFrame(validation)),
            *_strays(epochs, training, span, "@train"),
            *_strays(epochs, validation, span, "@validation"),
        ]
        if outcome.candidate.stops_early:
            kept = zip(outcome.epoch_kept, validation, strict=True)
            heights = np.array([np.interp(epoch, epochs, own) for epoch, own in kept])
            traces.append(moving_dot(outcome.epoch_kept, heights, "@regularised", "Epoch kept", 11))
        charts.append(Chart(name, traces, layout, name=_name(name)))
    said = f"{sentence(standing)} The charts show the losses in one run."
    if any(len(outcome.candidate.recipes) > 1 for outcome in standing.outcomes.values()):
        said += " An ensemble's curves are the average of its networks' own."
    return _scene(contest, charts, said)


def _strays(epochs: Array, runs: Array, span: Span, colour: str) -> list[Spec]:
    """`off_scale` for a curve with a row for each run: its arrowheads, each only in the runs that need it."""
    traces = []
    for beyond, extreme in [(runs > span[1], runs.max()), (runs < span[0], runs.min())]:
        if beyond.any():
            (arrows,) = off_scale(epochs[:1], np.array([extreme]), span, colour)
            heights = PerFrame(np.where(beyond, arrows["y"], np.nan))
            traces.append(arrows | {"x": epochs, "y": heights, "customdata": PerFrame(runs)})
    return traces


def weights_scene(contest: Contest) -> Scene:
    standing = contest.standing()
    centres, powers = (WEIGHT_BINS[1:] + WEIGHT_BINS[:-1]) / 2, [-5, -3, -1, 1]
    top = around([0], *(outcome.weight_shares for outcome in standing.outcomes.values()))[1]
    sizes = axis(
        "Size of a weight (log scale)",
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
            name=_name(name),
        )
        for name, outcome in standing.outcomes.items()
    ]
    return _scene(contest, charts, texts(_on_the_weights(standing, run) for run in range(contest.runs)))


def _on_the_weights(standing: Standing, run: int) -> str:
    sizes = {name: outcome.mean_weight[run] for name, outcome in standing.outcomes.items()}
    ranked = sorted(sizes, key=sizes.__getitem__)
    said = "The number in each title is the mean |w|."
    if about_equal(sizes[ranked[0]], sizes[ranked[-1]]):
        said += " In this run it is about the same for every entry." if len(ranked) > 1 else ""
    else:
        said = f"In this run “{ranked[0]}” has the smallest weights, and “{ranked[-1]}” the largest. {said}"
    if any(outcome.candidate.recipes[0].l1 for outcome in standing.outcomes.values()):
        said += " Unlike the lasso, L1 pulls weights towards zero here without landing them on it."
    return said
