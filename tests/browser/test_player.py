import pytest
from screen import (
    choose,
    click,
    download,
    drag,
    drag_slider,
    drawings,
    pixel,
    position,
    query,
    sentence,
    type_into,
)

from benchmarks.serving import settle
from reglab.core.curves import Source


@pytest.mark.parametrize(
    "path", ["", "overfitting", "ridge_lasso", "geometry", "bias_variance", "dropout", "your_data"]
)
def test_a_drag_changes_every_chart_before_its_release(view, path):
    page = view(f"{path}?guide=0")
    before, said = drawings(page), sentence(page)
    drag_slider(page, 0.7 if path in ("", "ridge_lasso") else 0.15, release=False)
    assert all(old != new for old, new in zip(before, drawings(page), strict=True))
    assert sentence(page) != said and query(page) == {}
    page.mouse.up()
    settle(page)
    assert [float(value) for value in query(page).values()] == [float(position(page))]


def test_the_position_survives_other_controls_and_a_reload(view):
    page = view("ridge_lasso?guide=0")
    drag_slider(page, 0.8)
    lam = position(page)
    page.locator(".player .plot").first.evaluate("plot => plot.dataset.same = 'yes'")
    choose(page, "Penalty", "Lasso")
    type_into(page, "Seed", 7)
    assert query(page) == {"lam": lam, "penalty": "Lasso", "seed": "7"}
    assert page.locator(".plot[data-same]").count() == 1  # Not remounted, so nothing flickered.
    said = sentence(page)
    page.reload()
    settle(page)
    assert (position(page), sentence(page)) == (lam, said)


def test_a_value_can_be_typed_stepped_played_and_jumped_to(view):
    page = view("ridge_lasso?guide=0")
    type_into(page, "λ, exactly", 0.012345)
    assert position(page) == query(page)["lam"] == "0.012345"
    page.get_by_label("Step forward").click()
    assert position(page) == "0.0133"
    page.get_by_label("Play").click()
    page.wait_for_function("document.querySelector('.player input[type=number]').value > 0.1")
    page.get_by_label("Pause").click()
    assert query(page)["lam"] == position(page)
    page.get_by_role("button", name="λmin").click()
    assert "Cross-validation chooses this λ" in sentence(page)
    page.locator(".player input[type=range]").press("Home")
    assert position(page) == "0"


def test_zoom_survives_a_drag_and_is_in_the_link(view):
    page = view("ridge_lasso?guide=0")
    drag(page, pixel(page, -0.8, 1.8), pixel(page, -0.2, 0.3))
    drag_slider(page, 0.9)
    for each in (page, view("ridge_lasso?zoom1=" + query(page)["zoom1"])):
        span = each.locator(".player .plot").first.evaluate("plot => plot.layout.xaxis.range")
        assert span == pytest.approx([-0.8, -0.2], abs=0.02)
    page.get_by_role("button", name="Reset zoom").click()
    assert "zoom1" not in query(page)


@pytest.mark.parametrize("path", ["overfitting", "ridge_lasso"])
def test_points_can_be_dragged_added_and_removed(view, path):
    page, (x, y) = view(f"{path}?guide=0"), Source().sample()
    before = sentence(page)
    drag(page, pixel(page, x[0], y[0]), pixel(page, 0.5, -1.5))
    assert [float(part) for part in query(page)["edits"].split("_")] == pytest.approx(
        [0, 0.5, -1.5], abs=0.03
    )
    assert sentence(page) != before
    click(page, "Edit points")
    for place in [(-0.3, 0.9), (0.5, -1.5)]:
        page.mouse.click(*pixel(page, *place))
        settle(page)
    ids = page.locator(".player .plot").first.evaluate("plot => plot.data.at(-1).ids")
    assert ids == [*map(str, range(1, 16)), "1000"]
    page.locator(".player .plot").first.press("Delete")
    settle(page)
    assert query(page)["edits"].count("~") == 2
    click(page, "Restore")
    assert sentence(page) == before


def test_the_least_squares_point_can_be_dragged(view):
    page = view("geometry?guide=0")
    drag(page, pixel(page, 2.1, 0.6, chart=1), pixel(page, 0.3, -2.5, chart=1))
    assert float(page.get_by_label("Least-squares w₂", exact=True).input_value()) == pytest.approx(
        -2.5, abs=0.05
    )
    assert "sets w₁ to exactly zero" in sentence(page)


@pytest.mark.parametrize("path", ["ridge_lasso", "dropout"])
def test_charts_save_as_png_and_svg(view, path, pytestconfig):
    if pytestconfig.getoption("firefox"):
        pytest.skip("Firefox does not tell Playwright of a file that a script saves")
    page = view(f"{path}?guide=0")
    page.locator(".player figure").first.hover()
    assert download(page, "PNG").startswith(b"\x89PNG")
    assert page.locator(".player strong").first.inner_text().encode() in download(page, "SVG")


def test_the_script_follows_the_slider(view):
    page = view("ridge_lasso?code=true")
    type_into(page, "λ, exactly", 100)
    assert b"Ridge(alpha=100.0" in download(page, "Download the script")
    assert page.get_by_text("weight_decay=12.5").is_visible()
