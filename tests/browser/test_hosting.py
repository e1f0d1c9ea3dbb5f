import sys
import urllib.request

import pytest
from screen import choose, drag_slider, position, sentence, type_into

from benchmarks.serving import ROOT, free_port, listening, serve, settle, upload
from reglab.pages import open_link
from reglab.ui.shell.files import PLAYER_URL, PLOTLY_URL

TABLE = b"x,y\n" + b"".join(b"%d,%d\n" % (x, x * x % 17) for x in range(40))


def test_a_viewer_behind_caddy_outlives_their_replica(view, caddy, tmp_path):
    shared, port = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same on every replica"}, free_port()
    with serve(environment=shared) as first, serve(environment=shared) as second:
        (tmp_path / "Caddyfile").write_text(
            (ROOT / "deploy" / "Caddyfile")
            .read_text()
            .replace("admin off", "admin off\n\tdefault_bind 127.0.0.1")
        )
        settings = {
            "SITE": f":{port}",
            "REPLICAS": f"127.0.0.1:{first.port} 127.0.0.1:{second.port}",
            "HOME": str(tmp_path),
        }
        with listening([caddy, "run", "--config", tmp_path / "Caddyfile"], port, settings) as proxy:
            page = view("your_data?guide=0", at=proxy.url)
            for attempt in range(4):  # Without stickiness, half of these would reach the wrong replica.
                upload(page, TABLE, f"{attempt}.csv")
                assert page.locator(".summary").inner_text().startswith(f"{attempt}.csv: 40 rows")

            page.goto(f"{proxy.url}/early_stopping?guide=0")
            settle(page)
            choose(page, "Data", "Circles")
            drag_slider(page, 1)
            type_into(page, "Seed", 5)
            said = sentence(page)
            (theirs,) = [replica for replica in (first, second) if "Trained" in replica.log.read_text()]
            other = second if theirs is first else first
            with page.expect_websocket(timeout=60_000):
                theirs.process.kill()
            page.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=60_000)
            settle(page)
            assert sentence(page) == said
            type_into(page, "Seed", 6)
            assert "Trained" in other.log.read_text()
            assert (
                page.locator("h1").inner_text() == "Early stopping"
                and page.get_by_text("Networks").first.is_visible()
            )
            assert sentence(page) == open_link("early_stopping?data=Circles&seed=6").sentence != said


def test_a_cold_server_has_the_players_files_and_opens_a_deep_link(view):
    with serve() as cold:
        for path, size in [(f"{PLAYER_URL}player.js", 1000), (PLOTLY_URL, 10**6)]:
            assert len(urllib.request.urlopen(f"{cold.url}/{path}").read()) > size
        assert [path.name for path in cold.log.parent.iterdir()] == ["log"]  # It is the temporary folder.
        page = view("ridge_lasso?penalty=Lasso&degree=7&lam=0.25&seed=42", at=cold.url)
        assert page.locator("h1").inner_text() == "Ridge and lasso"
        assert page.get_by_label("Seed", exact=True).input_value() == "42" and position(page) == "0.25"
        assert sentence(page).startswith("Lasso with") and "of 7 weights" in sentence(page)
        assert page.get_by_text("Linear models").is_visible()


@pytest.mark.parametrize("missing", ["plotly.min.js", "chart.js"])
def test_a_player_that_cannot_load_says_so(browser, server, missing):
    with browser.new_page() as page:
        page.route(f"**/{missing}", lambda route: route.abort())
        page.goto(f"{server.url}/overfitting")
        assert page.get_by_role("alert").inner_text().startswith("The charts could not be loaded.")


def test_the_entry_for_community_cloud_runs(view):
    with serve([sys.executable, "-m", "streamlit", "run", ROOT / "deploy" / "cloud" / "app.py"]) as cloud:
        assert "Using dropout" in sentence(view("dropout?guide=0", at=cloud.url))
