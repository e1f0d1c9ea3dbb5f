"""A verdict in plain words, with the two errors that it rests on."""

from reglab.core.verdicts import Verdict
from reglab.ui.charts.words import number


def verdict_sentence(
    subject: str,
    verdict: Verdict,
    training: float,
    held_out: float,
    measure: str = "error",
    held_name: str = "validation",
) -> str:
    own, new = f"training {measure} is", f"{held_name} {measure} is {number(held_out)}"
    both = f"{own} {number(training)}, and its {new}"
    return {
        Verdict.UNDERFITS: f"{subject} underfits: it misses even the training points. Its {both}.",
        Verdict.OVERFITS: f"{subject} overfits: its {own} {number(training)}, but its {new}.",
        Verdict.NEAR_BEST: f"{subject} is among the best choices: its {both}.",
        Verdict.WORSE: f"{subject} is not among the best choices: its {both}.",
        Verdict.DIVERGED: f"{subject} has diverged: its {measure} blew up. Lower the learning rate.",
    }[verdict]
