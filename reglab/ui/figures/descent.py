"""The scene of /geometry that steps through three ways of solving."""

from dataclasses import replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments import descent
from reglab.core.experiments.geometry import Bowl, penalty
from reglab.ui.figures.geometry import loss_contours, plane_chart, weight_cells
from reglab.ui.figures.marks import around, axes, axis, hovering, line, log_axis, point, rider
from reglab.ui.figures.scene import Chart, Dial, PerFrame, Readout, Scene, Slider, Text
from reglab.ui.figures.words import count, number, numbers, subscript

STEP = Dial("step", "Step", 4, 0, 60)
START = np.array([-1.5, 1.5])
EXACT = 1e-14  # An objective within this of the optimum differs by rounding error alone.


def scene(bowl: Bowl, lam: float) -> Scene:
    steps = np.arange(int(STEP.high) + 1)
    problem = (*bowl.data(), lam, START, steps[-1])
    coordinates, hovering_weights = (
        descent.coordinate_descent(*problem),
        descent.subgradient_descent(*problem),
    )
    methods = [
        ("Coordinate descent", "@lasso", "solid", 1.0, coordinates.weights),
        ("Subgradient descent", "@cross", "dot", 1.0, hovering_weights),
        ("Weight decay (ridge)", "@ridge", "dash", 0.0, descent.weight_decay(*problem)),
    ]
    optima = {ratio: bowl.solutions(np.array([lam]), ratio)[0] for ratio in (0.0, 1.0)}
    small = int(np.abs(optima[1]).argmin())
    routes, gaps, close, readouts = [loss_contours(bowl)], [], [], []
    for name, colour, dash, ratio, weights in methods:
        objective, least = (bowl.loss(each) + lam * penalty(each, ratio) for each in (weights, optima[ratio]))
        above = np.where(objective - least < EXACT, 0, objective - least)
        so_far = weights[np.minimum(steps, steps[:, None])]
        routes += [
            line(PerFrame(so_far[..., 0]), PerFrame(so_far[..., 1]), colour, dash=dash),
            rider(weights[:, 0], weights[:, 1], colour, 10),
        ]
        gaps.append(hovering(line(steps, np.maximum(above, EXACT), colour, name, dash=dash)))
        if ratio:
            close.append(hovering(line(steps, weights[:, small], colour, name, dash=dash)))
        cells: dict[str, Text] = {
            "Objective J": numbers(objective),
            "Exact optimum": numbers(least),
            "Above it by": numbers(above),
        }
        readouts.append(Readout(name, colour, weight_cells(weights) | cells))
    routes += [
        point(optima[ratio], colour, name, 13, "star")
        for ratio, colour, name in [(1.0, "@lasso", "Lasso"), (0.0, "@ridge", "Ridge")]
    ]
    step_axis, watched = axis("Step", (-1, steps[-1] + 1)), f"w{subscript(small + 1)}"
    visited = np.vstack([*(weights for *_, weights in methods), bowl.least_squares])
    cropped = axes(
        *(
            axis(name, around(own, [0], margin=0.15), zeroline=True, showgrid=False)
            for name, own in zip(["w₁", "w₂"], visited.T, strict=True)
        )
    )
    late = around(hovering_weights[len(steps) // 4 :, small], [0, optima[1][small]], margin=0.25)
    return Scene(
        Slider(STEP, steps, seconds=20),
        readouts,
        [
            [
                replace(plane_chart("The routes", bowl, routes), layout=cropped),
                Chart(
                    "The objective",
                    gaps,
                    axes(step_axis, log_axis("Above the optimum", (EXACT / 5, 100))),
                    cursor=steps,
                ),
            ],
            [
                _threshold_chart(coordinates, lam),
                Chart(
                    f"{watched}, close up",
                    close,
                    axes(step_axis, axis(watched, late, zeroline=True)),
                    cursor=steps,
                ),
            ],
        ],
        PerFrame(
            [
                _sentence(coordinates, hovering_weights[:, small], watched, lam, step)
                for step in steps.tolist()
            ]
        ),
    )


def _threshold_chart(coordinates: descent.Coordinates, lam: float) -> Chart:
    reach = 1.2 * max(np.abs(coordinates.rho).max(), lam, 0.1)
    knees, rho = np.array([-reach, -lam, lam, reach]), np.r_[np.nan, coordinates.rho]
    traces = [
        line(knees, descent.soft_threshold(knees, lam), "@lasso", "Soft threshold"),
        rider(rho, descent.soft_threshold(rho, lam), "@ink", 11) | {"name": "This step"},
    ]
    layout = axes(
        axis("ρ", (-reach, reach), zeroline=True), axis("z × new weight", (-reach, reach), zeroline=True)
    )
    return Chart("The coordinate update", traces, layout)


def _sentence(
    coordinates: descent.Coordinates, hovering_weight: Array, watched: str, lam: float, step: int
) -> str:
    if step == 0:
        return f"All three start from ({number(START[0])}, {number(START[1])}), with λ = {lam:g}."
    j, rho, z = coordinates.updated[step - 1], coordinates.rho[step - 1], coordinates.z[step - 1]
    name, weight = f"w{subscript(j + 1)}", coordinates.weights[step, j]
    if abs(rho) <= lam:
        update = f"within the threshold ±{lam:g}, so {name} is set to exactly 0"
    else:
        update = (
            f"beyond the threshold ±{lam:g}, so {name} = (ρ {'−' if rho > 0 else '+'} λ) / z = "
            f"{number(weight)}"
        )
    so_far = hovering_weight[: step + 1]
    crossings, landings = int((so_far[1:] * so_far[:-1] < 0).sum()), int((so_far == 0).sum())
    return (
        f"Coordinate descent finds ρ = {number(rho)} and z = {number(z)}: {update}. "
        "Subgradient descent has carried "
        f"{watched} across zero {count(crossings, 'time')}, and landed on it {count(landings, 'time')}."
    )
