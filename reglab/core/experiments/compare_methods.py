"""The methods that a comparison can enter, alone or combined, and the strengths it tries for each."""

from dataclasses import dataclass
from itertools import combinations

from ..images.augmentation import Augmentation
from ..networks.settings import Recipe

PLAIN = "No regularization"
METHODS = ("L2", "L1", "Dropout", "Early stopping", "Augmentation", "Ensemble")
ENTRIES = [PLAIN, *(" + ".join(chosen) for size in range(1, 7) for chosen in combinations(METHODS, size))]
MEMBERS = 5
LEVELS = range(3)  # Weak, medium and strong. The methods of a combination share one level.
_DROPOUT = (0.2, 0.5, 0.8)
# L2, L1 and augmentation at each level.
_ON_SHAPES = (
    (0.002, 0.01, 0.05),
    (0.0002, 0.001, 0.005),
    [Augmentation(noise=spread) for spread in (0.15, 0.3, 0.6)],
)
_ON_DIGITS = (
    (0.0001, 0.001, 0.01),
    (0.00001, 0.0001, 0.001),
    [Augmentation(6 * times, times, times / 20) for times in (1, 2, 3)],
)


@dataclass(frozen=True)
class Candidate:
    """An entry at one strength."""

    recipes: tuple[Recipe, ...]  # One for each network of an ensemble.
    stops_early: bool  # Whether it takes its best checkpoint, and not its last.

    @property
    def strength(self) -> str:
        recipe, changes = self.recipes[0], self.recipes[0].augmentation
        parts = [f"λ = {value:f}".rstrip("0") for value in (recipe.l2, recipe.l1) if value]
        if recipe.dropout:
            parts.append(f"p = {recipe.dropout:g}")
        if changes:
            parts.append(f"noise {changes.noise:g}" if changes.noise else f"rotation ±{changes.rotation:g}°")
        return ", ".join(parts)


def candidates(entry: str, images: bool) -> list[Candidate]:
    uses, (l2, l1, changes) = entry.split(" + "), _ON_DIGITS if images else _ON_SHAPES

    def recipe(level: int, member: int) -> Recipe:
        return Recipe(
            dropout=_DROPOUT[level] if "Dropout" in uses else 0.0,
            l1=l1[level] if "L1" in uses else 0.0,
            l2=l2[level] if "L2" in uses else 0.0,
            augmentation=changes[level] if "Augmentation" in uses else None,
            member=member,
        )

    members = range(MEMBERS if "Ensemble" in uses else 1)
    every = [
        Candidate(tuple(recipe(level, member) for member in members), "Early stopping" in uses)
        for level in LEVELS
    ]
    return list(dict.fromkeys(every))
