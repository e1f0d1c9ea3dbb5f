"""Exported pages: from a file, with no server and no network, and in a notebook's frame."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from screen import download, drawings, pixel, position, sentence, spans, titles

from benchmarks.serving import upload
from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.ui.export.command import export
from reglab.ui.export.site import site_files

LAB = "https://lab.example.org/course/"
LECTURE = r"""
# Two steps </title><script>window.ran = true</script>

## A line
The penalty is $\lambda w^2$. </script><img src=x onerror="window.ran = true">

[Show](overfitting?degree=1&chart=fit&stops=3,9)

## A price
What will it do?

[Show](ridge_lasso?lam=0&chart=fit)

- [ ] Nothing
- [x] Smooth the fit

[Answer](ridge_lasso?lam=0&chart=fit,error&play=1e-7)

Large weights now cost something.
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    (folder / "two.md").write_text(LECTURE, encoding="utf-8")
    export([str(folder / "two.md"), "-o", str(folder / "lecture.html")], PAGES)
    export([f"{LAB}ridge_lasso?penalty=Lasso&lam=0.1&seed=5", "-o", str(folder / "link.html")], PAGES)
    return folder


@pytest.fixture
def saved(contexts, folder):
    """Opens a file. The test fails on a script error, and on a request for anything but a file."""
    page, faults = contexts().new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on(
        "request", lambda each: each.url.startswith(("file:", "blob:", "data:")) or faults.append(each.url)
    )

    def open_file(name, contents=None):
        if contents:
            (folder / name).write_bytes(contents)
        page.bring_to_front()
        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto(f"{folder.as_uri()}/{name}")
        page.wait_for_selector(".st-key-reading:not([hidden]), iframe", state="attached")
        return page

    yield open_file
    page.close()
    assert not faults


def settings_of(anchor):
    address = anchor.get_attribute("href")
    assert address.startswith(f"{LAB}ridge_lasso?")
    return dict(parse_qsl(urlsplit(address).query))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_a_link_slides_plays_zooms_and_survives_a_reload(saved):
    page = saved("link.html")
    assert sentence(page) == open_link("ridge_lasso?penalty=Lasso&lam=0.1&seed=5").sentence
    assert {"Penalty: Lasso", "Seed: 5"} < set(page.locator(".settings li").all_inner_texts())
    before = drawings(page)
    page.get_by_label("Play").click()
    page.wait_for_function("document.querySelector('.player input[type=number]').value > 0.2")
    page.get_by_label("Pause").click()
    lam = position(page)
    assert all(old != new for old, new in zip(before, drawings(page), strict=True))
    assert settings_of(page.locator("#live a")) == {"penalty": "Lasso", "seed": "5", "lam": lam}
    drag(page, pixel(page, -0.8, 1.9), pixel(page, -0.2, 0.3))
    page.get_by_label("Enlarge this chart").first.click()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    page.reload()
    page.wait_for_selector(".player[data-scene]")
    assert sentence(page) == open_link(f"ridge_lasso?penalty=Lasso&lam={lam}&seed=5").sentence
    assert spans(page) == [pytest.approx([-0.8, -0.2], abs=0.02)]

    page.locator(".sentence dfn").first.focus()
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.get_by_text("The maths").click()
    fraction = page.locator("details mfrac").first.locator("> *")
    assert fraction.first.bounding_box()["y"] < fraction.last.bounding_box()["y"] - 4

    ink = "document.querySelector('.plot').layout.font.color"
    assert page.evaluate(ink) == "rgba(31,38,48,1)"
    page.get_by_role("button", name="Dark").click()
    page.wait_for_function(f"{ink} === 'rgba(230,233,238,1)'")


def test_what_needs_python_says_so_and_leads_to_the_lab(saved):
    page = saved("link.html")
    notice, before = page.locator("#notice"), drawings(page)
    page.get_by_label("λ, exactly").select_text()
    page.keyboard.type("0.012345\n")
    assert settings_of(notice.locator("a"))["lam"] == "0.012345" and position(page) == "0.1"
    page.keyboard.press("Escape")
    expect(notice).to_be_hidden()

    x, y = page.locator(".plot").first.evaluate("plot => [plot.data.at(-1).x[0], plot.data.at(-1).y[0]]")
    drag(page, pixel(page, x, y), pixel(page, 0.5, -1.5))
    assert settings_of(notice.locator("a"))["edits"].startswith("0_0.") and drawings(page) == before
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Edit points").click()
    expect(notice).to_contain_text("a saved page cannot")

    page.evaluate("location.hash = '/ridge_lasso?n=99'")
    expect(notice.locator("a")).to_have_attribute("href", f"{LAB}ridge_lasso?n=99")
    assert "seed=5" in page.evaluate("location.hash")


def test_a_lecture_is_given_by_the_keys(saved):
    page = saved("lecture.html")
    step, box = page.locator(".step"), page.locator(".player input[type=number]")
    assert step.locator("math msup").count() == 1 and "<img src=x" in step.inner_text()
    assert page.title().endswith("</script>") and page.evaluate("window.ran") is None
    page.get_by_text("Present", exact=True).click()
    for key, degree in [("PageDown", "3"), ("PageDown", "9"), ("PageUp", "3"), ("PageDown", "9")]:
        page.keyboard.press(key)
        expect(box).to_have_value(degree)
    page.keyboard.press("PageDown")
    expect(step).to_contain_text("What will it do?")
    expect(page.locator(".sentence")).to_be_hidden()
    assert "cost something" not in step.inner_text() and len(titles(page)) == 1
    page.keyboard.press("PageDown")
    expect(step).to_contain_text("cost something")
    page.keyboard.press("PageDown")
    expect(box).to_have_value("1e-7")
    assert sentence(page) == open_link("ridge_lasso?lam=1e-7").sentence and len(titles(page)) == 2
    page.keyboard.press("Escape")
    expect(page.get_by_text("Start again")).to_be_visible()

    page.evaluate("location.hash = '/ridge_lasso?lecture=two&guide=2'")
    step.get_by_text("Nothing").click()
    expect(step).to_contain_text("Not quite.")
    page.evaluate("history.back()")
    step.get_by_text("Smooth the fit").click()
    expect(step).to_contain_text("Right.")


def test_two_outputs_of_a_notebook_play_apart(saved):
    outputs = "".join(open_link(f"overfitting?degree={degree}")._repr_html_() for degree in (2, 9))
    page = saved("notebook.html", f"<!doctype html><meta charset=utf-8>{outputs}".encode())
    first, second = (page.frame_locator("iframe").nth(place) for place in (0, 1))
    first.get_by_label("Step forward").click()
    first.get_by_label("Enlarge this chart").first.click()
    expect(first.locator("figure")).to_have_count(1)
    assert sentence(first) == open_link("overfitting?degree=3").sentence
    assert sentence(second) == open_link("overfitting?degree=9").sentence
    assert page.evaluate("location.hash") == ""


def test_a_site_leads_from_its_index_through_the_guides(saved, folder):
    few = {name: PAGES[name] for name in ("home", "overfitting", "ridge_lasso")}
    for name, contents in site_files(few, ""):
        (folder / name).write_bytes(contents)
    assert (folder / "overfitting.html").stat().st_size < 500_000  # So plotly.js is not in it.
    page = saved("index.html")
    assert page.locator(".lessons img:visible").evaluate_all(
        "all => all.map(each => each.naturalWidth > 0)"
    ) == [
        True,
        True,
    ]
    page.get_by_role("link", name="Overfitting").click()
    page.locator(".progress a").last.click()
    page.get_by_text("Next lesson", exact=True).click()
    expect(page.locator(".step h2")).to_have_text(PAGES["ridge_lasso"].guide[0].title)
    page.get_by_text("All the lessons").click()
    expect(page.locator(".lessons")).to_be_visible()


def test_the_lab_downloads_the_step_on_screen(view, saved, server):
    live = view("overfitting?guide=2&seed=4")
    live.get_by_label("Step forward").click()
    page = saved("step.html", download(live, "Download as a page"))
    step = PAGES["overfitting"].guide[1]
    assert position(page) == "2" and page.locator(".step h2").inner_text() == step.title
    assert page.locator("#live a").get_attribute("href").startswith(f"{server.url}/overfitting?")
    assert not page.locator(".private").count()
    page.get_by_text("Show the answer").click()
    expect(page.locator(".reason")).to_be_visible()
    assert "Seed: 4" in page.locator(".settings").inner_text()
    assert not page.locator(".step nav a:visible").count()  # The other steps are not in the file.


def test_the_page_of_an_upload_says_that_it_holds_the_data(view, saved):
    live = view("your_data?table=Your+own", reuse=False)
    rows = "".join(f"{n % 7},{n * n % 11},{n % 7 * 2 + n % 3}\n" for n in range(60))
    upload(live, f"<b>dose</b>,age,response\n{rows}".encode())
    page = saved("upload.html", download(live, "Download as a page"))
    assert sentence(page) == sentence(live) and "<b>dose</b>" in page.locator("main").inner_text()
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_text("This file holds data from an uploaded table")).to_be_visible()
