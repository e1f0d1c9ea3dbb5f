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
    help="How many points the model is fitted to. Adding more keeps the earlier ones.",
)
NOISE = Range(
    "noise",
    "Noise",
    default=Source.noise,
    low=0.0,
    high=1.0,
    step=0.05,
    help="How far the points scatter around the true curve, as a standard deviation.",
)
SPACING = Choice(
    "spacing",
    "Spacing of x",
    default=Source.spacing,
    options=list(SPACINGS),
    help="Where along the x axis the points lie.",
)
OUTLIERS = Range(
    "outliers",
    "Outliers",
    default=0,
    low=0,
    high=5,
    step=1,
    help="How many training points are moved far from the true curve.",
)
PENALTY = Choice(
    "penalty",
    "Penalty",
    default="Ridge",
    options=list(PENALTIES),
    help="Ridge charges for the squares of the weights, lasso for their sizes, and elastic net for both.",
)
DEGREE = Range(
    "degree",
    "Degree",
    default=DEFAULT_DEGREE,
    low=1,
    high=20,
    step=1,
    help="The highest power of x in the polynomial. A higher degree can bend more.",
)
L1_RATIO = Range(
    "l1_ratio",
    "L1 ratio α",
    default=0.5,
    low=0.0,
    high=1.0,
    step=0.05,
    help="At 0 the elastic net is ridge, and at 1 it is the lasso.",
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
