"""What uploads cost a server in memory: python -m benchmarks.uploads"""

import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from playwright.sync_api import BrowserContext, Page

from benchmarks.serving import Server, chromium, megabytes, serve, settle, upload
from benchmarks.timing import report

VIEWERS, PROMISED_SECONDS = 30, 180


def uploaded(context: BrowserContext, server: Server, data: bytes) -> Page:
    page = context.new_page()
    page.goto(f"{server.url}/your_data")
    settle(page)
    upload(page, data)
    return page


def peak(server: Server, page: Page, done: Callable[[], bool]) -> float:
    most = 0.0
    while not done():
        most = max(most, megabytes(server))
        page.wait_for_timeout(20)
    return most


def after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def viewers_who_leave(context: BrowserContext, server: Server) -> None:
    data = (
        pd.DataFrame(np.random.default_rng(0).random((50_000, 10)))
        .add_prefix("x")
        .to_csv(index=False)
        .encode()
    )
    pages = [uploaded(context, server, data)]
    one = megabytes(server)
    for _ in range(VIEWERS - 1):
        pages.pop().close()
        pages.append(uploaded(context, server, data))
    report(
        f"{VIEWERS} viewers upload {len(data) / 1e6:.0f} MB and leave, MB",
        megabytes(server),
        f"{one:.0f} with one",
    )
    pages.pop().close()
    time.sleep(PROMISED_SECONDS)
    report(f"  {PROMISED_SECONDS} s later, MB", megabytes(server), most=one)


def quick_changes(context: BrowserContext, server: Server) -> None:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 50, (200_000, 4)), columns=list("abcd")).map("k{}".format)
    page = uploaded(
        context, server, table.assign(y=rng.integers(0, 999, 200_000)).to_csv(index=False).encode()
    )
    most, began = 0.0, time.monotonic()
    for seed in range(1, 7):
        page.get_by_label("Seed", exact=True).fill(str(seed))
        page.keyboard.press("Enter")
        most = max(most, peak(server, page, after(0.4)))
    most = max(most, peak(server, page, page.locator("[data-test-script-state=notRunning]").is_visible))
    detail = f"the last is shown after {time.monotonic() - began:.1f} s"
    report("200,000 rows, 196 predictors, six quick seeds: most MB", most, detail, most=1200)


if __name__ == "__main__":
    for case in (quick_changes, viewers_who_leave):
        with chromium() as browser, serve() as lab:
            case(browser.new_context(), lab)
