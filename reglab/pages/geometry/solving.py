"""The scene of /geometry that steps through three ways of solving."""

import math
from dataclasses import dataclass, replace

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments import geometry_descent as descent
from reglab.core.experiments.geometry import Bowl, penalty
from reglab.pages.geometry.scenes import loss_contours, plane_chart, weight_cells
from reglab.ui.charts.annotations import REFERENCE, captions, tagged
from reglab.ui.charts.marks import (
    around,
    axes,
    axis,
    dots,
    hovering,
    line,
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
    power_of_ten,
    subscript,
    texts,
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
    penalty: str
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
            name,
            colour,
            dash,
            penalty="lasso" if l1_ratio else "ridge",
            weights=weights,
            optimum=optimum,
            objective=objective,
            least=float(least),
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
            [_routes_chart(bowl, routes), _size_chart([coordinate, subgradient], smaller)],
            [_update_chart(updates, lam), _objective_chart(routes)],
        ],
        sentence=PerFrame([_sentence(coordinate, subgradient, smaller, step) for step in STEPS.tolist()]),
    )


def _weight_name(which: int) -> str:
    return f"w{subscript(which + 1)}"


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
        own = [
            line(
                PerFrame(so_far[..., 0]), PerFrame(so_far[..., 1]), route.colour, route.name, dash=route.dash
            ),
            moving_dot(route.weights[:, 0], route.weights[:, 1], route.colour, size=10),
        ]
        traces += tagged(own, route.penalty)
    for route, side in [(routes[0], "bottom center"), (routes[-1], "middle right")]:
        star = point(route.optimum, route.colour, "", 13, "star")
        name = captions(
            [route.optimum[0]], [route.optimum[1]], [f"{route.penalty} solution"], route.colour, side
        )
        traces += tagged([name | star | {"mode": "markers+text"}], route.penalty)
    visited = np.vstack([*(route.weights for route in routes), bowl.least_squares])
    x, y = (
        axis(name, around(own, [0], margin=0.22), zeroline=True, showgrid=False)
        for name, own in zip(["w₁", "w₂"], visited.T, strict=True)
    )
    return replace(plane_chart("The routes", "routes", bowl, traces), layout=axes(x, y))


def _down_to_zero(routes: list[_Route], sizes: Array, title: str, zero: str) -> tuple[list[Spec], Spec]:
    """Sizes on a log scale. Zero has a row of its own, so that no small value can be taken for it."""
    powers = np.log10(sizes, out=np.full(sizes.shape, np.nan), where=sizes > 0)
    high, low = math.ceil(np.nanmax(powers)), math.floor(np.nanmin(powers) - 0.3)
    gap = (high - low) / 4
    traces = tagged(
        [line(_STEP_AXIS["range"], [low - gap / 2] * 2, "@truth", width=1, dash="dash")], REFERENCE
    )
    for route, own, heights in zip(routes, sizes, np.nan_to_num(powers, nan=low - gap), strict=True):
        traces += [
            line(STEPS, heights, route.colour, route.name, dash=route.dash),
            hovering(dots(STEPS, heights, route.colour, size=5), "Step %{x}: %{customdata:.3~g}", own),
        ]
    ticks = range(low, high + 1, math.ceil((high - low) / 5))
    marks = {
        "tickvals": [*ticks, low - gap],
        "ticktext": [*map(power_of_ten, ticks), zero],
        "automargin": True,
    }
    return traces, axes(_STEP_AXIS, axis(title, (low - 1.4 * gap, high + 0.1 * gap), **marks))


def _objective_chart(routes: list[_Route]) -> Chart:
    drawn = _down_to_zero(routes, np.array([route.above for route in routes]), "Gap (log scale)", "0")
    return Chart("How far the objective is above its optimum", *drawn, name="objective", cursor=STEPS)


def _size_chart(routes: list[_Route], which: int) -> Chart:
    name, sizes = _weight_name(which), np.abs([route.weights[:, which] for route in routes])
    drawn = _down_to_zero(routes, sizes, f"|{name}| (log scale)", "exactly 0")
    return Chart(f"How far {name} is from zero", *drawn, name="size", cursor=STEPS)


def _update_chart(coordinates: descent.Coordinates, lam: float) -> Chart:
    """The features have length 1, so the new weight is the soft threshold of ρ itself."""
    reach = 1.2 * max(np.abs(coordinates.rho).max(), lam, 0.1)
    knees, rho = np.array([-reach, -lam, lam, reach]), np.r_[np.nan, coordinates.rho]
    new = descent.soft_threshold(rho, lam)
    traces = [
        line(knees, descent.soft_threshold(knees, lam), "@lasso", "Soft threshold"),
        moving_dot(rho, new, "@ink", "This step", 11),
    ]
    titles = [
        f"Coordinate descent turns ρ = {number(before)} into {_weight_name(which)} = {number(after)}"
        for which, before, after in zip(coordinates.updated.tolist(), rho[1:], new[1:], strict=True)
    ]
    x, y = (
        axis(title, (-reach, reach), zeroline=True)
        for title in ("ρ: what the weight would become with no penalty", "New weight")
    )
    return Chart(texts(["A step of coordinate descent", *titles]), traces, axes(x, y), name="update")


def _spelled(weight: float) -> str:
    return number(weight) if weight else "exactly 0"


def _sentence(coordinate: _Route, subgradient: _Route, which: int, step: int) -> str:
    goal, so_far = coordinate.optimum[which], subgradient.weights[: step + 1, which]
    said = f"The lasso's best {_weight_name(which)} is {_spelled(goal)}."
    if step == 0:
        return f"{said} Each method starts it at {number(START[which])}."
    reached = coordinate.weights[step, which]
    said += (
        f" After {count(step, 'step')}, coordinate descent has it at {_spelled(reached)},"
        f" and subgradient descent at {_spelled(so_far[-1])}"
    )
    return f"{said}, without ever landing on 0." if goal == 0 and so_far.all() else f"{said}."
