"""Values as Python source."""

import inspect
import textwrap
from collections.abc import Callable
from itertools import pairwise

from reglab.core.arrays import Array
from reglab.core.curves import CURVES, SPACINGS, TEST, VALIDATION, Source


def formula(function: Callable[..., Array]) -> str:
    """The body of a one-line lambda in one of core's tables."""
    return inspect.getsource(function).split(": ", 2)[2].rstrip(",\n")


def array(values: Array) -> str:
    lines = textwrap.wrap(", ".join(f"{value:.12g}" for value in values.tolist()), 96)
    return "np.array([\n" + "".join(f"    {line}\n" for line in lines) + "])"


def blocks(*parts: str) -> str:
    """Paragraphs of code, with two blank lines around a definition."""
    given = [part.strip("\n") for part in parts if part]
    text = given[0]
    for before, part in pairwise(given):
        text += ("\n\n\n" if "def " in (before[:4], part[:4]) else "\n\n") + part
    return text + "\n"


def curve_data(source: Source, x: Array, y: Array) -> list[str]:
    """Defines x_train, y_train, x_val, y_val, x_test and y_test, exactly as on the page."""
    spacing = formula(SPACINGS[source.spacing])
    bend = "" if spacing == "x" else f"\n    x = {spacing}"
    return [
        f"x_train = {array(x)}\ny_train = {array(y)}",
        f"""
def new_points(stream, size):
    rng = np.random.default_rng([{source.seed}, stream])
    x = rng.uniform(-1, 1, size){bend}
    return x, {formula(CURVES[source.curve])} + {source.noise:g} * rng.standard_normal(size)
""",
        f"x_val, y_val = new_points{VALIDATION}\nx_test, y_test = new_points{TEST}",
    ]
