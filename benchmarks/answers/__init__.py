"""The marked answer to each question of the guides, as a claim about what the page shows.

Each lesson's module has `ANSWERS`: by the title of a step, a function of `asked` and `answered`. Those open
the question's link and the answer's on one seed, with any further settings.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from reglab.pages import Shown, open_link
from reglab.pages.contents import PAGES
from reglab.ui.links import Query, spell_link

Opener = Callable[..., Shown]
Check = Callable[[Opener, Opener], bool]


def opener(name: str, link: Query, seed: int) -> Opener:
    return lambda **settings: open_link(spell_link(name, {**link, "seed": seed, **settings}))


def readout(shown: Shown, row: str, column: str) -> Any:
    return shown.readouts[row][column]


def checks(name: str) -> Mapping[str, Check]:
    return import_module(f"{__name__}.{name}").ANSWERS


def holds(name: str, title: str, seed: int) -> bool:
    (step,) = [step for step in PAGES[name].guide if step.title == title]
    assert step.answer
    return bool(checks(name)[title](opener(name, step.link, seed), opener(name, step.answer, seed)))
