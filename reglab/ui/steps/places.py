"""A place among steps, and the link that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reglab.ui.controls.kinds import parse_number
from reglab.ui.links import Query, changed, only
from reglab.ui.steps.parser import Step

GUIDE, ANSWER = "guide", "answer"
# The player reads these: which charts and numbers it shows, and what it holds back.
FOCUS = ("chart", "numbers", "hide")
# The viewer's own, which go along from step to step. "opened" lists the test sets that they have seen.
CARRIED = ("seed", "present", "opened")
NO_CHOICE = 0
LEAVING: Query = {GUIDE: ["0"], **{name: [] for name in (ANSWER, *FOCUS)}}


@dataclass(frozen=True)
class Place:
    steps: Sequence[Step]
    number: int  # Counted from 1, as is the choice.
    choice: int | None = None  # Once a question has been answered.

    @classmethod
    def of(cls, steps: Sequence[Step], query: Query) -> "Place | None":
        number, choice = (parse_number(query.get(name, [])) for name in (GUIDE, ANSWER))
        if number not in range(1, len(steps) + 1):
            return None
        place = cls(steps, int(number))
        if place.is_asking and choice in range(len(place.step.choices) + 1):
            return replace(place, choice=int(choice))
        return place

    @property
    def step(self) -> Step:
        return self.steps[self.number - 1]

    @property
    def is_asking(self) -> bool:
        return self.step.answer is not None and self.choice is None

    @property
    def following(self) -> "Place | None":
        if self.is_asking:
            return replace(self, choice=NO_CHOICE)
        return Place(self.steps, self.number + 1) if self.number < len(self.steps) else None

    @property
    def preceding(self) -> "Place | None":
        if self.choice is not None:
            return replace(self, choice=None)
        return Place(self.steps, self.number - 1).answered if self.number > 1 else None

    @property
    def answered(self) -> "Place":
        return replace(self, choice=NO_CHOICE) if self.is_asking else self

    def link(self, query: Query) -> Query:
        """With its settings spelled out, so that it shows the same whatever becomes of the steps."""
        own = {GUIDE: [str(self.number)]}
        if self.choice is not None:
            settings = {**own, ANSWER: [str(self.choice)], **(self.step.answer or {})}
        else:
            settings = own | self.step.link
        if self.is_asking:  # Nothing may give the answer away.
            hidden = ",".join(["ahead", "sentence", *settings.get("hide", [])])
            settings = changed(settings, {"hide": [hidden], "numbers": []})
        return settings | only(query, *CARRIED)


def opening(steps: Sequence[Step], query: Query) -> Query:
    """What to add to an address that is bare, or that names a step and none of its settings."""
    if set(query) - {GUIDE, ANSWER, *CARRIED}:
        return {}
    place = Place.of(steps, query or {GUIDE: ["1"]})
    return place.link(query) if place else {}
