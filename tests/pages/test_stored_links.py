"""Links that users have stored keep their meaning. Add to stored_links.json, but change nothing in it."""

import json
from pathlib import Path

import pytest
from visit import Visit

from reglab.pages.contents import PAGES
from reglab.ui.links import spell_link
from reglab.ui.steps.lectures import read_lecture

STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", STORED["controls"])
def test_every_control_keeps_its_name_default_and_values(name):
    now = Visit(name).controls
    for key, then in STORED["controls"][name].items():
        assert now[key]["default"] == then["default"]
        assert set(then.get("options", [])) <= set(now[key].get("options", []))
        if "range" in then:
            assert now[key]["range"][0] <= then["range"][0] and then["range"][1] <= now[key]["range"][1]


@pytest.mark.parametrize("stored", STORED["links"], ids=lambda stored: stored["link"])
def test_a_link_shows_the_same_number(stored):
    visit = Visit.of(stored["link"])
    assert not visit.ignored
    assert visit.readout(*stored["readout"]) == pytest.approx(stored["value"], rel=0.02)


def test_a_lecture_file_opens_whole():
    """As with the links, add to stored_lecture.md and stored_charts.json, but change nothing in them."""
    text = Path(__file__).with_name("stored_lecture.md").read_text(encoding="utf-8")
    lecture = read_lecture(text, PAGES, "stored")
    plain, question, open_question = lecture.steps
    assert (lecture.title, plain.page, plain.answer) == ("Format 1", "overfitting", None)
    assert "<mfrac>" in plain.text and 'href="https://example.org/book"' in plain.text
    assert spell_link(plain.page, lecture.start.link({"seed": ["3"]})) == (
        "overfitting?lecture=stored&guide=1&curve=Runge&n=25&seed=11&degree=6&chart=fit,error&stops=9,12"
    )
    assert (question.text, question.choices, question.correct, question.reason) == (
        "<p>Will this fit lose weights?</p>\n",
        ("No", "Yes"),
        1,
        "<p>The lasso drops some.</p>\n",
    )
    assert Visit(question.answer_page, **question.answer).readout("Lasso", "Non-zero weights") == 5
    assert (open_question.page, open_question.answer_page, open_question.choices) == ("home", "geometry", ())
