"""The page draws nothing at random, so every seed gives the same answers."""

from benchmarks.answers import Opener, readout
from reglab.core.verdicts import clearly_above

WEIGHTS = ("w₁", "w₂")


def the_loss_rises(asked: Opener, answered: Opener) -> bool:
    before, after = asked(), answered()
    shrunk = all(0 < readout(after, "Ridge", each) < readout(before, "Ridge", each) for each in WEIGHTS)
    return shrunk and clearly_above(readout(after, "Ridge", "Loss"), readout(before, "Ridge", "Loss"))


def from_a_side_to_a_corner(asked: Opener, answered: Opener) -> bool:
    return [readout(opened(), "Lasso", "Exactly zero") for opened in (asked, answered)] == ["none", "w₂"]


def more_than_half(asked: Opener, answered: Opener) -> bool:
    return 0.5 < readout(answered(), "Lasso", "Area with a zero") < 0.9


def only_ridge_shares(asked: Opener, answered: Opener) -> bool:
    shown = answered()
    smaller, larger = sorted(readout(shown, "Ridge", each) for each in WEIGHTS)
    return not clearly_above(larger, smaller) and readout(shown, "Lasso", "Exactly zero") in WEIGHTS


def only_coordinate_descent_lands(asked: Opener, answered: Opener) -> bool:
    scene = answered().scene
    assert scene and scene.slider
    steps = range(len(scene.slider.values))
    paths = {row.label: [row.values(step)["w₂"] for step in steps] for row in scene.readouts}
    return paths["Coordinate descent"][-1] == 0 and 0 not in paths["Subgradient descent"]


ANSWERS = {
    "A smaller budget": the_loss_rises,
    "From a disc to a diamond": from_a_side_to_a_corner,
    "Luck, or the rule?": more_than_half,
    "Two features that are alike": only_ridge_shares,
    "Finding the zero": only_coordinate_descent_lands,
}
