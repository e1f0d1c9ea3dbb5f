"""/your_data with a table in the viewer's locker, and no server."""

import contextlib
import gc
import io
import re
import sys
import weakref
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from table_samples import FLATS

from reglab.core.limits import Refusal
from reglab.pages import open_link
from reglab.pages.contents import PAGES
from reglab.pages.your_data import upload
from reglab.pages.your_data.tables import DIABETES, PRODUCTS
from reglab.ui.charts.words import number
from reglab.ui.links import parse_link
from reglab.ui.work import lockers, queue
from reglab.ui.work.cache import RUNS
from reglab.ui.work.lockers import Locker

LESSON = PAGES["your_data"]
NOISY = FLATS.assign(price=FLATS["price"] + np.random.default_rng(1).normal(0, 20, 90))


def holding(table, name="table.csv"):
    locker = Locker()
    upload.receive(locker, table if isinstance(table, bytes) else table.to_csv(index=False).encode(), name)
    return locker


def page(locker, settings="", **choices):
    locker.choices |= {key: [value] for key, value in choices.items()}
    return LESSON.page(LESSON.panel(parse_link(f"?{settings}")[1], locker))


def answer(locker, label):
    (offer,) = page(locker).offers
    locker.choices |= offer.answers[label]
    return page(locker)


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def test_a_guessed_target_is_marked_until_the_viewer_chooses():
    locker = holding(NOISY)
    assert "&quot;price&quot; (a guess" in page(locker).above
    assert "guess" not in page(locker, target="area").above


def test_the_table_and_its_choices_outlast_a_bare_link_and_a_new_file_resets_them():
    locker = holding(NOISY.assign(rooms=[1, 2, 3] * 30))
    page(locker, target="rooms", classes="true", without="area")
    assert (
        "Test accuracy" in page(locker).scene().readouts[1].cells and "from 3 columns" in page(locker).above
    )
    assert "Diabetes" in page(locker, "table=Diabetes+example").above
    upload.receive(locker, b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "bad.csv")
    assert "bad.csv was not read" in page(locker).problem and "from 3 columns" in page(locker).above
    upload.receive(locker, locker.upload.data, "again.csv")
    assert "Test R²" in page(locker).scene().readouts[1].cells and not page(locker).problem


def test_a_workbooks_sheet_is_named_and_can_be_changed():
    locker = holding(workbook(Summary=NOISY[["area", "price"]].head(8), Data=NOISY), "book.xlsx")
    assert "book.xlsx, sheet “Data”: 90 rows" in page(locker, target="area").above
    assert (
        "sheet “Summary”: 8 rows, 20% for the test. Predicting &quot;price"
        in page(locker, sheet="Summary").above
    )


def test_the_header_row_the_encoding_and_a_type_can_be_changed_and_a_bad_choice_loses_nothing():
    locker = holding("ñ,b\n1,2\n3,4\n5,7\n".encode("cp1252"))
    assert "ń" in page(locker, "view=Preview", encoding="Central European (Windows)").below
    assert "3 rows" in page(locker, header="1").above and "4 rows" in page(locker, header="0").above
    assert "cannot be read that way" in page(locker, header="50").problem
    assert "4 rows" in page(locker).above and locker.choices["header"] == ["0"]
    assert "categories" in page(locker, "view=Preview", header="1", **{"type of b": "categories"}).below


@pytest.mark.parametrize(
    ("cells", "label", "expected"),
    [
        ([*map(str, range(10, 39)), "oops"], "Read with gaps", [10, np.nan]),
        ([*map(str, range(10, 39)), "oops"], "Read as categories", ["10", "oops"]),
        (["1,234", "2,345"] * 15, "Decimal comma", [1.234, 2.345]),
        (["01/02/2024", "03/04/2024"] * 15, "Day first", pd.to_datetime(["2024-02-01", "2024-04-03"])),
    ],
)
def test_an_odd_column_is_left_out_and_one_click_reads_it(cells, label, expected):
    locker = holding(pd.DataFrame({"odd": cells, "x": range(5, 35), "y": np.arange(30) ** 2 % 7}))
    assert "&quot;odd&quot; has an odd cell" in page(locker).above
    assert not answer(locker, label).offers
    np.testing.assert_array_equal(
        locker.upload.reading.frame["odd"].iloc[[0, -1]].to_numpy(), np.array(expected)
    )


def test_nothing_is_fitted_until_a_code_for_a_gap_is_settled(reference):
    locker = holding((reference / "files" / "AirQualityUCI.csv").read_bytes())
    assert page(locker).scene is None and "16,701 cells" in page(locker).offers[0].text
    shown = answer(locker, "Yes, read it as a gap")
    assert "Left out: 366 rows with a gap" in shown.above
    assert 0.85 < shown.scene().readouts[1].cells["Test R²"].value(0) < 0.95


@pytest.mark.parametrize("view", ["Linear model", "Does it help?", "Network"])
def test_every_view_names_the_predictors_that_give_the_target_away(view):
    sentence = page(holding(FLATS), f"view={view}&epochs=5").scene().sentence
    said = sentence if isinstance(sentence, str) else sentence.frames[-1]
    assert said.startswith('In this table, "price" is an exact function of "area", "city" and "sold".')


def test_separable_classes_have_no_optimum_at_zero():
    shown = open_link("your_data?table=Breast+cancer&lam=0")
    assert "no best fit exists" in shown.sentence and np.isnan(shown.readouts["Ridge"]["Test loss"])
    assert open_link("your_data?table=Breast+cancer").readouts["Ridge"]["Test accuracy"] > 0.94


def test_ordinary_weights_fill_their_chart_and_wild_ones_get_an_arrowhead():
    scene = open_link("your_data?table=Breast+cancer")
    chart = scene.scene.rows[0][1]
    low, high = chart.layout["xaxis"]["range"]
    _, heads, *arrows = (trace["x"].frames for trace in chart.traces)
    assert np.nanmax(heads[scene.frame]) > (high - low) / 5
    assert np.isnan([each[scene.frame] for each in arrows]).all()
    assert (np.isfinite([heads[1], *(each[1] for each in arrows)]).sum(axis=0) == 1).all()
    assert np.isnan(heads[1]).any()


def test_long_names_that_differ_only_at_the_end_stay_apart():
    names = [f"concentration in the blood of {what}" for what in ("iron", "zinc")]
    table = NOISY[["area", "price"]].assign(**{names[0]: NOISY["area"] ** 2, names[1]: NOISY["area"] ** 0.5})
    (_, weights), (_, path) = page(holding(table), target="price").scene().rows
    written = [trace["text"][0] for trace in path.traces if trace["mode"] == "text"]
    for labels in (weights.layout["yaxis"]["ticktext"], written):
        assert len(set(labels)) == 3 and "iron" in str(labels)


def test_an_upload_leaves_the_guide_and_the_settings_of_its_example():
    address = parse_link(open_link("your_data?guide=8").link)[1]
    locker = Locker()
    address |= upload.receive(locker, NOISY.to_csv(index=False).encode(), "table.csv")
    assert address["guide"] == ["0"] and not address["chart"]
    assert "table.csv: 90 rows, 20% for the test" in LESSON.page(LESSON.panel(address, locker)).above


def test_a_predictor_that_never_varies_in_training_is_not_called_zeroed():
    table = NOISY.assign(city=["Bergen"] * 89 + ["Oslo"])
    assert (
        "zero"
        not in page(holding(table), splitting="In time order", time="The order of the rows")
        .scene()
        .sentence.frames[9]
    )


def test_the_lasso_wins_nearly_every_split_with_all_the_products_and_not_without():
    plain, wide = (
        open_link(f"your_data?view=Does+it+help%3F&table={table}") for table in (DIABETES, PRODUCTS)
    )
    assert wide.readouts["Lasso"]["Splits won"] >= 18 and "no clear difference" in plain.sentence
    assert wide.readouts["Least squares"]["Mean test error"] == pytest.approx(3613, abs=1)


def test_large_errors_show_enough_digits_to_differ():
    assert (number(1.2341e9), number(1.2362e9)) == ("1.234×10⁹", "1.236×10⁹")


@pytest.mark.parametrize(
    ("settings", "choices", "column", "tolerance"),
    [
        ("penalty=Lasso&lam=40", {"splitting": "In time order"}, "Test error", 1e-4),
        ("lam=0.5", {"target": "city"}, "Test loss", 1e-4),
        ("penalty=Elastic+net&lam=2", {"target": "city", "positive": "Bergen"}, "Test loss", 1e-3),
        ("view=Network&epochs=150&p=0", {}, "Test loss", 0.6),
        ("view=Does+it+help%3F", {}, "Mean test error", 0.3),
        ("view=Does+it+help%3F", {"target": "city", "predictors": "area"}, "Mean test loss", 0.1),
    ],
)
def test_the_script_and_the_prepared_table_give_the_screens_number(
    tmp_path, monkeypatch, settings, choices, column, tolerance
):
    monkeypatch.chdir(tmp_path)
    shown = page(holding(NOISY), settings, **choices)
    (tmp_path / "prepared.csv").write_bytes(shown.downloads()[-1].contents())
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(shown.script().replace("StratifiedShuffleSplit(20,", "StratifiedShuffleSplit(4,"), {})
    scene, lam = shown.scene(), re.search(r"lam=(.*)", settings)
    frame = list(scene.slider.values).index(float(lam[1])) if lam else -1
    theirs = re.findall(rf"(?i)(?:{column}|Elastic net):? ([\d.e+]+)", printed.getvalue())[-1]
    assert float(theirs) == pytest.approx(scene.readouts[-1].cells[column].value(frame), rel=tolerance)


def test_a_costly_fit_goes_through_the_queue_and_a_typed_lambda_is_one_fit():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 50, (20_000, 4)), columns=list("abcd")).map("c{}".format)
    locker = holding(table.assign(y=rng.random(20_000)))
    with mock.patch.object(queue._WORKER, "run", wraps=queue._WORKER.run) as run:
        for lam in (100, 12.345, 12.345):
            page(locker, f"lam={lam}").scene()
        page(locker, "lam=12.345").downloads()[0].contents()
    requests = [call.args[0] for call in run.call_args_list]
    assert [experiment.__name__ for experiment, _ in requests] == ["fit_table", "fit_lambda", "csv_of"]
    assert requests[1][1][-2:] == (12.345, False)


def test_removing_frees_the_table_at_once_and_no_shared_cache_ever_had_it():
    locker, shared = holding(NOISY), RUNS.size
    page(locker).scene()
    held = [weakref.ref(each) for each in (locker.upload, *locker.upload.tables.values())]
    assert locker.runs.size and RUNS.size == shared
    gc.disable()
    try:
        upload.remove(locker)
        assert [each() for each in held] == [None, None] and not locker.runs.size
    finally:
        gc.enable()


def test_the_tables_of_all_viewers_share_one_bound(monkeypatch):
    gc.collect()
    monkeypatch.setattr(lockers, "TOTAL_MEGABYTES", 1)
    table = pd.DataFrame(np.random.default_rng(0).random((8000, 3))).add_prefix("x")
    first, second = holding(table), holding(table)
    with pytest.raises(Refusal, match="1 MB that this server keeps for tables are taken by other viewers"):
        page(second, "table=Your+own")
    first.empty()
    assert holding(table).upload and "Use fewer rows" in holding(pd.concat([table] * 3)).problem


def test_reading_and_fitting_open_no_file_to_write():
    written, watching = [], [True]
    sys.addaudithook(
        lambda event, args: watching and event == "open" and "w" in str(args[1]) and written.append(args[0])
    )
    files = [NOISY.to_csv().encode(), NOISY.to_parquet()]
    for data in files:
        page(holding(data)).scene()
    watching.clear()
    assert not [path for path in written if isinstance(path, str) and "__pycache__" not in path]
