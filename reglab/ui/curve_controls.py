"""The sidebar controls of the lessons on polynomials."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reglab.core.curves import CURVES, SPACINGS, Source
from reglab.core.edits import Edits, parse_edits
from reglab.core.experiments.penalties import DEFAULT_DEGREE, PENALTIES
from reglab.ui import controls


def source(more: DeltaGenerator, default: Source = Source(), outliers: bool = True) -> Source:
    """The main controls go where this is called, and the others into `more`."""
    curve = controls.choice(
        "True curve", "curve", CURVES, default.curve, "The curve that the points are drawn around."
    )
    n = controls.slider(
        "Training points", "n", 5, 200, default.n, 1, "More points keep the ones already drawn."
    )
    noise = controls.slider(
        "Noise", "noise", 0.0, 1.0, default.noise, 0.05, "The standard deviation of the noise in y."
    )
    seed = controls.seed()
    with more:
        spacing = controls.choice(
            "Spacing of x", "spacing", SPACINGS, default.spacing, "Where along x the points fall."
        )
        wild = outliers and controls.slider(
            "Outliers", "outliers", 0, 5, 0, 1, "Training points thrown far off the curve."
        )
    return Source(curve, n, noise, int(wild), spacing, seed)


def edits() -> Edits:
    return parse_edits(st.query_params.get("edits", ""))


def penalty(*also: str) -> str:
    help = "Ridge penalises squared weights, lasso absolute ones."
    return controls.choice("Penalty", "penalty", [*PENALTIES, *also], "Ridge", help)


def degree(default: int = DEFAULT_DEGREE) -> int:
    return controls.slider("Degree", "degree", 1, 20, default, 1, "The highest power of x in the polynomial.")


def l1_ratio(penalty: str) -> float:
    """The mix of a named penalty. Its control shows for all of them, so that it keeps its value."""
    help = "The lasso's share of the elastic net's penalty."
    mix = controls.slider(
        "L1 ratio α", "l1_ratio", 0.0, 1.0, 0.5, 0.05, help, disabled=penalty != "Elastic net"
    )
    return mix if penalty == "Elastic net" else PENALTIES.get(penalty, 0.0)
