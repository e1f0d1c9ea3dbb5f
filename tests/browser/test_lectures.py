"""A lecturer builds a lecture from the pages, and gives it with a clicker."""

from screen import click, download, drag_slider, go, position, query, titles

from benchmarks.serving import settle, upload
from reglab.pages.contents import PAGES
from reglab.ui.steps import library

FILE = """# Mine <img src=x onerror="window.ran = 1">

## Stepping <b>up</b>
The error is $\\frac{1}{n} \\text{<script>window.ran = 1</script>}$. <script>window.ran = 1</script>

[Show](overfitting?degree=1&chart=fit&stops=3,9)

## Playing
[Show](ridge_lasso?lam=0.1&seed=5&chart=fit,error&play=1)
"""
MEASURES = """() => {
    const words = document.querySelector(".step .words");
    const heights = [...document.querySelectorAll(".player .frame")].map((frame) => frame.clientHeight);
    const { bottom } = document.querySelector(".player").getBoundingClientRect();
    return [heights, words.scrollHeight - words.clientHeight, bottom];
}"""


def add(page, **fields):
    click(page, "Add to my lecture")
    if "Why it is so" in fields:
        click(page, "The answer to the last step")
    for label, text in fields.items():
        page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("button", name="Add", exact=True).click()
    settle(page)


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def listed(page):
    return page.locator(".st-key-lectures summary p").all_inner_texts()


def test_a_lecture_is_built_from_the_pages_and_outlives_a_reload(view):
    page = view("overfitting?seed=7&noise=0.6", locale="en-GB")  # Its own storage.
    drag_slider(page, 0.2)
    degree = position(page)
    add(page, **{"Title": "Noisy", "Your words": "What will degree 15 do?"})
    go(page, "overfitting?seed=7&noise=0.6&degree=15&chart=fit")
    add(
        page,
        **{"Why it is so": "It chases the noise.", "The right choice": "Swing", "The wrong choices": "Calm"},
    )
    go(page, "ridge_lasso?guide=0")
    page.reload()
    settle(page)
    add(page, Title="Defaults")
    go(page, "lectures")
    page.reload()
    page.get_by_text("2. Defaults").wait_for()
    page.get_by_role("button", name="Up", exact=True).last.click()
    settle(page)
    assert listed(page) == ["1. Defaults", "2. Noisy"]
    page.get_by_role("button", name="Remove").first.click()
    settle(page)
    assert listed(page) == ["1. Noisy"]
    click(page, "Undo")
    page.get_by_text("1. Defaults").click()
    page.get_by_label("Step 1, in Markdown").fill("## Ridge\n[Show](ridge_lasso?penalty=lasso)")
    press(page, "Control+Enter")
    assert (
        "“Ridge”, at line 4, gives penalty the value “lasso”" in page.get_by_test_id("stAlert").inner_text()
    )
    page.get_by_label("Step 1, in Markdown").fill("## Ridge\n[Show](ridge_lasso?penalty=Lasso)")
    press(page, "Control+Enter")
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the file").last.click()
    saved = started.value.path().read_text()
    assert "- [ ] Calm\n- [x] Swing" in saved and f"seed=7&noise=0.6&degree={degree})" in saved

    page.get_by_role("link", name="Present").last.click()
    settle(page)
    press(page, "PageDown")
    page.reload()
    page.get_by_text("What will degree 15 do?").wait_for()
    settle(page)
    assert (
        position(page) == degree and query(page)["seed"] == "7" and not page.locator(".sentence").is_visible()
    )
    for _ in range(2):  # The last click has nowhere to go.
        press(page, "PageDown")
        assert (position(page), titles(page)) == ("15", ["The fit"])
        assert page.locator(".reason").inner_text() == "It chases the noise."


def test_a_file_opens_as_text_and_its_steps_move_the_slider(view):
    page = view("lectures", locale="en-AU")
    upload(page, FILE.replace("\n", "\r\n").encode("utf-16"), "mine.md")
    upload(page, FILE.replace("ridge_lasso", "ridge").encode(), "wrong.md")
    assert "“Playing”, at line 9, links to “ridge”" in page.get_by_test_id("stAlert").inner_text()
    assert listed(page) == ["1. Stepping <b>up</b>", "2. Playing"]
    page.get_by_role("link", name="Present").last.click()
    settle(page)
    assert page.locator(".step mfrac").count() == 1 and not page.evaluate("window.ran")
    assert not page.locator(".step :is(script, b)").count()
    for key, degree in [("PageDown", "3"), ("PageDown", "9"), ("PageUp", "3"), ("PageDown", "9")]:
        press(page, key)
        assert position(page) == degree
    press(page, "PageDown")
    assert position(page) == "0.1"
    page.keyboard.press("PageDown")
    page.wait_for_url("**&lam=1")

    press(page, "c")
    page.get_by_test_id("stNumberInputStepUp").click()
    settle(page)
    assert query(page).items() >= {("seed", "6"), ("present", "1"), ("guide", "2")}
    click(page, "Copy link")
    press(page, "Escape")
    assert not page.get_by_alt_text("QR code of this link").is_visible() and "present" in query(page)
    press(page, "Escape")
    assert "present" not in query(page)


def test_the_fifty_minute_lecture_is_given_by_the_keys_alone(view):
    place = library.open_lecture("regularization", library.SHIPPED / "regularization.md", PAGES).start
    page = view("lectures", width=1280, height=720)
    page.get_by_role("link", name="Present").first.press("Enter")
    settle(page)
    while place:
        link = place.link({})
        assert page.locator(".step h2").inner_text() == place.step.title
        assert page.locator(".reason").count() == (place.choice is not None)
        assert not (place.is_asking and page.locator(".sentence:visible, .readouts:visible").count())
        heights, overflow, bottom = page.evaluate(MEASURES)
        assert len(heights) == len(link["chart"][0].split(",")) and min(heights) > 380, place.step.title
        assert overflow <= 1 and bottom <= 720 and page.locator(".readouts td:not(:empty)").count() <= 4
        for stop in "".join(link.get("play", link.get("stops", []))).split(","):
            if stop:
                for _ in range(1 + ("play" in link)):  # A second click skips to the end of the movement.
                    page.keyboard.press("PageDown")
                assert position(page) == stop
        press(page, "PageDown")
        place = place.following
    assert page.locator(".step h2").inner_text() == "What to remember"


def test_the_fifty_minute_lecture_downloads_as_a_page_of_under_10_mb(view, tmp_path):
    """After the test above, the server has its scenes."""
    page, file = view("lectures", reuse=False), tmp_path / "lecture.html"
    page.set_default_timeout(180_000)
    file.write_bytes(download(page, "Download as a page"))
    assert file.stat().st_size < 10e6
    page.goto(file.as_uri())
    page.wait_for_selector(".player[data-scene]")
    for _ in range(6):
        page.locator(".progress a").last.click()
    assert page.locator(".step h2").inner_text() == "What to remember"
