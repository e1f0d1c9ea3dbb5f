"""The sentences of The geometry of penalties, against its readouts."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from sentences import along_the_slider, random_visits, says
from visit import Visit

WEIGHTS = ("w₁", "w₂")


@settings(max_examples=20)
@given(random_visits("geometry", view="The constraint"))
def test_the_constraint(visit):
    said, rows = visit.sentence, visit.opened.readouts
    if says(said, "Nothing is shrunk"):
        free = [visit.controls[key]["default"] for key in ("w1", "w2")]
        assert all([row[each] for each in WEIGHTS] == pytest.approx(free) for row in rows.values())
        return
    for subject, row in [("lasso", "Lasso"), ("Ridge", "Ridge")]:
        zeros = [each for each in WEIGHTS if rows[row][each] == 0]
        told = ["keeps both weights", f"sets {''.join(zeros)} to exactly", "sets both weights"][len(zeros)]
        assert says(said, f"{subject} {told}")
    assert says(said, ["flat side", "corner", "a point"][sum(rows["Lasso"][each] == 0 for each in WEIGHTS)])


@settings(max_examples=8)
@given(random_visits("geometry", view="Why zeros"))
def test_why_zeros(visit):
    said, share = visit.sentence, visit.readout("Lasso", "Area with a zero")
    if says(said, "no penalty"):
        assert share == 0
        return
    told, threshold, divisor = map(float, re.findall(r"\d+(?:\.\d+)?", said))
    assert told == pytest.approx(100 * share, abs=0.051)
    lines = {trace["name"]: trace for trace in visit.shown["rows"][0][1]["traces"]}
    sizes = np.abs(lines["Lasso"]["x"])
    assert (np.abs(lines["Lasso"]["y"]) < 1e-6)[sizes <= threshold].all()
    assert lines["Lasso"]["y"][sizes > threshold + 1e-6].all()
    np.testing.assert_allclose(lines["Ridge"]["y"], lines["Ridge"]["x"] / divisor, atol=1e-5)


@settings(max_examples=15)
@given(random_visits("geometry", view="How it is solved"))
def test_how_it_is_solved(visit):
    said, controls = visit.sentence, {key: own["default"] for key, own in visit.controls.items()}
    (name,) = set(re.findall("w[₁₂]", said))
    solved = Visit("geometry", lam=controls["strength"], **{key: controls[key] for key in ("r", "w1", "w2")})
    is_zero = solved.readout("Lasso", name) == 0
    assert says(said, "is exactly 0") == is_zero
    assert says(said, "has it at exactly 0") == (visit.readout("Coordinate descent", name) == 0)
    so_far = along_the_slider(visit, "Subgradient descent", name)[1 : visit.opened.frame + 1]
    assert says(said, "without ever landing") == bool(is_zero and so_far and all(so_far))


def test_a_weight_near_zero_is_drawn_well_clear_of_one_that_is_zero():
    visit = Visit("geometry", view="How it is solved", step=60)
    (chart,) = [chart for row in visit.shown["rows"] for chart in row if chart["name"] == "size"]
    lines, up = {trace["name"]: trace["y"] for trace in chart["traces"]}, chart["layout"]["yaxis"]
    zero = up["tickvals"][up["ticktext"].index("exactly 0")]
    assert lines["Coordinate descent"][-1] == pytest.approx(zero)
    assert lines["Subgradient descent"].min() - zero > np.ptp(up["range"]) / 6
