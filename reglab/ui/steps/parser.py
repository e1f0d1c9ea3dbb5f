"""Reads steps from Markdown. The format is in docs/architecture.md."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from markdown_it import MarkdownIt

from reglab.ui.links import Query, parse_link

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
_LINK = re.compile(r"\[([^\]\n]*)\]\(([^)\s]+)\)")
_CHOICE = re.compile(r"(?m)^ {0,3}[-*+] \[([ xX])\] +(.*)\n?")


@dataclass(frozen=True, kw_only=True)
class Step:
    """`text`, `choices` and `reason` are HTML."""

    title: str
    text: str
    link: Query
    choices: tuple[str, ...] = ()
    correct: int | None = None  # Its place among the choices.
    answer: Query | None = None  # Only a question has one.
    reason: str = ""


def parse_steps(markdown: str, lessons: Collection[str]) -> list[Step]:
    lines = markdown.splitlines()
    tokens = _MARKDOWN.parse(markdown)
    headings = [
        (token.map, tokens[place + 1].content)
        for place, token in enumerate(tokens)
        if token.type == "heading_open" and token.tag == "h2" and token.map
    ]
    ends = [span[0] for span, _ in headings[1:]] + [len(lines)]
    steps = []
    for ((start, first), title), end in zip(headings, ends, strict=False):
        try:
            steps.append(_step(title, "\n".join(lines[first:end]), lessons))
        except ValueError as error:
            raise ValueError(f"The step “{title}”, at line {start + 1}, {error}.") from None
    return steps


def _step(title: str, body: str, lessons: Collection[str]) -> Step:
    links = [found for found in _LINK.finditer(body) if parse_link(found[2])[0] in lessons][:2]
    if not links:
        raise ValueError("has no link to a lesson")
    shown, *answer = links
    end = answer[0].start() if answer else len(body)
    text = body[: shown.start()] + _words(shown) + body[shown.end() : end]
    choices = _CHOICE.findall(text)
    marked = [place for place, (mark, _) in enumerate(choices) if mark != " "]
    if choices and not answer:
        raise ValueError("has choices, but no second link to show the answer")
    if choices and len(marked) != 1:
        raise ValueError(f"marks {len(marked)} choices with [x], and has to mark one")
    return Step(
        title=title,
        text=_MARKDOWN.render(_CHOICE.sub("", text)),
        link=parse_link(shown[2])[1],
        choices=tuple(_MARKDOWN.renderInline(choice) for _, choice in choices),
        correct=marked[0] if marked else None,
        answer=parse_link(answer[0][2])[1] if answer else None,
        reason=_MARKDOWN.render(_words(answer[0]) + body[answer[0].end() :]) if answer else "",
    )


def _words(link: re.Match[str]) -> str:
    """A link that is part of a sentence leaves its words there."""
    before, after = link.string[: link.start()], link.string[link.end() :]
    return link[1] if (before.rpartition("\n")[2] + after.partition("\n")[0]).strip() else ""
