import sys

from screen import choose, drag_slider, sentence, type_into, upload

from benchmarks.serving import ROOT, free_port, listening, serve, settle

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
            page = view("your_data", at=proxy.url)
            for attempt in range(4):  # Without stickiness, half of these would reach the wrong replica.
                upload(page, TABLE, f"{attempt}.csv")
                assert page.locator(".summary").inner_text().startswith(f"{attempt}.csv: 40 rows")

            page.goto(f"{proxy.url}/early_stopping")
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
            assert sentence(page) == said
            type_into(page, "Seed", 6)
            assert "Trained" in other.log.read_text()
            assert (
                page.locator("h1").inner_text() == "Early stopping"
                and page.get_by_text("Networks").first.is_visible()
            )
            assert sentence(page) == sentence(view("early_stopping?data=Circles&seed=6")) != said


def test_the_entry_for_community_cloud_runs(view):
    with serve([sys.executable, "-m", "streamlit", "run", ROOT / "deploy" / "cloud" / "app.py"]) as cloud:
        assert "With dropout" in sentence(view("dropout", at=cloud.url))
