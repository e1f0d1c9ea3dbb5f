"""A place among steps, and the link that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reglab.ui.controls.kinds import parse_number
from reglab.ui.links import Query, changed, only
from reglab.ui.steps.parser import Step

LECTURE, GUIDE, ANSWER = "lecture", "guide", "answer"
# The player reads these: which charts and numbers it shows, and what it holds back.
FOCUS = ("chart", "numbers", "hide")
# And these: where the next clicks take the slider.
CLICKS = ("play", "stops")
# The viewer's own, which go along from step to step. "opened" lists the test sets that they have seen.
CARRIED = ("seed", "present", "opened")
NO_CHOICE = 0
LEAVING: Query = {GUIDE: ["0"], **{name: [] for name in (LECTURE, ANSWER, *FOCUS, *CLICKS)}}


@dataclass(frozen=True)
class Place:
    steps: Sequence[Step]
    number: int  # Counted from 1, as is the choice.
    choice: int | None = None  # Once a question has been answered.
    lecture: str = ""  # Its name in a link. A lesson's guide has none.

    @classmethod
    def of(cls, steps: Sequence[Step], query: Query, lecture: str = "") -> "Place | None":
        number, choice = (parse_number(query.get(name, [])) for name in (GUIDE, ANSWER))
        if number not in range(1, len(steps) + 1) or lecture != lecture_name(query):
            return None
        place = cls(steps, int(number), lecture=lecture)
        if place.is_asking and choice in range(len(place.step.choices) + 1):
            return replace(place, choice=int(choice))
        return place

    @property
    def step(self) -> Step:
        return self.steps[self.number - 1]

    @property
    def page(self) -> str:
        return self.step.page if self.choice is None else self.step.answer_page

    def at(self, number: int) -> "Place":
        return replace(self, number=number, choice=None)

    @property
    def is_asking(self) -> bool:
        return self.step.answer is not None and self.choice is None

    @property
    def following(self) -> "Place | None":
        if self.is_asking:
            return replace(self, choice=NO_CHOICE)
        return self.at(self.number + 1) if self.number < len(self.steps) else None

    @property
    def preceding(self) -> "Place | None":
        if self.choice is not None:
            return replace(self, choice=None)
        return self.at(self.number - 1).answered if self.number > 1 else None

    @property
    def answered(self) -> "Place":
        return replace(self, choice=NO_CHOICE) if self.is_asking else self

    def link(self, query: Query) -> Query:
        """With its settings spelled out, so that it shows the same whatever becomes of the steps."""
        own = ({LECTURE: [self.lecture]} if self.lecture else {}) | {GUIDE: [str(self.number)]}
        if self.choice is not None:
            settings = {**own, ANSWER: [str(self.choice)], **(self.step.answer or {})}
        else:
            settings = own | self.step.link
        if self.is_asking:  # Nothing may give the answer away.
            hidden = ",".join(["ahead", "sentence", *settings.get("hide", [])])
            settings = changed(settings, {"hide": [hidden], "numbers": []})
        carried = [name for name in CARRIED if name != "seed" or not self.lecture]  # A lecture has its own.
        return settings | only(query, *carried)


def lecture_name(query: Query) -> str:
    return "".join(query.get(LECTURE, [])[-1:])


def opening(steps: Sequence[Step], query: Query, lecture: str = "") -> Query:
    """What to add to an address that is bare, or that names a step and none of its settings."""
    if set(query) - {LECTURE, GUIDE, ANSWER, *CARRIED}:
        return {}
    place = Place.of(steps, query or {GUIDE: ["1"]}, lecture)
    return {name: values for name, values in place.link(query).items() if name not in query} if place else {}
