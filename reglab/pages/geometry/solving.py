"""The scene of /geometry that steps through three ways of solving."""

from dataclasses import dataclass, replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments import geometry_descent as descent
from reglab.core.experiments.geometry import Bowl, penalty
from reglab.pages.geometry.scenes import loss_contours, plane_chart, weight_cells
from reglab.ui.charts.marks import (
    around,
    axes,
    axis,
    hovering,
    line,
    log_axis,
    moving_dot,
    point,
)
from reglab.ui.charts.scene import (
    Chart,
    Dial,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
)
from reglab.ui.charts.words import (
    count,
    number,
    numbers,
    subscript,
)

STEP = Dial("step", "Step", default=4, low=0, high=60)
STEPS = np.arange(int(STEP.high) + 1)
START = np.array([-1.5, 1.5])
EXACT = 1e-14  # An objective within this of the optimum differs by rounding error alone.
_STEP_AXIS = axis("Step", (-1, STEPS[-1] + 1))


@dataclass(frozen=True)
class _Route:
    """One method's way to its optimum."""

    name: str
    colour: str
    dash: str
    weights: Array
    optimum: Array
    objective: Array
    least: float

    @property
    def above(self) -> Array:
        return np.where(self.objective - self.least < EXACT, 0, self.objective - self.least)


def scene(bowl: Bowl, lam: float) -> Scene:
    def route(name: str, colour: str, dash: str, weights: Array, l1_ratio: float) -> _Route:
        optimum = bowl.solutions(np.array([lam]), l1_ratio)[0]
        objective, least = (bowl.loss(each) + lam * penalty(each, l1_ratio) for each in (weights, optimum))
        return _Route(
            name, colour, dash, weights=weights, optimum=optimum, objective=objective, least=float(least)
        )

    problem = (*bowl.data(), lam, START, STEPS[-1])
    updates = descent.coordinate_descent(*problem)
    routes = coordinate, subgradient, _ = [
        route("Coordinate descent", "@lasso", "solid", updates.weights, l1_ratio=1.0),
        route("Subgradient descent", "@cross", "dot", descent.subgradient_descent(*problem), l1_ratio=1.0),
        route("Weight decay (ridge)", "@ridge", "dash", descent.weight_decay(*problem), l1_ratio=0.0),
    ]
    smaller = int(np.abs(coordinate.optimum).argmin())
    return Scene(
        slider=Slider(STEP, STEPS, seconds=20),
        readouts=list(map(_readout, routes)),
        rows=[
            [_routes_chart(bowl, routes), _objective_chart(routes)],
            [_threshold_chart(updates, lam), _close_up(coordinate, subgradient, smaller)],
        ],
        sentence=PerFrame([_sentence(updates, subgradient, smaller, lam, step) for step in STEPS.tolist()]),
    )


def _readout(route: _Route) -> Readout:
    cells = {
        "Objective J": numbers(route.objective),
        "Exact optimum": numbers(route.least),
        "Above it by": numbers(route.above),
    }
    return Readout(route.name, route.colour, {**weight_cells(route.weights), **cells})


def _routes_chart(bowl: Bowl, routes: list[_Route]) -> Chart:
    traces = [loss_contours(bowl)]
    for route in routes:
        so_far = route.weights[np.minimum(STEPS, STEPS[:, None])]
        traces += [
            line(PerFrame(so_far[..., 0]), PerFrame(so_far[..., 1]), route.colour, dash=route.dash),
            moving_dot(route.weights[:, 0], route.weights[:, 1], route.colour, size=10),
        ]
    traces += [
        point(routes[0].optimum, "@lasso", "Lasso", 13, "star"),
        point(routes[-1].optimum, "@ridge", "Ridge", 13, "star"),
    ]
    visited = np.vstack([*(route.weights for route in routes), bowl.least_squares])
    x, y = (
        axis(name, around(own, [0], margin=0.15), zeroline=True, showgrid=False)
        for name, own in zip(["w₁", "w₂"], visited.T, strict=True)
    )
    return replace(plane_chart("The routes", bowl, traces), layout=axes(x, y))


def _along(route: _Route, values: Array) -> Spec:
    return hovering(line(STEPS, values, route.colour, route.name, dash=route.dash))


def _objective_chart(routes: list[_Route]) -> Chart:
    lines = [_along(route, np.maximum(route.above, EXACT)) for route in routes]
    return Chart(
        "The objective",
        lines,
        axes(_STEP_AXIS, log_axis("Above the optimum", (EXACT / 5, 100))),
        cursor=STEPS,
    )


def _close_up(coordinate: _Route, subgradient: _Route, which: int) -> Chart:
    name, late = f"w{subscript(which + 1)}", subgradient.weights[len(STEPS) // 4 :, which]
    y = axis(name, around(late, [0, coordinate.optimum[which]], margin=0.25), zeroline=True)
    lines = [_along(route, route.weights[:, which]) for route in (coordinate, subgradient)]
    return Chart(f"{name}, close up", lines, axes(_STEP_AXIS, y), cursor=STEPS)


def _threshold_chart(coordinates: descent.Coordinates, lam: float) -> Chart:
    reach = 1.2 * max(np.abs(coordinates.rho).max(), lam, 0.1)
    knees, rho = np.array([-reach, -lam, lam, reach]), np.r_[np.nan, coordinates.rho]
    traces = [
        line(knees, descent.soft_threshold(knees, lam), "@lasso", "Soft threshold"),
        moving_dot(rho, descent.soft_threshold(rho, lam), "@ink", "This step", 11),
    ]
    layout = axes(
        axis("ρ", (-reach, reach), zeroline=True), axis("z × new weight", (-reach, reach), zeroline=True)
    )
    return Chart("The coordinate update", traces, layout)


def _sentence(
    coordinates: descent.Coordinates, subgradient: _Route, which: int, lam: float, step: int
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
    so_far = subgradient.weights[: step + 1, which]
    crossings, landings = int((so_far[1:] * so_far[:-1] < 0).sum()), int((so_far == 0).sum())
    return (
        f"Coordinate descent finds ρ = {number(rho)} and z = {number(z)}: {update}. "
        "Subgradient descent has carried "
        f"w{subscript(which + 1)} across zero {count(crossings, 'time')}, "
        f"and landed on it {count(landings, 'time')}."
    )
