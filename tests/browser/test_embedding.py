"""The lab over plain http, and in the pages of others. The browser takes every name in .test to 127.0.0.1."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from screen import go, position, sentence, titles

from benchmarks.serving import settle, upload
from reglab.pages import open_link

TABLE = b"x,y\n" + b"".join(b"%d,%d\n" % (x, x * x % 17) for x in range(40))

OUT_OF_VIEW = """new Promise((done) => {
    const look = (entries) => entries.at(-1).intersectionRatio < 0.9 && done();
    new IntersectionObserver(look, { threshold: 0.9 }).observe(document.querySelector(".stApp"));
})"""


@pytest.fixture(scope="module")
def lab(server):
    return f"http://lab.test:{server.port}"


@pytest.fixture(scope="module")
def host(contexts):
    """Shows HTML in an 800 px column of a page at `origin`. Gives that page and its frame."""
    page, faults = contexts().new_page(), []
    page.set_viewport_size({"width": 1366, "height": 900})
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: faults.append(error.stack))

    def show(origin, markup):
        page.bring_to_front()
        page.goto(f"{origin}/component/player/dom.js")  # Any address that is not a page of the lab.
        page.set_content(f'<!doctype html><body style="width: 800px"><textarea></textarea>{markup}')
        frame = page.locator("iframe").element_handle().content_frame()
        frame.locator(".player[data-scene]").wait_for()
        return page, frame

    yield show
    page.close()
    assert not faults


def frame_of(link):
    return f'<iframe src="{link}&embed=true" width="800" height="760"></iframe>'


def copied(page, frame, title):
    """What a paste gives after a click on the button."""
    button = frame.get_by_role("button", name=f"Copy {title}", exact=True)
    button.click()
    button.locator("..").get_by_text("Copied").wait_for()
    box = page.locator("textarea")
    box.fill("")
    box.press("Control+V")
    return box.input_value()


def open_sharing(frame):
    if not frame.locator(".st-key-shared").count():
        frame.get_by_role("button", name="Copy link").click()
    frame.get_by_alt_text("QR code of this link").wait_for()
    settle(frame)


def settings(link):
    return dict(parse_qsl(urlsplit(link).query))


def test_copying_over_plain_http_in_a_page_of_the_labs_own_origin(host, lab):
    shown = "ridge_lasso?penalty=Lasso&lam=0.1&chart=fit,error"
    page, frame = host(lab, frame_of(f"{lab}/{shown}&lecture=own&guide=2&controls=1"))
    assert not frame.evaluate("isSecureContext")
    open_sharing(frame)
    link = copied(page, frame, "the link")
    assert link.startswith(f"{lab}/ridge_lasso?") and settings(link) == settings(shown)
    open_sharing(frame)
    whole = html.unescape(re.search(r'src="(.*?)"', copied(page, frame, "an embed of the whole lab"))[1])
    assert whole == f"{link}&embed=true"
    open_sharing(frame)
    bare = copied(page, frame, "an embed of the charts")

    frame.evaluate("document.execCommand = () => false")
    open_sharing(frame)
    frame.get_by_role("button", name="Copy the link").click()
    frame.get_by_text("The browser refused to copy.").wait_for()
    assert frame.evaluate("String(getSelection())").strip() == link

    page, frame = host(lab, bare)
    settle(frame)
    assert sentence(frame) == open_link(shown).sentence and len(titles(frame)) == 2
    boxes = [area.bounding_box() for area in frame.locator(".nsewdrag").all()]
    assert all(box["height"] > 280 and box["width"] > 300 for box in boxes)
    assert frame.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    assert not frame.locator("h1, .step, [data-testid=stSidebar], .readouts:visible, .widen:visible").count()
    frame.locator(".player .forward").click()
    frame.locator(f"p.bare a[href*='lam={position(frame)}']").wait_for()
    way_out = settings(frame.locator("p.bare a[target=_blank]").get_attribute("href"))
    assert way_out == settings(shown) | {"lam": position(frame)} != settings(shown)

    go(frame, "your_data?table=Your+own&embed=true")
    frame.get_by_test_id("stFileUploader").wait_for()
    assert not frame.locator(".no-uploads").count()


def test_in_another_site_copying_works_and_an_upload_has_a_way_on(host, server):
    link = "your_data?penalty=Lasso&code=true"
    page, frame = host(f"http://course.test:{server.port}", frame_of(f"{server.url}/{link}"))
    assert "load_diabetes" in (script := copied(page, frame, "the script"))
    assert script.strip() == frame.locator(".st-key-copyable-script code").text_content().strip()
    with page.expect_popup() as opened:
        frame.get_by_role("link", name="Open this page in its own tab").click()
    assert not frame.get_by_test_id("stFileUploader").is_visible()
    with opened.value as tab:
        settle(tab)
        assert settings(tab.url)["penalty"] == "Lasso" and "embed" not in tab.url
        upload(tab, TABLE)
        assert tab.locator(".summary").inner_text().startswith("table.csv: 40 rows")


def test_only_a_slide_in_view_takes_the_keys(host, lab, server):
    def focused():
        return page.evaluate("document.activeElement.tagName")

    markup = frame_of(f"{lab}/overfitting?guide=1") + '<div style="height: 2000px"></div>'
    page, frame = host(f"http://course.test:{server.port}", markup)
    notice = frame.get_by_text("Click this slide")
    settle(frame)
    assert focused() == "BODY" and not notice.is_visible()

    page.evaluate("scrollTo(0, 400)")
    go(frame, "overfitting?guide=1&present=1&embed=true")
    assert focused() == "BODY" and page.evaluate("scrollY") == 400 and notice.is_visible()

    page.evaluate("scrollTo(0, 10)")
    notice.wait_for(state="hidden")
    assert focused() == "IFRAME" and page.evaluate("scrollY") == 10
    page.keyboard.press("PageUp")  # There is no earlier step.
    notice.wait_for()
    assert focused() == "BODY"

    page.evaluate("scrollTo(0, 400)")
    frame.evaluate(OUT_OF_VIEW)
    page.evaluate("scrollTo(0, 10)")
    notice.wait_for(state="hidden")
    first = frame.evaluate("location.href")
    page.keyboard.press("PageDown")
    frame.wait_for_function("first => location.href !== first", arg=first)
    assert page.evaluate("scrollY") == 10

    page.locator("textarea").click()
    notice.wait_for()
    settle(frame)
    assert focused() == "TEXTAREA"
