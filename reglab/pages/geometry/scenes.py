"""The scenes of /geometry that move with λ."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.geometry import REACH, Bowl, boundaries, penalty, shrinkage
from reglab.core.experiments.grids import Grid
from reglab.core.linear.problem import Model
from reglab.ui.charts.marks import (
    area,
    axis,
    equal_axes,
    joined,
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
from reglab.ui.charts.words import number, numbers, percent, texts

LAMBDA = lambda_dial(1.0)
SPAN = (-REACH - 0.3, REACH + 0.3)
_PENALTIES = {0.0: "½(w₁² + w₂²)", 1.0: "|w₁| + |w₂|"}


def plane_chart(title: Text, bowl: Bowl, traces: list[Spec], first: str = "w₁", second: str = "w₂") -> Chart:
    """Equal axes, and the least-squares point for the user to drag."""
    handle = point(bowl.least_squares, "@ink", "Least squares (drag it)", 13, "circle-open")
    layout = equal_axes(
        *(axis(name, SPAN, zeroline=True, showgrid=False, dtick=1) for name in (first, second))
    )
    return Chart(title, [*traces, handle], layout, handles=Handles(("w1", "w2"), (REACH, REACH)))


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
    said = list(map(_constraint_sentence, slack, paths[0.0], paths[1.0]))
    return Scene(slider=Slider(LAMBDA, grid), readouts=readouts, rows=[charts], sentence=PerFrame(said))


def _constraint_chart(bowl: Bowl, ratio: float, weights: Array, budgets: Array, losses: Array) -> Chart:
    name, colour = penalty_name(Model(ratio))
    traces = [
        loss_contours(bowl),
        area(*_moving(boundaries(budgets, ratio)), colour, "Within the budget", 0.2, 2),
        line(*_moving(bowl.contours(losses)), "@plain", "Touching contour", 1.8),
        line(weights[:, 0], weights[:, 1], colour, "Path", 1.6, "dot"),
        moving_dot(weights[:, 0], weights[:, 1], colour, "Solution", 13),
    ]
    bound = _PENALTIES.get(ratio, "penalty")
    return plane_chart(texts(f"{name}: {bound} ≤ t = {number(budget)}" for budget in budgets), bowl, traces)


def _constraint_sentence(slack: bool, ridge: Array, lasso: Array) -> str:
    if slack:
        return (
            "The budget is large enough for least squares itself, "
            "so the constraint is slack and costs nothing."
        )
    shrunk = f"Ridge slides along its disc to ({number(ridge[0])}, {number(ridge[1])})."
    zeros = _zeros(lasso[None])[0]
    if zeros == "both":
        return f"The lasso's diamond has shrunk to a point: both weights are exactly zero. {shrunk}"
    if zeros == "none":
        return f"The contour touches a flat side of the diamond, so the lasso keeps both weights. {shrunk}"
    return f"The contour touches a corner of the diamond, so the lasso sets {zeros} to exactly zero. {shrunk}"


def zeros_scene(bowl: Bowl, ratios: tuple[float, ...], grid: Grid) -> Scene:
    lams, readouts = np.array(grid), []
    for ratio in ratios:
        weights = bowl.solutions(lams, ratio)
        cells = weight_cells(weights) | {"Exactly zero": texts(_zeros(weights))}
        readouts.append(Readout(*penalty_name(Model(ratio)), cells))
    return Scene(
        slider=Slider(LAMBDA, grid),
        readouts=readouts,
        rows=[[_regions_chart(bowl, lams), _shrinkage_chart(ratios, lams)]],
        sentence=PerFrame(list(map(_zeros_sentence, grid, bowl.zeroed_share(lams).tolist()))),
    )


def _regions_chart(bowl: Bowl, lams: Array) -> Chart:
    regions, shaded = bowl.zero_regions(lams, far=4 * REACH), []
    for which, colour, name in [
        ("first", "@negative", "w₁ = 0"),
        ("second", "@positive", "w₂ = 0"),
        ("both", "@truth", "Both 0"),
    ]:
        x, y = (PerFrame(joined(regions[which][..., side])) for side in (0, 1))
        shaded.append(area(x, y, colour, name, opacity=0.35))
    return plane_chart(
        "Where the lasso zeroes a weight", bowl, shaded, "Least-squares w₁", "Least-squares w₂"
    )


def _shrinkage_chart(ratios: tuple[float, ...], lams: Array) -> Chart:
    lone = np.linspace(-REACH, REACH, 121)
    curves = [line([-REACH, REACH], [-REACH, REACH], "@truth", "No penalty", 1.5, "dash")]
    for ratio in ratios:
        name, colour = penalty_name(Model(ratio))
        dash = "solid" if ratio else "longdash"
        curves.append(line(lone, PerFrame(shrinkage(lone, lams, ratio)), colour, name, 2.8, dash))
    x, y = (axis(name, SPAN, zeroline=True, dtick=1) for name in ("Least-squares weight", "Penalised weight"))
    return Chart("One weight on its own", curves, equal_axes(x, y))


def _zeros_sentence(lam: float, share: float) -> str:
    if lam == 0:
        return "With no penalty, a weight is zero only if least squares lands exactly on an axis."
    return (
        f"The lasso zeroes a weight for {percent(share)} of the least-squares points within ±{REACH:g}. "
        f"On its own, a weight is cut to zero anywhere within ±{lam:g}, "
        f"where ridge only divides it by {number(1 + lam)}."
    )
