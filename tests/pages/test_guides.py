"""Every lesson's guide: its form, its links, and its marked answers."""

import pytest
from visit import LESSONS, Visit

from benchmarks import answers
from reglab.pages import open_link
from reglab.ui.links import spell_link

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
QUESTIONS = [(lesson.name, step.title) for lesson in LESSONS for step in lesson.guide if step.answer]


def names(link, key):
    return [name for text in link.get(key, []) for name in text.split(",")]


@each_lesson
def test_a_guide_is_short_and_asks_three_times_or_more(lesson):
    questions = [step for step in lesson.guide if step.answer]
    assert 5 <= len(lesson.guide) <= 8 and len(questions) >= 3
    assert all(len(step.choices) >= 2 and step.reason for step in questions)
    assert len({step.correct for step in questions}) > 1
    assert list(answers.checks(lesson.name)) == [step.title for step in questions]


@each_lesson
def test_a_step_names_only_what_its_page_has(lesson):
    for link in (link for step in lesson.guide for link in (step.link, step.answer) if link):
        visit = Visit(lesson.name, **link)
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
