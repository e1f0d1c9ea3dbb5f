"""A user's changes to a sample: points moved, added or removed."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .curves import Points
from .limits import Refusal

REACH = (1.0, 6.0)  # The largest |x| and |y| of an edited point.
MAX_EDITS = 120
FEWEST_POINTS = 2
FIRST_ADDED_ID = 1000  # Above every sampled point's.

# Each point's id with its new place, or with no place where it is removed. Sampled points count from 0.
Edits = tuple[tuple[int, tuple[float, ...]], ...]


@dataclass(frozen=True)
class Edited:
    points: Points
    ids: Array


def parse_edits(text: str) -> Edits:
    """Read "id_x_y~id~…" from a link, passing over what is no edit."""
    edits = {}
    for entry in text.split("~"):
        name, *numbers = entry.split("_")
        try:
            point, place = int(name), tuple(map(float, numbers))
        except ValueError:
            continue
        within = len(place) == 2 and abs(place[0]) <= REACH[0] and abs(place[1]) <= REACH[1]
        if 0 <= point < 10**6 and (within or not place):
            edits[point] = place
    if len(edits) > MAX_EDITS:
        raise Refusal(
            f"A link holds at most {MAX_EDITS} edited points. The browser's Back button undoes the last edit."
        )
    return tuple(sorted(edits.items()))


def apply_edits(sample: Points, edits: Edits) -> Edited:
    places: dict[int, tuple[float, ...]] = dict(
        enumerate(zip(sample.x.tolist(), sample.y.tolist(), strict=True))
    )
    # An edit of a point that a smaller sample lacks waits until the point is back.
    places |= {point: place for point, place in edits if point in places or point >= FIRST_ADDED_ID}
    kept = {point: place for point, place in places.items() if place}
    if len(kept) < FEWEST_POINTS:
        raise Refusal(
            f"A fit needs at least {FEWEST_POINTS} points. The browser's Back button undoes the last edit."
        )
    return Edited(Points(*np.array(list(kept.values())).T), np.array(list(kept)))
