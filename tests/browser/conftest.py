import os
import shutil
from urllib.parse import urlsplit

import pytest

from benchmarks import serving


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH")


@pytest.fixture(scope="package")
def browser():
    require("chromium")
    with serving.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def caddy():
    require("caddy")
    return shutil.which("caddy")


@pytest.fixture(scope="package")
def server(browser):
    with serving.serve() as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def view(browser, server):
    """Opens a page. The test fails on a script error, an exception, or a request to another host."""
    pages, faults = [], []

    def guard(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_page(path, at=server.url, width=1366, height=768, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        pages.append(page)
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), guard)
        page.goto(f"{at}/{path}")
        serving.settle(page)
        return page

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert not faults
