"""Timing inside the browser: from an input to the paint of the last chart that it changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from sys import executable

from playwright.sync_api import Browser, Page

from benchmarks.serving import SCREEN, Server, serve

_WATCH = """
window.watch = { input: 0, paint: 0, repaints: 0 };
for (const type of ["keydown", "pointerup", "input"]) {
    addEventListener(type, () => (watch.input = performance.now()), true);
}
// Only a trace that has changed: a cursor moves for next to nothing.
const isDrawing = ({ target, attributeName, oldValue }) =>
    target.closest?.(".cartesianlayer .mlayer")
    && (!attributeName || target.getAttribute(attributeName) !== oldValue);
const watched = ["d", "transform", "href"];
let waiting = false;
new MutationObserver((changes) => {
    if (waiting || !changes.some(isDrawing)) return;
    waiting = true;
    // A resize observer fires in this frame if it is not painted yet, and otherwise in the next.
    const frame = new ResizeObserver(() => {
        frame.disconnect();
        waiting = false;
        watch.repaints++;
        setTimeout(() => (watch.paint = performance.now()));
    });
    frame.observe(document.documentElement);
}).observe(document, { subtree: true, childList: true, attributeFilter: watched, attributeOldValue: true });
"""
_QUIET = """() => watch.paint > watch.input && performance.now() - watch.paint > 350
    && document.querySelector("[data-test-script-state=notRunning]")"""
_DRAG = """async (frames) => {
    const slider = document.querySelector(".player input[type=range]");
    const [count, began, before] = [Number(slider.max) + 1, performance.now(), watch.repaints];
    for (let frame = 0; frame < frames; frame++) {
        slider.value = (Number(slider.value) + 1) % count;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    const repaints = watch.repaints - before;
    return [(repaints * 1000) / (performance.now() - began), repaints / frames];
}"""


@contextmanager
def baseline_server() -> Iterator[Server]:
    """With the lab's setting for garbage collection, which is no merit of the lab's design."""
    app = str(Path(__file__).parent / "baseline_app.py")
    with serve([executable, "-m", "streamlit", "run", app, "--runner.postScriptGC=false"]) as server:
        yield server


def opened(browser: Browser, url: str) -> tuple[Page, float]:
    """A new viewer's page, and the milliseconds until its charts were painted."""
    page = browser.new_page(viewport=SCREEN)  # type: ignore[arg-type]
    page.add_init_script(_WATCH)
    page.goto(url)
    return page, _elapsed(page)


def _elapsed(page: Page) -> float:
    page.wait_for_function(_QUIET, timeout=60_000, polling=100)
    return page.evaluate("watch.paint - watch.input")


def repaints_a_second(page: Page) -> tuple[float, float]:
    """With one input a frame, as a hand gives; and the share of inputs that changed a trace."""
    rates, shares = zip(*(page.evaluate(_DRAG, 60) for _ in range(3)), strict=True)
    return median(rates), median(shares)


class Baseline:
    """The ordinary app, open in its own tab."""

    def __init__(self, browser: Browser, server: Server):
        self._page, _ = opened(browser, server.url)
        self._places = cycle(range(16))

    def step(self) -> float:
        """The milliseconds from the release of its slider to its repaint."""
        track = self._page.get_by_test_id("stSlider").bounding_box()
        assert track
        share = 0.1 + 0.04 * next(self._places)
        self._page.mouse.click(track["x"] + track["width"] * share, track["y"] + track["height"] - 20)
        return _elapsed(self._page)

    def race(self, page: Page, act: Callable[[int], object], rounds: int) -> tuple[float, float]:
        """The median times of `act(round)` and of a step, taken in turns after a warm-up."""
        ours, theirs = [], []
        for turn in range(rounds + 1):
            act(turn)
            ours.append(_elapsed(page))
            theirs.append(self.step())
        return median(ours[1:]), median(theirs[1:])


def typing(page: Page, label: str, value: Callable[[int], str]) -> Callable[[int], None]:
    def act(turn: int) -> None:
        page.get_by_label(label, exact=True).fill(value(turn))
        page.keyboard.press("Enter")

    return act


def slider_step(page: Page) -> Callable[[int], None]:
    """Inputs in the middle of a drag, until one changes a trace."""
    move = """async (slider) => {
        const before = watch.repaints;
        while (watch.repaints === before) {
            slider.value = (Number(slider.value) + 1) % (Number(slider.max) + 1);
            slider.dispatchEvent(new Event("input", { bubbles: true }));
            await new Promise((later) => setTimeout(later, 250));
        }
    }"""
    return lambda _: page.locator(".player input[type=range]").evaluate(move)
