"""Numbers and users' text as the pages spell them."""

import html
import math
from collections.abc import Iterable, Sequence

import numpy as np

from reglab.core.arrays import Array
from reglab.core.tables.limits import listed, quoted
from reglab.core.verdicts import about_equal
from reglab.ui.charts.scene import Cell, PerFrame

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def power_of_ten(exponent: int) -> str:
    return f"{10.0**exponent:g}" if -2 <= exponent <= 3 else f"10{raised(exponent)}"


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def subscript(index: int) -> str:
    return str(index).translate(_LOWERED)


def number(value: float) -> str:
    """Three significant figures, and at least four from 1,000 up, where errors differ in the later ones."""
    size = abs(value)
    if 1e-3 <= size < 99.95:
        text = f"{value:#.3g}"
    elif 99.95 <= size < 1e5:
        text = f"{value:,.0f}"
    elif size == 0:
        return "0"
    elif not math.isfinite(value):
        return "–"
    else:
        mantissa, exponent = f"{value:.{3 if size > 1 else 1}e}".split("e")
        text = f"{mantissa}×10{raised(int(exponent))}"
    return text.replace("-", "−")


def percent(share: float) -> str:
    return f"{share:.1%}".replace("-", "−") if math.isfinite(share) else "–"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def some(names: Sequence[str], most: int = 3) -> str:
    """The first few of a table's names."""
    return listed(list(map(quoted, names)), most)


def loss_name(classifies: bool) -> str:
    return "Loss (cross-entropy)" if classifies else "Mean squared error"


def change(value: float, reference: float, negligible: float = 0) -> str:
    """How `value` compares, in words that run on into the reference: "30% below", "4.1 times"."""
    if about_equal(value, reference, negligible):
        return "about the same as"
    if reference <= negligible:  # A ratio to it would measure rounding error.
        return "above"
    if value > 2 * reference:
        return f"{number(value / reference)} times"
    if value < reference / 100:
        return "under 1% of"
    return f"{abs(value / reference - 1):.0%} {'below' if value < reference else 'above'}"


def denoised(errors: Array, baseline: float) -> Array:
    """An exact fit has no error, whatever rounding leaves."""
    return np.where(errors < 1e-18 * baseline, 0, errors)


def numbers(values: Array | float) -> Cell:
    return Cell(values, number)


def percents(shares: Array | float) -> Cell:
    return Cell(shares, percent)


def whole_numbers(values: Array | int, out_of: int | None = None) -> Cell:
    whole = "" if out_of is None else f" of {out_of:,}"
    return Cell(values, lambda value: "–" if math.isnan(value) else f"{value:,.0f}{whole}")


def power_name(power: int) -> str:
    return "x" if power == 1 else f"x{raised(power)}"


def texts(values: Iterable[object]) -> PerFrame:
    return PerFrame([str(value) for value in values])


def literal(text: str, longest: int = 28) -> str:
    """A user's text, shortened and safe from Plotly's markup and templates."""
    short = text if len(text) <= longest else text[: longest - 1] + "…"
    return html.escape(short, quote=False).replace("%", "&#37;")
