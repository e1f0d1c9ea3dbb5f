"""The kinds of control, and how a link spells each. Keys, options and defaults are part of users' links."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from reglab.ui.links import Query

Value = TypeVar("Value")
Real = TypeVar("Real", int, float)


def parse_number(texts: Sequence[str]) -> float:
    """The last of a link's values; NaN, which is in no range, if that is no number."""
    try:
        return float(texts[-1]) + 0.0  # Which turns −0 into 0.
    except (IndexError, ValueError):
        return math.nan


def spell_number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


@dataclass(frozen=True)
class Control(ABC, Generic[Value]):
    key: str
    label: str
    _: KW_ONLY
    default: Value
    help: str
    new_axes: bool = False  # A change puts other things on the charts, so it ends their zooms.
    private: bool = False  # It tells of an upload, so it is kept with that and not in the link.

    @abstractmethod
    def parse(self, texts: list[str]) -> Value:
        """The value that a link gives; the default if it gives nothing usable."""

    @abstractmethod
    def spell(self, value: Value) -> list[str]: ...

    def takes(self, texts: list[str]) -> bool:
        """Whether a link's texts are a value, and do not just fall back to the default."""
        return self.spell(self.parse(texts)) == texts

    def in_link(self, value: Value) -> list[str]:
        return [] if value == self.default else self.spell(value)


@dataclass(frozen=True, kw_only=True)
class Range(Control[Real]):
    """A slider. With a whole default, its values are whole."""

    low: Real
    high: Real
    step: Real
    format: str | None = None

    def parse(self, texts: list[str]) -> Real:
        value = round(parse_number(texts), 12)  # A browser's steps of 0.1 gather rounding error.
        return type(self.default)(value) if self.low <= value <= self.high else self.default

    def spell(self, value: Real) -> list[str]:
        return [spell_number(value)]

    def takes(self, texts: list[str]) -> bool:
        return self.parse(texts) == round(parse_number(texts), 12)


class Number(Range[Real]):
    """A box to type in."""


@dataclass(frozen=True, kw_only=True)
class Steps(Control[Real]):
    """A slider over uneven values."""

    options: Sequence[Real]

    def parse(self, texts: list[str]) -> Real:
        return next((option for option in self.options if self.spell(option) == texts), self.default)

    def spell(self, value: Real) -> list[str]:
        return [f"{value:g}"]


@dataclass(frozen=True, kw_only=True)
class Choice(Control[str]):
    options: Sequence[str]

    def parse(self, texts: list[str]) -> str:
        return texts[-1] if texts and texts[-1] in self.options else self.default

    def spell(self, value: str) -> list[str]:
        return [value]


@dataclass(frozen=True, kw_only=True)
class Several(Control[list[str]]):
    options: Sequence[str]
    most: int | None = None
    placeholder: str | None = None

    def parse(self, texts: list[str]) -> list[str]:
        if texts == [""]:
            return []
        return [text for text in dict.fromkeys(texts) if text in self.options][: self.most] or self.default

    def spell(self, value: list[str]) -> list[str]:
        return list(value) or [""]


class Names(Several):
    """A few are all on show, to be chosen with one click."""


class Switch(Control[bool]):
    def parse(self, texts: list[str]) -> bool:
        return {"true": True, "false": False}.get(texts[-1].lower(), self.default) if texts else self.default

    def spell(self, value: bool) -> list[str]:
        return ["true" if value else "false"]

    def takes(self, texts: list[str]) -> bool:
        return super().takes([text.lower() for text in texts])


@dataclass(frozen=True, kw_only=True)
class FileDrop:
    """A place to upload a file or paste a table. `receive` takes its bytes and name, and changes the link."""

    receive: Callable[[bytes, str], Query]
    remove: Callable[[], Query] | None  # Once there is something to remove.
    megabytes: int


SEED = Number(
    "seed",
    "Seed",
    default=0,
    low=0,
    high=999_999,
    step=1,
    help="Another seed draws other data; the same seed repeats it.",
)
