"""Each private part of Streamlit and Plotly that the lab leans on. After an upgrade, see which broke."""

import re

import pytest
from screen import click, go, sentence, type_into

from benchmarks.serving import ROOT
from reglab.pages import open_link

PACKAGE = ROOT / "reglab"


def internal(page, body):
    """Runs `body` with the exports of internals.js as `own`, and the first chart as `plot`."""
    return page.evaluate(
        f"""async () => {{
            const own = await import("./component/player/internals.js");
            const plot = document.querySelector(".player .plot");
            {body}
        }}"""
    )


def test_the_parts_of_the_page_and_of_a_chart(view):
    page = view("overfitting?guide=0")
    assert internal(page, "own.scroller().scrollTop = 40; return own.scroller().scrollTop") == 40
    assert internal(page, "return own.pageContent().contains(plot)")

    # Against where Plotly has really drawn the frame and the first point.
    area, corner, frame, point, drawn, back = internal(
        page,
        """const area = own.plotArea(plot), { x, y } = plot.data.at(-1), at = area.toPixels(x[0], y[0]);
        const boxes = [plot, plot.querySelector(".nsewdrag"), plot.querySelector(".trace:last-child .point")]
            .map((node) => node.getBoundingClientRect().toJSON());
        const error = area.toData(...at).map((value, i) => value - [x, y][i][0]);
        return [[area.left, area.top, area.width, area.height], ...boxes, at, error];""",
    )
    assert area == pytest.approx(
        [frame["x"] - corner["x"], frame["y"] - corner["y"], frame["width"], frame["height"]], abs=1
    )
    centre = [point["x"] + point["width"] / 2 - corner["x"], point["y"] + point["height"] / 2 - corner["y"]]
    assert drawn == pytest.approx(centre, abs=1) and back == pytest.approx([0, 0], abs=0.01)

    internal(page, "own.hoverOver(plot, plot.data.length - 1, 0)")
    page.locator(".hovertext").wait_for()


def test_a_popstate_sends_the_address_and_the_server_tells_it_from_a_widget(view):
    page = view("overfitting?guide=0")
    type_into(page, "Seed", 5)
    go(page, "overfitting?guide=0")  # The address that the server was last sent, so only its flag can tell.
    assert sentence(page) == open_link("overfitting?guide=0").sentence


def test_the_upload_cookie_and_the_address_in_community_clouds_frame(view, server):
    page = view("overfitting?guide=0")
    moved = """const here = location.href;
        history.replaceState({}, "", "/~/+/dropout?seed=1");
        const address = own.pageAddress();
        history.replaceState({}, "", here);"""
    found = internal(page, f"{moved} return [address, own.hasUploadToken()]")
    assert found == [f"{server.url}/dropout", True]


def test_a_reconnection_is_noticed(view):
    page = view("overfitting?guide=0", keeps_sockets=True)
    internal(page, "own.onReconnect(() => (window.noticed = true)); sockets.at(-1).close()")
    page.wait_for_function("window.noticed")


def test_the_style_sheet_names_only_what_streamlit_draws(view):
    names = set(re.findall(r"\[data-[^]]+\]", (PACKAGE / "ui" / "shell" / "streamlit.css").read_text()))
    page = view("compare?epochs=1", reuse=False)
    page.evaluate(
        """(names) => {
            window.unseen = new Set(names);
            const look = () => unseen.forEach((name) => document.querySelector(name) && unseen.delete(name));
            const anything = { subtree: true, childList: true, attributes: true };
            new MutationObserver(look).observe(document.body, anything);
        }""",
        list(names),
    )
    click(page, "Copy link")
    go(page, "compare?seed=8642")
    assert len(names) > 10 and page.evaluate("[...unseen]") == []


def test_no_other_module_uses_a_private_part():
    private = {
        ".py": r"(from|import) streamlit\.|MultiPartParser",
        ".js": r"\._[a-z]|data-test|PopStateEvent|\.Fx\b|c2p|p2c",
        ".css": r"data-test|\.st[A-Z]|nsewdrag",
    }
    users = {
        path.name
        for path in PACKAGE.rglob("*.*")
        if re.search(private.get(path.suffix, "(?!)"), path.read_text("latin-1"))
    }
    assert users == {"internals.py", "internals.js", "streamlit.css"}
