"""The controls of the lessons on polynomials."""

from dataclasses import replace

from reglab.core.curves import CURVES, SPACINGS, Source
from reglab.core.experiments.penalties import DEFAULT_DEGREE, PENALTIES
from reglab.ui.controls.kinds import SEED, Choice, Range
from reglab.ui.controls.panel import Panel

CURVE = Choice(
    "curve",
    "True curve",
    default=Source.curve,
    options=list(CURVES),
    help="The curve that the points are drawn around.",
)
POINTS = Range(
    "n",
    "Training points",
    default=Source.n,
    low=5,
    high=200,
    step=1,
    help="More points keep the ones already drawn.",
)
NOISE = Range(
    "noise",
    "Noise",
    default=Source.noise,
    low=0.0,
    high=1.0,
    step=0.05,
    help="The standard deviation of the noise in y.",
)
SPACING = Choice(
    "spacing",
    "Spacing of x",
    default=Source.spacing,
    options=list(SPACINGS),
    help="Where along x the points fall.",
)
OUTLIERS = Range(
    "outliers", "Outliers", default=0, low=0, high=5, step=1, help="Training points thrown far off the curve."
)
PENALTY = Choice(
    "penalty",
    "Penalty",
    default="Ridge",
    options=list(PENALTIES),
    help="Ridge penalises squared weights, lasso absolute ones.",
)
DEGREE = Range(
    "degree",
    "Degree",
    default=DEFAULT_DEGREE,
    low=1,
    high=20,
    step=1,
    help="The highest power of x in the polynomial.",
)
L1_RATIO = Range(
    "l1_ratio",
    "L1 ratio α",
    default=0.5,
    low=0.0,
    high=1.0,
    step=0.05,
    help="The lasso's share of the elastic net's penalty.",
)


def source(panel: Panel, *, points: int = Source.n, outliers: bool = True) -> Source:
    curve = panel.read(CURVE)
    n = panel.read(replace(POINTS, default=points))
    noise = panel.read(NOISE)
    seed = panel.read(SEED)
    with panel.folded():
        spacing = panel.read(SPACING)
        thrown = panel.read(OUTLIERS) if outliers else 0
    return Source(curve=curve, n=n, noise=noise, outliers=thrown, spacing=spacing, seed=seed)


def l1_ratio(panel: Panel, penalty: str) -> float:
    """The lasso's share of a named penalty."""
    with panel.folded():
        mix = panel.read(L1_RATIO, disabled=penalty != "Elastic net")
    return mix if penalty == "Elastic net" else PENALTIES.get(penalty, 0.0)
