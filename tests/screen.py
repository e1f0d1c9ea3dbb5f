"""Reading and working a page in the browser."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from visit import Visit

from benchmarks.serving import settle
from reglab.pages import open_link
from reglab.ui.controls.kinds import Choice, Range, Switch


def query(page):
    """Without `guide=0`, which only says that there is no guide."""
    return dict(
        pair for pair in parse_qsl(urlsplit(page.evaluate("location.href")).query) if pair != ("guide", "0")
    )


def position(page):
    return page.locator(".player input[type=number]").input_value()


def sentence(page):
    """With a subscript as `open_link` spells it."""
    return page.locator(".player .sentence").evaluate("node => node.words")


def titles(page):
    return page.locator(".player figure strong").all_inner_texts()


def drawings(page):
    """What each chart has drawn, its cursor included."""
    return page.locator(".player .frame").evaluate_all(
        """frames => frames.map(frame => frame.querySelector(".cursor").style.translate
            + [...frame.querySelectorAll(".cartesianlayer path")]
                .map(p => p.getAttribute("d") + p.getAttribute("transform")))"""
    )


def spans(page):
    """The x range of each chart."""
    return page.locator(".player .plot").evaluate_all("plots => plots.map(plot => plot.layout.xaxis.range)")


def assert_consistent(page):
    """The sentence and the sidebar are those of the address."""
    address = page.evaluate("location.href")
    said = open_link(address).sentence
    assert (
        said.startswith(sentence(page)) if "ahead" in query(page).get("hide", "") else said == sentence(page)
    )
    visit = Visit.of(address)
    for field in (each for each in visit.panel.fields if each.shown and not each.folded):
        widget = page.locator(f".st-key-{visit.lesson.name}-{field.control.key} input")
        if isinstance(field.control, Range):
            assert float(widget.input_value()) == pytest.approx(field.value), field.control.key
        elif isinstance(field.control, Switch):
            assert widget.is_checked() == field.value, field.control.key
        elif isinstance(field.control, Choice):
            assert widget.input_value() == field.value, field.control.key


def go(page, link):
    """As a link within the lab does, with no reload."""
    page.evaluate(
        """async (link) => {
            history.pushState({}, "", `./${link}`);
            (await import("./component/player/internals.js")).rerunWithAddress();
        }""",
        link,
    )
    settle(page)


def type_into(page, label, value):
    box = page.get_by_label(label, exact=True)
    box.select_text()
    box.press_sequentially(str(value))  # To Firefox, `fill` is no edit.
    page.keyboard.press("Enter")
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def click(page, text):
    page.get_by_text(text, exact=True).first.click()
    settle(page)


def pixel(page, x, y, chart=0):
    """Where a chart's point is on screen."""
    return (
        page.locator(".player .plot")
        .nth(chart)
        .evaluate(
            """(plot, [x, y]) => {
            const [{ xaxis, yaxis }, box] = [plot._fullLayout, plot.getBoundingClientRect()];
            return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
        }""",
            [x, y],
        )
    )


def drag(page, start, end, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    if release:
        page.mouse.up()
    settle(page)


def drag_slider(page, share, release=True):
    box = page.locator(".player input[type=range]").bounding_box()
    middle = box["y"] + box["height"] / 2
    drag(page, (box["x"] + box["width"] / 2, middle), (box["x"] + share * box["width"], middle), release)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).first.click()
    return started.value.path().read_bytes()
