import io
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pandas as pd
import psutil
import pytest
from screen import choose, click, download, drag, go, pixel, query, sentence, type_into

from benchmarks.serving import ROOT, free_port, listening, settle, upload

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "Größe": RNG.uniform(1, 9, 60).round(2),
        "Farbe": ["rot", "blau", "rot"] * 20,
        "Jahr": RNG.integers(1990, 2020, 60),
    }
)
TABLE["Preis"] = (2.5 * TABLE["Größe"] - 4 * (TABLE["Farbe"] == "blau") + 0.25 * TABLE["Jahr"] + 7).round(4)
GERMAN = ("Messung vom Montag\n\n" + TABLE.to_csv(sep=";", decimal=",", index=False)).encode("cp1252")


@pytest.fixture
def view(view):
    """A tab keeps its upload."""
    return partial(view, reuse=False)


def test_a_semicolon_file_gives_the_known_coefficients_and_a_script_that_repeats_them(view, tmp_path):
    page = view("your_data?code=true&lam=5000&test=90")
    upload(page, GERMAN + b"1;rot;2000;?\n")
    assert page.locator(".summary").inner_text().startswith(
        "table.csv: 61 rows, 20% for the test"
    ) and "lam" not in query(page)
    assert 'Left out: 1 row with a gap in "Preis".' in page.locator(".summary").inner_text()
    type_into(page, "λ, exactly", 0)
    table = pd.read_csv(io.BytesIO(download(page, "Download the coefficients at λ = 0")), index_col=0)
    expected = {"intercept": 7, "Größe": 2.5, "Farbe: blau (against rot)": -4, "Jahr": 0.25}
    assert table["coefficient"].to_dict() == pytest.approx(expected)
    predictions = pd.read_csv(io.BytesIO(download(page, "Download the predictions")))
    np.testing.assert_allclose(predictions["predicted"], TABLE["Preis"])

    (tmp_path / "prepared.csv").write_bytes(download(page, "Download the prepared table"))
    script = download(page, "Download the script").decode()
    printed = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, capture_output=True, check=True
    ).stdout.decode()
    assert "intercept: 7\nGröße: 2.5\nFarbe: blau (against rot): -4\nJahr: 0.25" in printed


def test_a_bad_file_names_its_cause_and_loses_nothing(view):
    page = view("your_data?guide=0")
    upload(page, GERMAN)
    choose(page, "Target", "Größe")
    said = sentence(page)
    for data, cause in [(b"", "empty"), (b"x,y\n1,2\n3,4,5\n5,6\n7,8\n", "Line 3 has 3 cells")]:
        upload(page, data, "bad.csv")
        assert cause in page.get_by_test_id("stAlert").inner_text() and sentence(page) == said


def test_the_table_stays_through_other_lessons_and_steps_until_it_is_removed(view):
    page = view("your_data?guide=0")
    upload(page, GERMAN)
    choose(page, "Target", "Größe")
    page.get_by_role("button", name="Jahr").click()
    settle(page)
    said = sentence(page)
    assert "from 2 columns" in page.locator(".summary").inner_text()
    click(page, "Copy link")
    assert page.get_by_text("This link carries no table").is_visible()
    page.keyboard.press("Escape")
    for link in ("overfitting", "your_data?present=1&guide=2&table=Diabetes+example", "your_data"):
        go(page, link)
    assert sentence(page) == said and query(page) == {"table": "Your own"}
    click(page, "Remove")
    assert page.locator(".summary").inner_text().startswith("Diabetes")
    choose(page, "Table", "Your own")
    assert "Upload a file" in page.get_by_test_id("stAlert").inner_text()


def test_a_download_straight_after_typing_is_for_what_was_typed(view):
    page = view("your_data?guide=0")
    for lam in (3.21, 100, 45.6):
        page.get_by_label("λ, exactly").fill(str(lam))
        table = pd.read_csv(io.BytesIO(download(page, "Download the coefficients")))
        assert set(table["lambda"]) == {lam}
    page.get_by_label("Seed", exact=True).fill("5")
    assert not table.equals(pd.read_csv(io.BytesIO(download(page, "Download the coefficients"))))


def test_the_first_upload_after_a_restart_is_read_and_a_closed_tabs_table_is_freed(view, tmp_path):
    port, held = free_port(), tmp_path / "held"
    # The lab itself, beside a thread that reports how many uploads and raw files are alive.
    watched = f"""
import gc, pathlib, sys, threading, time
from reglab.ui.shell import internals
def watch():
    while True:
        time.sleep(0.3)
        kinds = [type(each).__name__ for each in gc.get_objects()]
        alive = sum(map(kinds.count, ["Upload", "UploadedFile", "UploadedFileRec"]))
        pathlib.Path({str(held)!r}).write_text(str(alive))
threading.Thread(target=watch, daemon=True).start()
internals.run_command({str(ROOT / "app.py")!r}, sys.argv[1:])
"""
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command = [sys.executable, "-c", watched, *options, "--server.disconnectedSessionTTL=2"]
    settings = {"PYTHONPATH": str(ROOT), "STREAMLIT_SERVER_COOKIE_SECRET": "the same after a restart"}

    def wait_until_held(count):
        deadline = time.monotonic() + 20
        while held.read_text() != str(count):
            assert time.monotonic() < deadline, held.read_text()
            time.sleep(0.1)

    with listening(command, port, settings) as first:
        page = view("your_data?guide=0", at=first.url)
    with page.expect_websocket(timeout=60_000), listening(command, port, settings):
        page.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=60_000)
        settle(page)
        for leave in (lambda: click(page, "Remove"), lambda: page.goto("about:blank")):
            upload(page, GERMAN)
            assert page.locator(".summary").inner_text().startswith("table.csv: 60 rows")
            wait_until_held(1)
            leave()
            wait_until_held(0)


def test_a_pasted_table_with_two_classes_gets_logistic_regression(view):
    page = view("your_data?guide=0")
    click(page, "Paste a table")
    page.locator("textarea").fill(TABLE[["Größe", "Jahr", "Preis", "Farbe"]].to_csv(sep="\t", index=False))
    click(page, "Read the table")
    counts = page.locator(".player .plot").first.locator(".textpoint").all_text_contents()
    assert len(counts) == 4 and sum(map(int, counts)) == 12 and "test loss" in sentence(page)


def test_an_upload_stays_in_its_session(view, server):
    page = view("your_data?guide=0")
    secret = pd.DataFrame(RNG.uniform(7e6, 8e6, (40_000, 3)), columns=["secret a", "secret b", "secret c"])
    process = psutil.Process(server.process.pid)

    def written():
        return sum(each.io_counters().write_bytes for each in [process, *process.children()])

    upload(page, GERMAN)
    before = written()
    upload(page, secret.to_csv(index=False).encode(), "secret.csv")
    choose(page, "Target", "secret a")
    drag(page, pixel(page, 7.2e6, 7.2e6), pixel(page, 7.8e6, 7.8e6))
    assert page.get_by_role("button", name="Reset zoom").is_visible()
    assert written() - before < 500_000
    assert query(page) == {"table": "Your own"} and "secret" not in server.log.read_text()
    assert "Upload a file" in view("your_data?table=Your+own").get_by_test_id("stAlert").inner_text()


def test_names_and_cells_stay_text(view):
    names = ["<img src=x onerror=alert(1)>", "=1+1", "**b** %{y} $x$", "[a](http://127.0.0.1:9/)"]
    table = pd.DataFrame(np.random.default_rng(1).random((30, 4)), columns=names)
    table[names[3]] += 3 * table[names[1]]  # Which puts that name on the paths.
    table = table.assign(kind=["<b>bold</b>", "@ink", "=cmd"] * 10)
    page = view("your_data?guide=0")
    upload(page, table[["kind", *names]].to_csv(index=False).encode(), "<i>.csv")
    assert "**b** %{y} $x$" in page.locator(".ytick").all_text_contents()
    assert "=1+1" in [text.strip() for text in page.locator(".textpoint").all_text_contents()]
    assert b"\n'=1+1," in download(page, "Download the coefficients")
    click(page, "Preview")
    assert page.locator(".preview").get_by_text(names[0]).is_visible()
    assert not page.get_by_test_id("stSidebar").locator("img, b, strong, em, a, .katex").count()
    odd = ":smile: *x* www.a.org"
    upload(page, table.assign(kind=[*range(29), odd]).to_csv(index=False).encode())
    assert odd in page.locator(".st-key-offer").inner_text()
    upload(page, b"", f"{odd}.csv")
    assert odd in page.get_by_test_id("stAlert").inner_text().replace("\u2060", "")
    assert not page.locator(".st-key-lesson :is(img, b, i:not([aria-hidden]), em, a)").count()
