"""The scenes of /geometry that move with λ."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.geometry import REACH, Bowl, boundaries, penalty, shrinkage
from reglab.core.linear.problem import Model
from reglab.ui.figures.marks import area, axis, equal_axes, joined, line, point, rider
from reglab.ui.figures.paths import lambda_dial
from reglab.ui.figures.polynomials import penalty_name
from reglab.ui.figures.scene import Chart, Handles, PerFrame, Readout, Scene, Slider, Spec, Text
from reglab.ui.figures.words import number, numbers, percent, texts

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


def weight_cells(weights: Array) -> dict[str, Text]:
    return {"w₁": numbers(weights[..., 0]), "w₂": numbers(weights[..., 1])}


def _zeros(weights: Array) -> list[str]:
    return [["none", "w₁", "w₂", "both"][code] for code in ((weights == 0) @ np.array([1, 2])).tolist()]


def constraint_scene(bowl: Bowl, ratios: tuple[float, ...], lams: Array) -> Scene:
    charts, readouts, paths = [], [], []
    slack = (lams == 0) | (not any(bowl.least_squares))
    for ratio in ratios:
        name, colour = penalty_name(Model(ratio))
        paths.append(weights := bowl.solutions(lams, ratio))
        budgets, losses = penalty(weights, ratio), bowl.loss(weights)
        losses[slack] = 0
        traces = [
            loss_contours(bowl),
            area(*_moving(boundaries(budgets, ratio)), colour, "Within the budget", 0.2, 2),
            line(*_moving(bowl.contours(losses)), "@plain", "Touching contour", 1.8),
            line(weights[:, 0], weights[:, 1], colour, "Path", 1.6, "dot"),
            rider(weights[:, 0], weights[:, 1], colour, 13) | {"name": "Solution"},
        ]
        bound = _PENALTIES.get(ratio, "penalty")
        charts.append(
            plane_chart(texts(f"{name}: {bound} ≤ t = {number(budget)}" for budget in budgets), bowl, traces)
        )
        state = {
            "Constraint": texts(np.where(slack, "slack", "binding")),
            "Exactly zero": texts(_zeros(weights)),
        }
        readouts.append(
            Readout(
                name,
                colour,
                {"Budget t": numbers(budgets), **weight_cells(weights), "Loss": numbers(losses), **state},
            )
        )
    return Scene(
        Slider(LAMBDA, lams), readouts, [charts], PerFrame(list(map(_sentence, slack, paths[0], paths[1])))
    )


def _sentence(slack: bool, ridge: Array, lasso: Array) -> str:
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


def zeros_scene(bowl: Bowl, ratios: tuple[float, ...], lams: Array) -> Scene:
    regions = bowl.zero_regions(lams, far=4 * REACH)
    looks = {
        "first": ("@negative", "w₁ = 0"),
        "second": ("@positive", "w₂ = 0"),
        "both": ("@truth", "Both 0"),
    }
    shaded = [
        area(
            PerFrame(joined(regions[which][..., 0])),
            PerFrame(joined(regions[which][..., 1])),
            colour,
            name,
            0.35,
        )
        for which, (colour, name) in looks.items()
    ]
    lone = np.linspace(-REACH, REACH, 121)
    curves, readouts = [line([-REACH, REACH], [-REACH, REACH], "@truth", "No penalty", 1.5, "dash")], []
    for ratio in ratios:
        name, colour = penalty_name(Model(ratio))
        weights = bowl.solutions(lams, ratio)
        curves.append(
            line(
                lone,
                PerFrame(shrinkage(lone, lams, ratio)),
                colour,
                name,
                2.8,
                "solid" if ratio else "longdash",
            )
        )
        readouts.append(
            Readout(name, colour, weight_cells(weights) | {"Exactly zero": texts(_zeros(weights))})
        )
    names = ("Least-squares weight", "Penalised weight")
    charts = [
        plane_chart("Where the lasso zeroes a weight", bowl, shaded, "Least-squares w₁", "Least-squares w₂"),
        Chart(
            "One weight on its own",
            curves,
            equal_axes(*(axis(name, SPAN, zeroline=True, dtick=1) for name in names)),
        ),
    ]
    said = [
        f"The lasso zeroes a weight for {percent(share)} of the least-squares points within ±{REACH:g}. "
        "On its own, a weight "
        f"is cut to zero anywhere within ±{lam:g}, where ridge only divides it by {number(1 + lam)}."
        if lam
        else "With no penalty, a weight is zero only if least squares lands exactly on an axis."
        for lam, share in zip(lams.tolist(), bowl.zeroed_share(lams).tolist(), strict=True)
    ]
    return Scene(Slider(LAMBDA, lams), readouts, [charts], PerFrame(said))
