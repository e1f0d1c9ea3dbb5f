"""Every view of every page, at its defaults, at both ends of every control, and from junk links."""

import json
import re
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest
from visit import VIEWS, Visit, frame

# Short runs, where the point is the picture and not the lesson.
QUICK = {
    "dropout": {"epochs": 10},
    "early_stopping": {"epochs": 10},
    "augmentation": {"epochs": 1, "width": 8, "n": 50},
}
QUICK["compare"] = {
    "epochs": 5,
    "digit_epochs": 1,
    "runs": 3,
    "entries": ["No regularization", "Dropout + Early stopping"],
}
QUICK["your_data"] = {"epochs": 5, "predictors": ["bmi", "bp"]}
# Users' links and lectures name these.
STORED_CHARTS = json.loads(Path(__file__).with_name("stored_charts.json").read_text(encoding="utf-8"))
JUNK = ["nan", "-7", "1e999", "<b>x</b>", "9" * 130]


def texts(scene):
    words = [
        scene["sentence"],
        scene["hindsight"],
        *(chart["title"] for row in scene["rows"] for chart in row),
    ]
    words += [cell for row in scene["readouts"] for cell in row["cells"].values()]
    return [text for each in words for text in ([each] if isinstance(each, str) else each["frames"])]


def lengths(value):
    if isinstance(value, dict) and "frames" in value:
        return {len(value["frames"] if value["picks"] is None else value["picks"])}
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return set().union(*map(lengths, items))


def assert_sensible(visit):
    if not visit.scene:
        assert (
            re.search("the limit is|diverged|at least|Upload a file|classes, and", visit.refusal)
            or visit.panel.view == "Preview"
        )
        return
    assert lengths(visit.scene) <= {len(visit.scene["slider"]["values"])}
    assert not [text for text in texts(visit.scene) if re.search(r"\b(nan|inf|None\b[^:'])", text)]
    assert visit.sentence
    for chart in (chart for row in visit.shown["rows"] for chart in row):
        for axis in (chart["layout"]["xaxis"], chart["layout"]["yaxis"]):
            assert np.isfinite(axis["range"]).all() and axis["range"][0] != axis["range"][1]


def ends(control):
    if "range" in control:
        return [f"{end:g}" for end in control["range"]]
    return (
        control["options"][:: max(len(control["options"]) - 1, 1)]
        if "options" in control
        else ["true", "false"]
    )


@pytest.mark.parametrize(("name", "view"), [each for each in VIEWS if each[1] != "Preview"])
def test_the_default_is_a_valid_figure_of_modest_size(name, view):
    visit = Visit(name, view=view)
    assert_sensible(visit)
    names = [chart["name"] for row in visit.scene["rows"] for chart in row]
    assert len(set(names)) == len(names) and all(re.fullmatch(r"\w+", each) for each in names)
    assert set(STORED_CHARTS.get(f"{name}/{view}", [])) <= set(names)
    assert len(visit.packed) < (600_000 if name in ("dropout", "early_stopping") else 900_000)
    assert len(visit.opened.to_html().encode()) < 3e6
    for chart in (chart for row in frame(visit.scene, -1)["rows"] for chart in row):
        spelled = json.dumps({"data": chart["traces"], "layout": chart["layout"]}, default=np.ndarray.tolist)
        assert set(re.findall(r'"@(\w+)', spelled)) <= set(visit.scene["colours"])
        go.Figure(
            json.loads(re.sub(r'"@[^"]*"', '"red"', spelled))
        )  # Raises at anything Plotly does not know.


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_both_ends_of_every_control(name, view):
    usual = {"view": view, **QUICK.get(name, {})}
    for key, control in Visit(name, **usual).controls.items():
        for end in ends(control) if key != "view" else []:
            assert_sensible(Visit(name, **usual | {key: end}))


@pytest.mark.parametrize("name", dict(VIEWS))
def test_junk_falls_back_to_the_defaults(name):
    usual = Visit(name)
    # An unknown table is refused, since another in its place would mislead.
    names = [*(set(usual.controls) - {"table"}), "edits", "slide", "present", "commit", "guide", "answer"]
    for junk in JUNK:
        assert Visit(name, **dict.fromkeys(names, junk)).packed == usual.packed
