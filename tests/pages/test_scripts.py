"""Runs what "The code" shows."""

import contextlib
import functools
import io
import re
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pytest
import torch
from visit import VIEWS, Visit

from reglab.core.images.digits import all_digits


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def _builds_match():
    """PyTorch's own builds end in +cpu or the like, and only two of one kind work together."""
    torch_kind, vision_kind = (version(name).partition("+")[2] for name in ("torch", "torchvision"))
    return torch_kind == vision_kind


@functools.cache
def _stand_in_for_compiled_operators():
    """Without these two, which no script uses, a torchvision of another build cannot be imported."""
    for name in ("nms", "qnms"):
        torch.library.define(f"torchvision::{name}", "(Tensor boxes, Tensor scores, float overlap) -> Tensor")


@pytest.mark.xfail(
    not _builds_match(),
    reason="no torchvision was offered for this build of torch, so the scripts run without its compiled part",
    run=False,
)
def test_torchvision_imports_as_it_is_installed():
    subprocess.run([sys.executable, "-c", "import torchvision"], check=True)


@pytest.fixture
def torchvision(tmp_path):
    """With the lab's digits in the place of the download."""
    if not _builds_match():
        _stand_in_for_compiled_operators()
    folder = tmp_path / "data" / "MNIST" / "raw"
    folder.mkdir(parents=True)
    for split in ("train", "t10k"):
        for kind, array in zip(["images", "labels"], all_digits(), strict=True):
            header = np.array([0x800 + array.ndim, *array.shape], ">i4").tobytes()
            (folder / f"{split}-{kind}-idx{array.ndim}-ubyte").write_bytes(
                header + array.astype(np.uint8).tobytes()
            )


def run(name, **query):
    visit = Visit(name, **query)
    assert not re.search(r"reglab|core\.|streamlit", visit.script)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(visit.script, {})
    return visit, printed.getvalue()


def found(label, printed):
    return [float(number) for number in re.findall(label + r":? (-?[\d.]+(?:e[-+]?\d+)?)", printed)]


@pytest.mark.parametrize(
    ("name", "view"), [each for each in VIEWS if each[0] != "home" and each[1] != "Preview"]
)
def test_every_view_has_a_short_script(name, view):
    script = Visit(name, view=view).script
    compile(script, name, "exec")
    assert len(script.splitlines()) < 100


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("overfitting", {}),
        ("overfitting", {"degree": 0}),
        ("overfitting", {"degree": 12, "edits": "2~1000_0.5_1.5", "outliers": 1, "curve": "Runge"}),
        ("ridge_lasso", {"spacing": "Gap in the middle", "curve": "Step"}),
        ("ridge_lasso", {"penalty": "Ridge and lasso", "lam": 0.0123, "curve": "Cubic"}),
        ("ridge_lasso", {"penalty": "Elastic net", "lam": 0.3, "standardize": "false", "intercept": "true"}),
        ("ridge_lasso", {"penalty": "Lasso", "lam": 2, "intercept": "true", "degree": 1, "spacing": "Even"}),
    ],
)
def test_polynomial_scripts_give_the_pages_errors(name, query):
    visit, printed = run(name, **query)
    for label in [row["label"] for row in visit.shown["readouts"] if "No penalty" not in row["label"]]:
        for split in ("training", "validation"):
            assert found(f"{label} {split} error", printed) == [
                pytest.approx(visit.readout(label, f"{split.title()} error"), rel=0.006)
            ]


def test_the_geometry_script_gives_the_pages_weights():
    visit, printed = run("geometry", elastic="true", lam=0.4, r=-0.5)
    for label in ("Ridge", "Lasso", "Elastic net"):
        assert found(f"{label} weights", printed) == [pytest.approx(visit.readout(label, "w₁"), rel=0.006)]
    visit, printed = run("geometry", view="How it is solved", step=60)
    assert found("descent weights", printed) == [
        pytest.approx(visit.readout("Coordinate descent", "w₁"), rel=0.006)
    ]


@pytest.mark.parametrize(
    "query",
    [
        {"lam": 0},
        {"lam": 0.1, "n": 12, "spacing": "Even", "curve": "Step"},
        {"view": "By degree", "power": 0, "penalty": "Lasso", "strength": 1},
    ],
)
def test_the_closed_form_gives_the_pages_bias_and_variance(query):
    visit, printed = run("bias_variance", **query)
    for label, column in [("Squared bias", "Bias²"), ("Variance", "+ Variance")]:
        assert found(label, printed) == [pytest.approx(visit.readout("Over 60 sets", column), rel=1e-3)]


@pytest.mark.parametrize(
    "query", [{"penalty": "Lasso", "lam": 3}, {"view": "By degree", "power": 2, "new_x": "true", "n": 60}]
)
def test_the_simulation_agrees_to_sampling_error(query):
    visit, printed = run("bias_variance", **query)
    assert found("Squared bias", printed) == [pytest.approx(visit.readout("Over 60 sets", "Bias²"), rel=0.1)]
    assert found("Variance", printed) == [
        pytest.approx(visit.readout("Over 60 sets", "+ Variance"), rel=0.35)
    ]


@pytest.mark.parametrize("features", ["Legendre", "Random Fourier"])
def test_the_double_descent_script_has_the_peak(features):
    errors = found("features", run("bias_variance", view="Double descent", features=features)[1])
    assert max(errors) > 10 * max(errors[0], errors[-1])


@pytest.mark.parametrize(
    "query", [{}, {"penalty": "Lasso", "lam": 500}, {"predictors": "bmi", "penalty": "Elastic net"}]
)
def test_the_table_script_gives_the_pages_errors(query):
    visit, printed = run("your_data", **query)
    for column in ("Training error", "Test error"):
        assert found(column, printed) == [
            pytest.approx(visit.readout(query.get("penalty", "Ridge"), column), rel=1e-3)
        ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "query"), [("dropout", {}), ("early_stopping", {}), ("your_data", {"view": "Network"})]
)
def test_network_scripts_repeat_the_lesson(name, query, seed):
    plain, helped = found("test loss", run(name, seed=seed, **query)[1])
    assert helped < plain


@pytest.mark.parametrize(
    "query", [{"data": "Runge", "optimiser": "SGD"}, {"data": "Spiral", "optimiser": "AdamW", "batch": 16}]
)
def test_a_script_with_every_penalty(query):
    penalties = {"p_input": 0.1, "l1": 0.001, "l2": 0.01, "decay": 0.1, "max_norm": 1, "epochs": 20}
    plain, helped = found("test loss", run("dropout", **query, **penalties)[1])
    assert 0 < plain != helped < 1


@pytest.mark.parametrize(
    ("query", "most"),
    [
        ({"epochs": 40}, 0.85),
        ({"epochs": 20, "tinted": "true", "hue": 0.5, "noise": 0.05, "crop": 0.05, "contrast": 0.1}, 0.6),
    ],
)
def test_the_augmentation_script_repeats_the_lesson(torchvision, query, most):
    plain, helped = found("test error", run("augmentation", **query)[1])
    assert helped < most * plain


def test_the_photograph_script_saves_its_variations(torchvision, tmp_path):
    run("augmentation", view="A photograph")
    assert (tmp_path / "variations.png").stat().st_size > 100_000


def test_the_comparison_script_repeats_the_lesson(torchvision):
    entries = ["No regularization", "L2", "Early stopping + Ensemble", "Augmentation"]
    printed = run("compare", entries=entries, runs=3, epochs=150)[1]
    plain, *others = (found(re.escape(entry), printed)[0] for entry in entries)
    assert max(others) < plain
    printed = run(
        "compare",
        data="Digits",
        entries=["L1", "Dropout + Augmentation"],
        runs=3,
        digit_epochs=5,
        measure="Error",
    )[1]
    assert 0.1 < found("L1", printed)[0] < 0.4
