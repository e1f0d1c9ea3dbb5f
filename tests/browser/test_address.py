"""What is on screen, in the address and after a reload is the same."""

import re

import pytest
from screen import (
    assert_consistent,
    choose,
    click,
    drag,
    drag_slider,
    go,
    pixel,
    position,
    query,
    sentence,
    spans,
    type_into,
)

from benchmarks.serving import settle
from reglab.core.curves import Source
from reglab.pages import open_link


def zoom_in(page):
    box = page.locator(".player .plot").first.bounding_box()
    drag(page, *((box["x"] + share * box["width"], box["y"] + share * box["height"]) for share in (0.4, 0.6)))
    assert "zoom1" in query(page)


def test_a_zoom_belongs_to_one_chart_of_one_view_of_one_table(view):
    page = view("bias_variance?view=Double+descent")
    whole = spans(page)
    click(page, "By λ")
    zoom_in(page)
    zoomed = spans(page)[0]
    type_into(page, "Seed", 1)
    assert spans(page)[0] == pytest.approx(zoomed, rel=1e-6)
    type_into(page, "Seed", 0)
    click(page, "Double descent")
    assert spans(page) == whole and "zoom1" not in query(page)

    go(page, "your_data?guide=0")
    zoom_in(page)
    choose(page, "Target", "bmi")
    assert "zoom1" not in query(page) and 10 < spans(page)[0][0] < spans(page)[0][1] < 50


def test_the_baseline_is_the_one_that_a_reload_shows(view):
    page = view("compare?entries=&epochs=40&runs=3")
    for entry in ("Dropout", "No regularization"):
        page.get_by_role("combobox", name="Entries").fill(entry)
        page.get_by_role("option", name=entry, exact=True).click()
        settle(page)
        page.keyboard.press("Escape")
    assert re.match("“Dropout” is [a-z ]+ “No regularization”", sentence(page))
    assert_consistent(page)
    choose(page, "Baseline", "Dropout")
    assert re.match("“No regularization” is [a-z ]+ “Dropout”", sentence(page))
    assert_consistent(page)


def test_one_back_undoes_the_menu_which_keeps_only_the_seed(view):
    page = view("ridge_lasso?noise=0.9")
    type_into(page, "Seed", 4)
    drag_slider(page, 0.8)
    before = query(page), sentence(page)
    click(page, "Linear models")
    click(page, "Bias and variance")
    assert query(page).items() >= {("seed", "4"), ("guide", "1")} and query(page).get("noise") != "0.9"
    assert_consistent(page)
    page.go_back()
    settle(page)
    assert (query(page), sentence(page)) == before
    assert_consistent(page)


def test_a_choice_clicked_while_disconnected_holds_after_reconnecting(view):
    page = view("overfitting?guide=6", keeps_sockets=True)
    page.evaluate("window.offline = true; sockets.at(-1).close()")
    page.locator("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])").wait_for()
    page.get_by_text("It underfits").click()
    page.evaluate("window.offline = false")
    page.locator("[data-test-connection-state=CONNECTED]").wait_for()
    settle(page)
    assert query(page)["n"] == "160"
    assert_consistent(page)


def test_quick_changes_and_links_end_in_agreement(view):
    page = view("overfitting?guide=0")
    for _ in range(3):
        page.get_by_test_id("stNumberInputStepUp").click()
        page.get_by_text("Show other samples").click()
    settle(page)
    assert query(page) == {"seed": "3", "others": "true"}
    click(page, "Start the guide")
    page.evaluate("for (const link of document.querySelectorAll('.progress a')) link.click()")
    settle(page)
    assert query(page).items() >= {("seed", "3"), ("guide", "7"), ("degree", "13")} and "others" not in query(
        page
    )
    assert_consistent(page)


def test_a_refused_entry_leaves_the_box_with_its_reason(view):
    page = view("overfitting?guide=0")
    for entry in ("99", "2.5", ""):
        type_into(page, "Degree, exactly", entry)
        assert position(page) == "9" and query(page) == {}
        assert page.get_by_text("Degree must be a whole number from 0 to 15.").is_visible()
    type_into(page, "Degree, exactly", 4)
    assert not page.locator(".refusal").inner_text()


def test_a_double_click_is_one_edit(view):
    page = view("overfitting?guide=0")
    click(page, "Edit points")
    page.mouse.dblclick(*pixel(page, -0.3, 1.5), delay=120)
    settle(page)
    assert query(page)["edits"].startswith("1000_") and "~" not in query(page)["edits"]


def test_a_setting_goes_into_the_views_where_it_means_the_same(view):
    page = view("bias_variance?seed=1")
    click(page, "Least error")
    lam = position(page)
    click(page, "Double descent")
    assert position(page) == "0" != lam and "falls a second time" in sentence(page)
    assert_consistent(page)
    click(page, "By λ")
    assert position(page) == lam

    go(page, "dropout?p=0.25&epochs=20")
    click(page, "Scaling")
    assert position(page) == "0.25"
    page.get_by_label("Step forward").click()
    click(page, "Training")
    assert query(page) == {"epochs": "20", "p": "0.3"}
    assert sentence(page) == open_link("dropout?p=0.3&epochs=20").sentence
    assert_consistent(page)


@pytest.mark.parametrize(
    ("path", "point", "button", "edited"),
    [
        ("overfitting", [each[0] for each in Source().sample()], "Edit points", "edits"),
        ("geometry", (2.1, 0.6), "Move the point", "w2"),
    ],
)
def test_a_finger_moves_a_point_only_in_edit_mode(view, path, point, button, edited):
    page = view(f"{path}?guide=0", width=390, height=800, has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)

    def swipe():
        x, y = pixel(page, *point)
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - 12 * step}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    swipe()
    assert query(page) == {} and page.get_by_test_id("stMain").evaluate("main => main.scrollTop") > 0
    click(page, button)
    swipe()
    assert edited in query(page)
    assert_consistent(page)
