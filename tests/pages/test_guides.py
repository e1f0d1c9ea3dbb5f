"""Every lesson's guide: its form, its links, and its marked answers."""

import pytest
from visit import LESSONS, Visit

from benchmarks import answers
from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.ui.links import spell_link
from reglab.ui.steps import library
from reglab.ui.steps.places import FOCUS

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
LECTURE = library.open_lecture("", library.SHIPPED / "regularization.md", PAGES).steps
QUESTIONS = [(lesson.name, step.title) for lesson in LESSONS for step in lesson.guide if step.answer]


def links_of(steps):
    pairs = [pair for step in steps for pair in [(step.page, step.link), (step.answer_page, step.answer)]]
    return [(page, link) for page, link in pairs if link]


def names(link, key):
    return [name for text in link.get(key, []) for name in text.split(",")]


@each_lesson
def test_a_guide_is_short_and_asks_three_times_or_more(lesson):
    questions = [step for step in lesson.guide if step.answer]
    assert 5 <= len(lesson.guide) <= 8 and len(questions) >= 3
    assert all(len(step.choices) >= 2 and step.reason for step in questions)
    assert len({step.correct for step in questions}) > 1
    assert list(answers.checks(lesson.name)) == [step.title for step in questions]


@pytest.mark.parametrize(
    "steps", [*(lesson.guide for lesson in LESSONS), LECTURE], ids=[*list(PAGES)[1:], "lecture"]
)
def test_a_step_names_only_what_its_page_has(steps):
    for page, link in links_of(steps):
        visit = Visit(page, **link)
        charts = [chart for row in visit.scene["rows"] for chart in row]
        tags = {
            tag
            for chart in charts
            for trace in chart["traces"]
            for tag in trace.get("legendgroup", "").split()
        }
        rows = visit.opened.readouts
        assert not visit.ignored and "seed" not in link
        assert names(link, "chart") and set(names(link, "chart")) <= {chart["name"] for chart in charts}
        assert set(names(link, "numbers")) <= {*rows, *(column for row in rows.values() for column in row)}
        assert set(names(link, "hide")) <= tags | {"ahead", "hints", "sentence"}


@each_lesson
def test_a_bare_address_is_the_first_step_and_settings_open_as_they_are(lesson):
    first = open_link(spell_link(lesson.name, lesson.guide[0].link))
    bare = open_link(lesson.name)
    assert (bare.sentence, repr(bare.readouts)) == (first.sentence, repr(first.readouts))
    assert "guide=1" in bare.link and "chart=" in bare.link
    former = open_link(f"{lesson.name}?guide=0").link
    assert former == open_link(f"{lesson.name}?seed=0").link and "chart=" not in former


@pytest.mark.parametrize(("name", "title"), QUESTIONS)
def test_a_marked_answer_holds_on_the_seed_that_opens(name, title):
    """`python -m benchmarks.answers` tries twenty."""
    assert answers.holds(name, title, seed=0)


def test_the_lecture_has_two_charts_at_most_and_only_questions_that_a_guide_has_checked():
    def experiments(step):
        return [{key: link[key] for key in link if key not in FOCUS} for link in (step.link, step.answer)]

    assert all(len(names(link, "chart")) <= 2 for _, link in links_of(LECTURE))
    for step in (each for each in LECTURE if each.answer):
        assert experiments(step) in [experiments(own) for own in PAGES[step.page].guide if own.answer]
