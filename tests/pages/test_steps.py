"""The format of steps."""

import json

import pytest

from benchmarks.serving import ROOT
from reglab.ui.steps.parser import parse_steps
from reglab.ui.steps.places import Place

LESSONS = ["overfitting"]
QUESTION = """# Overfitting

## Through every point
Degree 15 can pass through all 16 points. How will it do on *new* ones?
[Show](overfitting?degree=3&chart=fit)
- [ ] Better than degree 3
- [x] Far worse

[Answer](https://lab.example.org/course/overfitting?degree=15&chart=fit)
It has fitted the noise.
"""


def test_a_question_has_its_choices_answer_and_reason():
    (step,) = parse_steps(QUESTION, LESSONS)
    assert (step.title, step.choices, step.correct) == (
        "Through every point",
        ("Better than degree 3", "Far worse"),
        1,
    )
    assert (
        step.text == "<p>Degree 15 can pass through all 16 points. How will it do on <em>new</em> ones?</p>\n"
    )
    assert (step.link["degree"], step.answer["degree"]) == (["3"], ["15"])
    assert step.reason == "<p>It has fitted the noise.</p>\n"


def test_other_links_stay_links_and_markup_stays_text():
    body = "## A\n[A book](https://example.org/book) has [a line](overfitting?degree=1). <b>x</b>"
    (step,) = parse_steps(body + "\n```\n## B\n```", LESSONS)
    assert step.link == {"degree": ["1"]} and step.answer is None
    assert '<a href="https://example.org/book"' in step.text
    assert "A book</a> has a line. &lt;b&gt;x&lt;/b&gt;" in step.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[Show](overfitting?", "[Show](overfiting?", "5, links to “overfiting”"),
        ("](", "] (", "3, has no link"),
        ("It has", "[It](overfitting) has", "10, has a third link"),
        ("It has", "- [ ] It has", "10, has a choice after"),
        ("[Answer]", "", "6, has choices, but no second link"),
        ("[x]", "[ ]", "6, marks 0 choices"),
        ("[ ]", "[X]", "6, marks 2 choices"),
    ],
)
def test_a_mistake_names_its_step_and_line(old, new, message):
    with pytest.raises(ValueError, match=f"“Through every point”, at line {message}"):
        parse_steps(QUESTION.replace(old, new), LESSONS)


def test_going_forward_and_back_meets_the_same_places():
    steps = parse_steps(QUESTION + "## Plain\n[Show](overfitting?degree=1)\n" + QUESTION, LESSONS)
    places = [Place(steps, 1)]
    while places[-1].following:
        places.append(places[-1].following)
    assert [(place.number, place.choice) for place in places] == [
        (1, None),
        (1, 0),
        (2, None),
        (3, None),
        (3, 0),
    ]
    assert [place.preceding for place in places] == [None, *places[:-1]]
    assert [Place.of(steps, place.link({})) for place in places] == places


def test_each_term_has_one_definition_of_one_line():
    pairs = json.loads(
        (ROOT / "reglab/ui/player/browser/glossary.json").read_text(encoding="utf-8"), object_pairs_hook=list
    )
    spellings = [spelling.lower() for names, _ in pairs for spelling in names.split(", ")]
    assert len(set(spellings)) == len(spellings)
    assert all(len(definition) <= 130 for _, definition in pairs)
