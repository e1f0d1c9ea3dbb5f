"""Times every view in Chromium, beside the ordinary baseline: python -m benchmarks.browser [PAGE …]"""

import sys
from collections.abc import Callable

from playwright.sync_api import Page

from benchmarks import stopwatch
from benchmarks.serving import chromium, serve
from benchmarks.timing import report
from reglab.pages.contents import PAGES
from reglab.ui.links import spell_link

# For an opening and a first view: the least repaints a second, and the most baseline steps for a control.
TARGETS = {
    "overfitting": (50, 0.5),
    "ridge_lasso": (50, 0.5),
    "geometry": (50, 2),
    "bias_variance": (50, 2),
    "dropout": (20, 3),
    "early_stopping": (20, 3),
    "augmentation": (0, 6),
}
_LARGE_NETWORK = {"n": 500, "layers": 4, "width": 256, "epochs": 200}
HEAVY: dict[str, list[dict[str, object]]] = {
    "overfitting": [{"n": 200, "others": "true"}],
    "ridge_lasso": [
        {"penalty": "Lasso"},
        {"penalty": "Ridge and lasso"},
        {"penalty": "Elastic net", "n": 200, "degree": 20},
    ],
    "geometry": [{"elastic": "true"}],
    "bias_variance": [
        {"penalty": "Lasso"},
        {"penalty": "Elastic net", "n": 200, "degree": 20, "new_x": "true"},
        {"view": "By degree", "penalty": "Lasso", "strength": 0.01, "new_x": "true"},
        {"view": "Double descent", "n": 40},
    ],
    "dropout": [dict(_LARGE_NETWORK)],
    "early_stopping": [_LARGE_NETWORK | {"epochs": 100}],
    "augmentation": [{"n": 1000, "tinted": "true", "hue": 0.5, "epochs": 60}],
    "compare": [{"data": "Digits"}],
    "your_data": [{"penalty": "Elastic net", "predictors": "bmi", "degree": 20}],
}


def other_control(page: Page, name: str, first: int) -> Callable[[int], None]:
    """A change that no cache has seen."""
    if name == "geometry":
        return stopwatch.typing(page, "Least-squares w₁", lambda turn: f"{1 + 0.1 * turn + first / 1e5:.2f}")
    return stopwatch.typing(page, "Seed", lambda turn: str(first + turn))


def in_steps(what: str, ours: float, step: float, most: float) -> None:
    report(
        f"  {what}, in baseline slider steps", ours / step, f"{ours:.0f} ms against {step:.0f} ms", most=most
    )


def main(names: list[str]) -> None:
    with chromium() as browser, serve() as lab, stopwatch.baseline_server() as ordinary:
        baseline = stopwatch.Baseline(browser, ordinary)
        for lesson in (lesson for lesson in PAGES.values() if lesson.name in names or not names):
            views: list[dict[str, object]] = [{}, {"guide": 0}] if lesson.guide else [{}]
            views += [{"view": view} for view in lesson.views[1:] if view != "Preview"]
            for place, query in enumerate([*views, *HEAVY.get(lesson.name, [])]):
                path = spell_link(lesson.name, query)
                page, first_open = stopwatch.opened(browser, f"{lab.url}/{path}")
                rate, control = (
                    TARGETS.get(lesson.name, (0, 0)) if set(query) <= {"penalty", "guide"} else (0, 0)
                )
                print(f"/{path}: opens in {first_open / 1000:.1f} s")
                repaints, changes = stopwatch.repaints_a_second(page)
                if changes:
                    report(
                        "  repaints a second in a drag",
                        repaints,
                        f"{changes:.0%} of steps change a trace",
                        least=rate,
                    )
                    drag = baseline.race(page, stopwatch.slider_step(page), rounds=7 if control else 2)
                    in_steps("input to repaint", *drag, most=1 / 7 if control == 0.5 else 0)
                else:
                    print("  a drag moves only the cursor")
                change = other_control(page, lesson.name, 1000 * (place + 1))
                in_steps(
                    "another control", *baseline.race(page, change, rounds=15 if control else 2), most=control
                )
                page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
