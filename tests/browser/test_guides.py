"""A guide as a student uses it, and the charts, numbers and definitions that a link chooses."""

import pytest
from screen import assert_consistent, click, drag_slider, go, position, query, sentence, titles, type_into
from visit import LESSONS

from benchmarks.serving import settle
from reglab.pages.contents import PAGES


def heading(page):
    return page.locator(".step h2").inner_text()


def furthest_drawn(page, chart):
    """The largest x of the chart's curves."""
    return (
        page.locator(".player .plot")
        .nth(chart)
        .evaluate("plot => Math.max(...plot.data.flatMap(trace => [...trace.x]).filter(isFinite))")
    )


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_bare_address_opens_a_first_screen_with_one_point(view, lesson):
    page = view(lesson.name)
    assert heading(page) == lesson.guide[0].title and query(page)["guide"] == "1"
    assert_consistent(page)
    charts = {
        name.replace("without", "with") for row in lesson.guide[0].link["chart"] for name in row.split(",")
    }
    assert len(charts) <= 3
    for part in (".player", ".step"):
        assert page.locator(part).evaluate("part => part.getBoundingClientRect().bottom") <= 768
    assert page.locator(".step .words").evaluate("words => words.scrollHeight <= words.clientHeight + 1")
    assert page.locator(".player .frame").first.bounding_box()["height"] >= 280
    if lesson.name != "compare":
        assert page.locator(".readouts td:visible:not(:empty)").count() <= 8
    page.set_viewport_size({"width": 390, "height": 800})
    settle(page)
    assert page.locator(".step").bounding_box()["width"] > 340
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_question_keeps_its_answer_back_until_a_choice_is_made(view):
    page = view("ridge_lasso?guide=2&seed=3")
    assert not page.locator(".sentence:visible, .readouts:visible, .jumps:visible, .reason").count()
    assert furthest_drawn(page, 2) == pytest.approx(-1)  # log λ
    drag_slider(page, 0.8)
    assert 0 < furthest_drawn(page, 2) < 3
    click(page, "Change very little")
    assert position(page) == "1000" and query(page)["seed"] == "3" and "underfits" in sentence(page)
    assert page.locator(".mistaken").inner_text() == "Change very little"
    assert page.locator(".correct").inner_text() == "Raise both errors"
    assert "What will a penalty" in page.locator(".step").inner_text()
    assert page.locator(".reason").evaluate("reason => reason === document.activeElement")
    words = page.locator(".step").inner_text()
    page.reload()
    settle(page)
    assert page.locator(".step").inner_text() == words
    page.go_back()
    settle(page)
    assert page.locator(".choices a").count() == 3


def test_the_controls_work_in_a_guide_and_leaving_it_keeps_them(view):
    page = view("overfitting")
    type_into(page, "Seed", 6)
    assert not page.locator(".strayed").count()
    page.get_by_text("Show other samples").click()
    settle(page)
    assert page.locator(".strayed").is_visible() and titles(page) == ["The fit"]
    click(page, "Leave the guide")
    assert not page.locator(".step").count() and len(titles(page)) == 3
    assert query(page) == {"spacing": "Even", "degree": "1", "seed": "6", "others": "true"}


def test_going_back_to_the_defaults_does_not_open_the_guide(view):
    page = view("overfitting?seed=1")
    type_into(page, "Seed", 0)
    assert page.url.endswith("?guide=0")
    assert_consistent(page)


def test_any_chart_can_be_enlarged_alone(view):
    page = view("ridge_lasso?lam=1&zoom3=-2_2_-1_0")
    every = titles(page)
    page.get_by_label("Enlarge this chart").nth(2).click()
    settle(page)
    assert titles(page) == ["The error"] and query(page)["chart"] == "error"
    assert page.locator(".plot").evaluate("plot => [plot.layout.xaxis.range, plot.clientHeight > 450]") == [
        [-2, 2],
        True,
    ]
    click(page, "Show everything")
    assert titles(page) == every
    go(page, "ridge_lasso")
    page.get_by_label("Enlarge this chart").nth(1).click()
    click(page, "Back to the charts")
    assert titles(page) == every[:3] and query(page)["guide"] == "1"
    go(page, "ridge_lasso?chart=nothing&numbers=<b>&hide=,")
    assert titles(page) == every


def test_a_term_is_defined_on_hover_focus_and_tap(view):
    page = view("ridge_lasso", has_touch=True)
    tip = page.get_by_role("tooltip")
    page.locator(".step dfn", has_text="weights").hover()
    assert "A number that the model learns" in tip.inner_text()
    page.locator(".readouts dfn", has_text="Validation error").focus()
    assert "was not fitted to" in tip.inner_text()
    page.locator(".sentence dfn", has_text="Ridge").tap()
    assert "squared weights" in tip.inner_text()
    page.keyboard.press("Escape")
    assert not tip.is_visible()


def test_a_clicker_walks_through_questions_and_answers(view):
    page = view("overfitting?seed=2")
    click(page, "Present")
    for step in PAGES["overfitting"].guide:
        for link in filter(None, (step.link, step.answer)):
            page.keyboard.press("PageDown")
            settle(page)
            assert (heading(page), [position(page)]) == (step.title, link["degree"])
            assert page.locator(".reason").count() == (link is step.answer)
    page.keyboard.press("PageDown")
    settle(page)
    assert page.locator("h1").inner_text() == "Ridge and lasso"
    assert query(page).items() >= {("seed", "2"), ("present", "1"), ("guide", "1")}
    page.keyboard.press("PageUp")
    settle(page)
    assert heading(page) == "What to remember" and not page.get_by_test_id("stSidebar").is_visible()
    page.keyboard.press("Escape")
    settle(page)
    assert page.get_by_test_id("stSidebar").is_visible()
