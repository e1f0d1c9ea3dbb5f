"""The home page's list of lessons, each with a picture of its own chart."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path

from reglab.ui.lesson import Lesson
from reglab.ui.links import HOME, Query, anchor
from reglab.ui.steps.stepper import guide_link

THEMES = ("light", "dark")


def picture_file(lesson: Lesson, theme: str) -> Path:
    """Drawn by tools/make_pictures.py."""
    return lesson.folder / f"picture-{theme}.webp"


def lesson_cards(contents: Sequence[Lesson], query: Query) -> str:
    cards = "".join(_card(lesson, query) for lesson in contents if lesson.name != HOME)
    return f'<h2>The lessons</h2><ol class="lessons">{cards}</ol>'


def _card(lesson: Lesson, query: Query) -> str:
    pictures = "".join(
        f'<img class="{theme}" alt="" src="{_inline(picture_file(lesson, theme))}">' for theme in THEMES
    )
    title = anchor(lesson.title, lesson.name, guide_link(lesson, query))
    return f"<li>{pictures}<div>{title}<p>{escape(lesson.question)}</p></div></li>"


@cache
def _inline(picture: Path) -> str:
    return f"data:image/webp;base64,{b64encode(picture.read_bytes()).decode()}"
