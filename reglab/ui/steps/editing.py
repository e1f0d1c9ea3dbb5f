"""Changes to a lecture, as changes to its Markdown. What they do not touch stays as its author wrote it."""

import re
from collections.abc import Sequence

from reglab.ui.steps.lectures import UNTITLED
from reglab.ui.steps.parser import split_sections


def sources(markdown: str) -> tuple[str, list[str]]:
    """What comes before the steps, and the text of each."""
    head, sections = split_sections(markdown)
    return head.strip() or f"# {UNTITLED}", [(each.heading + each.body).strip() for each in sections]


def _joined(head: str, steps: Sequence[str]) -> str:
    return _paragraphs(head, *steps) + "\n"


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part.strip())


def retitled(markdown: str, title: str) -> str:
    head, steps = sources(markdown)
    return _joined(
        _paragraphs(f"# {title.strip() or UNTITLED}", re.sub(r"(?m)^# .*", "", head, count=1)), steps
    )


def with_step(markdown: str, title: str, words: str, link: str) -> str:
    head, steps = sources(markdown)
    return _joined(head, [*steps, _paragraphs(f"## {title.strip()}", words, f"[Show]({link})")])


def with_answer(markdown: str, words: str, link: str, right: str, wrong: Sequence[str]) -> str:
    """To the last step. The choices are sorted, so that their order does not tell which is right."""
    head, steps = sources(markdown)
    marks = {choice.strip(): " " for choice in wrong} | {right.strip(): "x"}
    choices = "\n".join(f"- [{marks[choice]}] {choice}" for choice in sorted(marks, key=str.lower) if choice)
    return _joined(head, [*steps[:-1], _paragraphs(steps[-1], choices, f"[Answer]({link})", words)])


def rewritten(markdown: str, place: int, source: str) -> str:
    """With no text, the step is removed."""
    head, steps = sources(markdown)
    return _joined(head, [*steps[:place], source, *steps[place + 1 :]])


def moved(markdown: str, place: int, by: int) -> str:
    head, steps = sources(markdown)
    steps.insert(max(place + by, 0), steps.pop(place))
    return _joined(head, steps)
