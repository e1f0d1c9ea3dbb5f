import io
import subprocess
import sys

import numpy as np
import pandas as pd
import psutil
import pytest
from screen import choose, click, download, drag, pixel, query, sentence, type_into, upload

from benchmarks.serving import settle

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


def test_a_semicolon_file_gives_the_known_coefficients_and_a_script_that_repeats_them(view, tmp_path):
    page = view("your_data?code=true&lam=5000&test=90")
    upload(page, GERMAN + b"?;rot;2000;1\n")
    assert page.locator(".summary").inner_text().startswith(
        "table.csv: 61 rows, 20% for the test"
    ) and "lam" not in query(page)
    assert 'Left out: 1 row with a gap in "Größe".' in page.locator(".summary").inner_text()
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
    page = view("your_data")
    upload(page, GERMAN)
    choose(page, "Target", "Größe")
    said = sentence(page)
    for data, cause in [(b"", "empty"), (b"x,y\n1,2\n3,oops\n5,6\n", 'line 3: "oops"')]:
        upload(page, data, "bad.csv")
        assert cause in page.get_by_test_id("stAlert").inner_text() and sentence(page) == said
    upload(page, GERMAN, "again.csv")
    assert sentence(page) == said and not page.get_by_test_id("stAlert").count()
    click(page, "Reset")
    assert page.locator(".summary").inner_text().startswith("Diabetes")
    choose(page, "Table", "Your own")
    assert sentence(page) == said


def test_a_pasted_table_with_a_class_target_trains_networks(view):
    page = view("your_data")
    click(page, "Paste a table")
    page.locator("textarea").fill(TABLE[["Größe", "Jahr", "Preis", "Farbe"]].to_csv(sep="\t", index=False))
    click(page, "Read the table")
    assert "test accuracy" in sentence(page)


def test_an_upload_stays_in_its_session(view, server):
    page = view("your_data")
    secret = pd.DataFrame(RNG.uniform(7e6, 8e6, (40_000, 3)), columns=["secret a", "secret b", "secret c"])
    process = psutil.Process(server.process.pid)
    upload(page, GERMAN)
    written = process.io_counters().write_bytes
    upload(page, secret.to_csv(index=False).encode(), "secret.csv")
    choose(page, "Target", "secret a")
    drag(page, pixel(page, 7.2e6, 7.2e6), pixel(page, 7.8e6, 7.8e6))
    assert page.get_by_role("button", name="Reset zoom").is_visible()
    assert process.io_counters().write_bytes - written < 500_000
    assert query(page) == {"table": "Your own"} and "secret" not in server.log.read_text()
    assert "Upload a file" in view("your_data?table=Your+own").get_by_test_id("stAlert").inner_text()


def test_names_and_cells_stay_text(view):
    names = ["<img src=x onerror=alert(1)>", "=1+1", "**b** %{y} $x$", "[a](http://127.0.0.1:9/)"]
    table = pd.DataFrame(RNG.random((30, 4)), columns=names).assign(kind=["<b>bold</b>", "@ink", "=cmd"] * 10)
    page = view("your_data")
    upload(page, table[["kind", *names]].to_csv(index=False).encode(), "<i>.csv")
    assert "**b**%{y} $x$" in page.locator(".xtick").all_text_contents()  # On two lines.
    assert "=1+1" in page.locator(".legend span").all_inner_texts()
    assert b"\n'=1+1," in download(page, "Download the coefficients")
    click(page, "Preview")
    assert page.locator(".preview").get_by_text(names[0]).is_visible()
    upload(page, f"{names[3]},y\n1,2\n:smile: *x* www.a.org,3\n4,5\n".encode())
    settle(page)
    assert ":smile: *x* www.a.org" in page.get_by_test_id("stAlert").inner_text().replace("\u2060", "")
    assert not page.locator(".st-key-lesson :is(img, b, i:not([aria-hidden]), em, a)").count()
