"""Reads steps from Markdown. The format is in docs/teaching.md."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from reglab.core.limits import Refusal
from reglab.ui.links import HOME, Query, parse_link
from reglab.ui.steps.markup import MARKDOWN

_LINK = re.compile(r"\[([^\[\]\n]*)\]\(<?([^()<>\n]+)>?\)")
_CHOICE = re.compile(r"(?m)^ {0,3}(?:[-*+]|\d{1,2}[.)]) +\[([ xX])\] +(.*)\n?")


@dataclass(frozen=True, kw_only=True)
class Section:
    """A step as it is written."""

    title: str
    line: int  # That of its heading, counted from 1.
    heading: str
    body: str

    def mistake(self, cause: str, at: int | None = None) -> Refusal:
        """`at` is the place in the body."""
        line = self.line if at is None else self.line + (self.heading + self.body[:at]).count("\n")
        return Refusal(f"The step “{self.title[:60]}”, at line {line}, {cause}.")


@dataclass(frozen=True, kw_only=True)
class Step:
    """`text`, `choices` and `reason` are HTML."""

    title: str
    text: str
    page: str
    link: Query
    choices: tuple[str, ...] = ()
    correct: int | None = None  # Its place among the choices.
    answer_page: str = ""
    answer: Query | None = None  # Only a question has one.
    reason: str = ""


def split_sections(markdown: str) -> tuple[str, list[Section]]:
    """What comes before the first step, and the steps."""
    lines = [f"{line}\n" for line in re.split(r"\r\n?|\n", markdown)]
    tokens = MARKDOWN.parse(markdown)
    headings = [
        (token.map[0], token.map[1], tokens[place + 1].content)
        for place, token in enumerate(tokens)
        if token.type == "heading_open" and token.markup == "##" and token.level == 0 and token.map
    ]
    starts = [heading[0] for heading in headings] + [len(lines)]
    sections = [
        Section(
            title=title, line=start + 1, heading="".join(lines[start:first]), body="".join(lines[first:end])
        )
        for (start, first, title), end in zip(headings, starts[1:], strict=True)
    ]
    return "".join(lines[: starts[0]]), sections


def parse_steps(markdown: str, lessons: Collection[str]) -> list[Step]:
    return [parse_step(section, lessons) for section in split_sections(markdown)[1]]


def lesson_links(section: Section, lessons: Collection[str]) -> list[re.Match[str]]:
    """The step's own link, and its answer's if it has one."""
    links = []
    for found in _LINK.finditer(section.body):
        try:
            address, (page, query) = urlsplit(found[2]), parse_link(found[2])
        except ValueError:
            raise section.mistake("has a link that is no address", found.start()) from None
        is_elsewhere = bool(address.scheme or address.netloc)
        if page in lessons and (page != HOME or query or not is_elsewhere):  # Any site has a home page.
            links.append(found)
        elif not is_elsewhere:
            raise section.mistake(
                f"links to “{page[:40]}”, which is not among {', '.join(lessons)}", found.start()
            )
    if len(links) > 2:
        raise section.mistake("has a third link to a lesson. Start a new step with ##", links[2].start())
    return links


def parse_step(section: Section, lessons: Collection[str]) -> Step:
    body, links = section.body, lesson_links(section, lessons)
    if not links:
        raise section.mistake("has no link to a lesson")
    shown, answer = links[0], links[1] if len(links) > 1 else None
    end = answer.start() if answer else len(body)
    text = body[: shown.start()] + _words(shown) + body[shown.end() : end]
    choices = list(_CHOICE.finditer(body))
    marked = [place for place, choice in enumerate(choices) if choice[1] != " "]
    if choices and not answer:
        raise section.mistake("has choices, but no second link to show the answer", choices[0].start())
    if choices and choices[-1].end() > end:
        raise section.mistake("has a choice after its answer's link", choices[-1].start())
    if choices and len(marked) != 1:
        raise section.mistake(
            f"marks {len(marked)} choices with [x], and has to mark one", choices[0].start()
        )
    page, link = parse_link(shown[2])
    answer_page, answer_link = parse_link(answer[2]) if answer else ("", None)
    return Step(
        title=section.title,
        text=MARKDOWN.render(_CHOICE.sub("", text)),
        page=page,
        link=link,
        choices=tuple(MARKDOWN.renderInline(choice[2].strip()) for choice in choices),
        correct=marked[0] if marked else None,
        answer_page=answer_page,
        answer=answer_link,
        reason=MARKDOWN.render(_words(answer) + body[answer.end() :]) if answer else "",
    )


def _words(link: re.Match[str]) -> str:
    """A link that is part of a sentence leaves its words there."""
    before, after = link.string[: link.start()], link.string[link.end() :]
    return link[1] if (before.rpartition("\n")[2] + after.partition("\n")[0]).strip() else ""
