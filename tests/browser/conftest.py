import functools
import os
import shutil
from urllib.parse import urlsplit

import pytest
from screen import go

from benchmarks import serving

# Lets a test close the page's connection, and keep it closed while `offline`.
KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        sockets.push(this);
        if (window.offline) this.close();
    }
};
"""


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH")


@pytest.fixture(scope="session")
def browser(pytestconfig):
    in_firefox = pytestconfig.getoption("firefox")
    require("firefox" if in_firefox else "chromium")
    with serving.firefox(shutil.which("firefox")) if in_firefox else serving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def caddy():
    require("caddy")
    return shutil.which("caddy")


@pytest.fixture(scope="session")
def server(browser):
    with serving.serve() as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="session")
def contexts(browser):
    """One for each set of options, so that its pages share the browser's caches."""
    return functools.cache(lambda **options: browser.new_context(**options))


@pytest.fixture(scope="session")
def spare_tabs():
    """Tabs that an earlier test has loaded the lab in. A link is far quicker there than a reload."""
    return []


@pytest.fixture
def view(contexts, server, spare_tabs):
    """Opens a page. The test fails on a script error, an exception, or a request to another host.

    With `reuse`, the tab may come from an earlier test and go on to a later one.
    """
    pages, faults = [], []

    def failed(error):
        faults.append(error.stack)

    def guard(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"request to {request.url}")

    def open_page(path, at=server.url, width=1366, height=768, keeps_sockets=False, reuse=True, **options):
        reuse = reuse and at == server.url and not options and not keeps_sockets
        is_loaded = reuse and bool(spare_tabs)
        page = spare_tabs.pop() if is_loaded else contexts(**options).new_page()
        pages.append((page, reuse))
        page.bring_to_front()  # Behind another tab, each move of the mouse waits seconds for a frame.
        page.set_viewport_size({"width": width, "height": height})
        page.set_default_timeout(30_000)
        page.on("pageerror", failed)
        page.on("request", guard)
        if keeps_sockets:
            page.add_init_script(KEEP_SOCKETS)
        if is_loaded:
            go(page, "your_data?table=Your+own")  # It has no player, so nothing of the last one is left.
            go(page, path)
        else:
            page.goto(f"{at}/{path}")
            serving.settle(page)
        return page

    yield open_page
    for page, reuse in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.remove_listener("pageerror", failed)
        page.remove_listener("request", guard)
        if reuse:
            spare_tabs.append(page)
        else:
            page.close()
    assert not faults
