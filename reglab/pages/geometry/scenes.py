"""The scenes of /geometry that move with λ."""

from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.geometry import REACH, Bowl, boundaries, penalty, shrinkage
from reglab.core.experiments.grids import Grid
from reglab.core.linear.problem import Model
from reglab.ui.charts.annotations import AHEAD, tagged
from reglab.ui.charts.marks import (
    area,
    axis,
    equal_axes,
    joined,
    labels,
    line,
    moving_dot,
    point,
)
from reglab.ui.charts.paths import lambda_dial
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.charts.scene import (
    Cells,
    Chart,
    Handles,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
    Text,
)
from reglab.ui.charts.words import number, numbers, percent, percents, texts

LAMBDA = lambda_dial(1.0)
SPAN = (-REACH - 0.3, REACH + 0.3)
_SHAPES = {0.0: "Ridge's disc: ½(w₁² + w₂²)", 1.0: "The lasso's diamond: |w₁| + |w₂|"}
_CHART_NAMES = {0.0: "ridge", 1.0: "lasso"}
_REGION_NAMES = {"none": "no zero", "w₁": "w₁ = 0", "w₂": "w₂ = 0", "both": "both 0"}
_NAMED_PLACES = [(0.0, 0.0), (0.0, 2.7), (-2.6, 0.0), (2.4, 2.7), (2.4, -2.7)]


def plane_chart(title: Text, name: str, bowl: Bowl, traces: list[Spec], prefix: str = "") -> Chart:
    """Equal axes, and the least-squares point for the user to drag."""
    handle = point(bowl.least_squares, "@ink", "Least squares (drag it)", 13, "circle-open")
    layout = equal_axes(
        *(axis(prefix + weight, SPAN, zeroline=True, showgrid=False, dtick=1) for weight in ("w₁", "w₂"))
    )
    return Chart(title, [*traces, handle], layout, name=name, handles=Handles(("w1", "w2"), (REACH, REACH)))


def loss_contours(bowl: Bowl) -> Spec:
    rings = bowl.contours((0.55 * np.arange(1, 13)) ** 2 / 2)
    return line(joined(rings[..., 0]), joined(rings[..., 1]), "@truth/0.4", width=1)


def _moving(points: Array) -> tuple[PerFrame, PerFrame]:
    return PerFrame(points[..., 0]), PerFrame(points[..., 1])


def weight_cells(weights: Array) -> Cells:
    return {"w₁": numbers(weights[..., 0]), "w₂": numbers(weights[..., 1])}


def _zeros(weights: Array) -> list[str]:
    return [["none", "w₁", "w₂", "both"][code] for code in ((weights == 0) @ np.array([1, 2])).tolist()]


def constraint_scene(bowl: Bowl, ratios: tuple[float, ...], grid: Grid) -> Scene:
    lams = np.array(grid)
    slack = (lams == 0) | (not any(bowl.least_squares))
    paths = {ratio: bowl.solutions(lams, ratio) for ratio in ratios}
    charts, readouts = [], []
    for ratio, weights in paths.items():
        budgets, losses = penalty(weights, ratio), np.where(slack, 0, bowl.loss(weights))
        charts.append(_constraint_chart(bowl, ratio, weights, budgets, losses))
        cells: Cells = {
            "Budget t": numbers(budgets),
            **weight_cells(weights),
            "Loss": numbers(losses),
            "Constraint": texts(np.where(slack, "slack", "binding")),
            "Exactly zero": texts(_zeros(weights)),
        }
        readouts.append(Readout(*penalty_name(Model(ratio)), cells))
    said = list(map(_constraint_sentence, slack, _zeros(paths[0.0]), _zeros(paths[1.0])))
    return Scene(slider=Slider(LAMBDA, grid), readouts=readouts, rows=[charts], sentence=PerFrame(said))


def _constraint_chart(bowl: Bowl, ratio: float, weights: Array, budgets: Array, losses: Array) -> Chart:
    colour = penalty_name(Model(ratio))[1]
    traces = [
        loss_contours(bowl),
        area(*_moving(boundaries(budgets, ratio)), colour, "Within the budget", 0.2, 2),
        line(*_moving(bowl.contours(losses)), "@plain", "Touching contour", 1.8),
        *tagged([line(weights[:, 0], weights[:, 1], colour, "Path as λ grows", 1.6, "dot")], AHEAD),
        moving_dot(weights[:, 0], weights[:, 1], colour, "Solution", 13),
    ]
    shape = _SHAPES.get(ratio, "The elastic net: its penalty")
    title = texts(f"{shape} ≤ {number(budget)}" for budget in budgets)
    return plane_chart(title, _CHART_NAMES.get(ratio, "elastic"), bowl, traces)


def _outcome(zeros: str) -> str:
    if zeros == "none":
        return "keeps both weights"
    return f"sets {'both weights' if zeros == 'both' else zeros} to exactly zero"


def _constraint_sentence(slack: bool, ridge_zeros: str, lasso_zeros: str) -> str:
    if slack:
        return "Nothing is shrunk: the least-squares point is within the budget, so it is the solution."
    reason = {
        "none": "the contour touches a flat side of its diamond",
        "both": "its diamond has shrunk to a point",
    }.get(lasso_zeros, "the contour touches a corner of its diamond")
    chance = "" if ridge_zeros == "none" else ", but only for special positions of the least-squares point"
    return f"The lasso {_outcome(lasso_zeros)}: {reason}. Ridge {_outcome(ridge_zeros)}{chance}."


def zeros_scene(bowl: Bowl, ratios: tuple[float, ...], grid: Grid) -> Scene:
    lams, readouts = np.array(grid), []
    shares = bowl.zeroed_share(lams)
    for ratio in ratios:
        weights = bowl.solutions(lams, ratio)
        cells = weight_cells(weights) | {"Exactly zero": texts(_zeros(weights))}
        if ratio == 1:
            cells["Area with a zero"] = percents(shares)
        readouts.append(Readout(*penalty_name(Model(ratio)), cells))
    return Scene(
        slider=Slider(LAMBDA, grid),
        readouts=readouts,
        rows=[[_regions_chart(bowl, lams), _shrinkage_chart(ratios, lams)]],
        sentence=PerFrame(list(map(_zeros_sentence, grid, shares.tolist()))),
    )


def _regions_chart(bowl: Bowl, lams: Array) -> Chart:
    regions, traces = bowl.zero_regions(lams, far=4 * REACH), []
    for which, colour in [("first", "@negative"), ("second", "@positive"), ("both", "@truth")]:
        x, y = (PerFrame(joined(regions[which][..., side])) for side in (0, 1))
        traces.append(area(x, y, colour, opacity=0.35))
    # The regions move under these places, so each is named by what the lasso does there.
    found = [_zeros(replace(bowl, least_squares=place).solutions(lams, 1)) for place in _NAMED_PLACES]
    names = [[_REGION_NAMES[zeros] for zeros in frame] for frame in zip(*found, strict=True)]
    across, up = np.transpose(_NAMED_PLACES)
    traces.append(labels(across, up, PerFrame(names), 13.5) | {"textposition": "top center"})
    return plane_chart("Where the lasso gives a zero", "regions", bowl, traces, "Least-squares ")


def _shrinkage_chart(ratios: tuple[float, ...], lams: Array) -> Chart:
    lone = np.linspace(-REACH, REACH, 121)
    curves = [line([-REACH, REACH], [-REACH, REACH], "@truth", "No penalty", 1.5, "dash")]
    for ratio in ratios:
        name, colour = penalty_name(Model(ratio))
        dash = "solid" if ratio else "longdash"
        curves.append(line(lone, PerFrame(shrinkage(lone, lams, ratio)), colour, name, 2.8, dash))
    x, y = (
        axis(name, SPAN, zeroline=True, dtick=1)
        for name in ("Weight with no penalty", "Weight with the penalty")
    )
    return Chart("One weight on its own", curves, equal_axes(x, y), name="shrinkage")


def _zeros_sentence(lam: float, share: float) -> str:
    if lam == 0:
        return "With no penalty, a weight is zero only if least squares lands exactly on an axis."
    return (
        f"The lasso gives a zero for {percent(share)} of the least-squares points on this map. "
        f"It sets a single weight to zero if its size is {lam:g} or less, "
        f"while ridge divides it by {1 + lam:.10g}."
    )
