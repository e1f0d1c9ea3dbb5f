from urllib.parse import parse_qsl

import pytest
from screen import (
    assert_consistent,
    click,
    download,
    drag_slider,
    drawings,
    query,
    sentence,
    type_into,
)
from visit import LESSONS

from benchmarks.serving import settle
from reglab.pages import open_link


def test_a_junk_link_falls_back_to_the_defaults(view):
    junk = "lam=-3&degree=99&penalty=%3Cb%3E&seed=inf&noise=nan&n=1e999&edits=a_b~~&zoom1=1_2&slide=7.5&a=b"
    page = view(f"ridge_lasso?{junk}", reuse=False)
    drawn = drawings(page)
    click(page, "Reset")
    assert drawn == drawings(page)


def test_reset_and_back(view):
    page = view("overfitting?seed=3&noise=0.6")
    first = sentence(page)
    click(page, "Reset")
    assert query(page) == {} and sentence(page) == open_link("overfitting?guide=0").sentence
    page.go_back()
    settle(page)
    assert sentence(page) == first


def test_the_next_lesson_keeps_the_seed_and_nothing_else(view):
    page = view("overfitting?seed=3&n=40&degree=2")
    first = sentence(page)
    click(page, "Next lesson: Ridge and lasso →")
    assert query(page) == dict(parse_qsl(open_link("ridge_lasso?guide=1&seed=3").link.partition("?")[2]))
    assert_consistent(page)
    page.go_back()
    settle(page)
    assert sentence(page) == first


def test_a_view_keeps_the_settings_of_the_others(view):
    page = view("bias_variance?degree=5&lam=10")
    first = sentence(page)
    for _ in range(3):  # With Streamlit's cache of messages on, going to and fro ends the connection.
        click(page, "Double descent")
        assert not page.get_by_test_id("stSidebar").get_by_text("Degree").is_visible()
        click(page, "By λ")
        assert sentence(page) == first


def test_copy_link_gives_what_is_on_screen(view, server):
    page = view("ridge_lasso?edits=1~1000_0.5_1.5", reuse=False)
    type_into(page, "Seed", 9)
    drag_slider(page, 0.3)
    click(page, "Copy link")
    page.locator(".st-key-shared code").nth(1).wait_for()
    address, embedding = page.locator(".st-key-shared code").all_inner_texts()
    assert page.get_by_alt_text("QR code of this link").evaluate("image => image.naturalWidth") > 0
    assert drawings(view(address.removeprefix(server.url + "/"))) == drawings(page)
    said = page.locator(".sentence").inner_text()
    page.set_content(embedding)
    assert page.frame_locator("iframe").locator(".player .sentence:not(:empty)").inner_text() == said


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_fits_its_screen(view, lesson):
    def bottom():
        return page.locator(".player").evaluate("player => player.getBoundingClientRect().bottom")

    page = view(f"{lesson.name}?maths=true")
    assert bottom() <= 768
    page.locator(".katex-display").first.wait_for()
    assert not page.locator(".katex-error").count()
    click(page, "Present")
    for width, height in [(1920, 1080), (1024, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        assert 0.93 * height < bottom() <= height
    click(page, "Exit")
    page.set_viewport_size({"width": 390, "height": 800})
    settle(page)
    lefts = page.locator(".player figure").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().left)"
    )
    assert len(set(lefts)) == 1
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_committing_opens_the_test_column_and_its_download(view):
    page = view("compare?epochs=60", reuse=False)
    assert b"test" not in download(page, "Download the results")
    page.locator("p.commit").get_by_text("Dropout").click()
    settle(page)
    assert sentence(page).startswith("You chose “Dropout”")
    header, *rows = download(page, "Download the results").decode().splitlines()
    assert "test loss" in header and len(rows) == 35


def test_a_long_run_shows_progress_and_a_second_viewer_is_told_to_wait(view):
    first, second = view("early_stopping?n=500&batch=4&epochs=1"), view("early_stopping?guide=0")
    first.evaluate(
        "history.pushState({}, '', '?n=500&batch=4&epochs=400'); dispatchEvent(new PopStateEvent('popstate'))"
    )
    first.get_by_text("Training…").wait_for()
    second.get_by_label("Seed", exact=True).fill("31")
    second.keyboard.press("Enter")
    second.get_by_text("Waiting to train, behind 1 other run").wait_for()
    settle(second)
    assert not second.get_by_test_id("stProgress").count()
