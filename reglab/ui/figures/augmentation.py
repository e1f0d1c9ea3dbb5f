"""The scenes of /augmentation that show trained networks."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.augmentation import SIZES, confusions
from reglab.core.images.digits import Digits
from reglab.core.networks.results import Run
from reglab.ui.figures.gallery import crops, loses
from reglab.ui.figures.images import data_uri, sheet
from reglab.ui.figures.marks import (
    area,
    around,
    axes,
    axis,
    dots,
    equal_axes,
    hovering,
    joined,
    line,
    log_axis,
)
from reglab.ui.figures.networks import divergence, pair_charts, pair_rows, tested
from reglab.ui.figures.scene import Chart, Dial, PerFrame, Readout, Scene, Slider
from reglab.ui.figures.words import change, count, percent, percents, texts

SIZE = Dial("size", "Training digits", SIZES[1], SIZES[0], SIZES[-1])
SHEET = (8, 30)  # The rows and columns of test digits on show.
_NAMES = [("Without augmentation", "@plain"), ("With augmentation", "@regularised")]


def training_scene(digits: Digits, plain: Run, helped: Run, ink_kept: Array) -> Scene:
    X, y = digits.test()
    shown = np.argsort(y[: SHEET[0] * SHEET[1]], kind="stable").reshape(SHEET[::-1]).T
    background = data_uri(sheet(X[shown]))
    sheets = [
        _mistakes(run, name, background, shown, y)
        for run, (name, _) in zip((plain, helped), _NAMES, strict=True)
    ]
    cropped = f" {crops(ink_kept, 'the ink')}" if loses(ink_kept) else ""
    said = [_sentence(digits, plain, helped, y, at) + cropped for at in range(len(plain.epochs))]
    return Scene(
        *pair_rows(plain, helped, "augmentation"),
        [sheets, pair_charts(plain, helped, "augmentation")],
        PerFrame(said),
    )


def _mistakes(run: Run, name: str, background: str, shown: Array, labels: Array) -> Chart:
    assert run.probed is not None
    row, column = np.indices(shown.shape).reshape(2, -1)
    read = run.probed[:, shown.ravel()]
    wrong = (read != labels[shown.ravel()]) & np.isfinite(run.train.loss)[:, None]
    x, y = np.where(wrong, column, np.nan), np.where(wrong, row, np.nan)
    boxes = (
        joined(x[..., None] + [0.05, 0.95, 0.95, 0.05, 0.05]),
        joined(y[..., None] + [0.05, 0.05, 0.95, 0.95, 0.05]),
    )
    traces = [
        area(
            PerFrame(boxes[0]),
            PerFrame(boxes[1]),
            "@wrong",
            "Misread; point at one for its reading",
            0.3,
            1.2,
        ),
        hovering(
            dots(PerFrame(x + 0.5), PerFrame(y + 0.5), "@wrong/0", size=1),
            "Read as %{customdata}",
            PerFrame(read),
        ),
    ]
    bare = {"showgrid": False, "showline": False, "showticklabels": False}
    layout = equal_axes(
        axis(f"{shown.size} of the {len(labels):,} test digits", (0, SHEET[1]), **bare),
        axis("", (SHEET[0], 0), **bare),
    )
    # Behind the traces, so that a step redraws only the boxes.
    behind = {
        "source": background,
        "xref": "x",
        "yref": "y",
        "x": 0,
        "y": 0,
        "sizex": SHEET[1],
        "sizey": SHEET[0],
        "sizing": "stretch",
        "layer": "below",
    }
    title = texts(f"{name}: {percent(error)} wrong" for error in tested(run).error.tolist())
    return Chart(title, traces, layout | {"images": [behind], "margin": {"l": 2, "r": 2, "t": 2, "b": 24}})


def _sentence(digits: Digits, plain: Run, helped: Run, labels: Array, at: int) -> str:
    assert plain.probed is not None and helped.probed is not None
    without, with_it = tested(plain).error[at], tested(helped).error[at]
    if np.isnan(without + with_it):
        return divergence(plain, helped)
    if plain.recipe == helped.recipe:
        return (
            "With every strength at zero the two networks are the same network, "
            f"with a test error of {percent(without)}."
        )
    before, after = (confusions(run[at], labels) for run in (plain.probed, helped.probed))
    upside_down = helped.recipe.augmentation and helped.recipe.augmentation.rotation > 90
    first, second = (6, 9) if upside_down else divmod(int(before.argmax()), 10)
    said = (
        f"Augmentation gives a test error of {percent(with_it)}, which is "
        f"{change(with_it, without)} the plain network's {percent(without)}."
    )
    if digits.tinted and plain.train.error[at] < without / 4:
        return said + (
            f" The plain one gets {percent(1 - plain.train.error[at])} of its training digits right, "
            "where colour gives them away."
        )
    return (
        f"{said} The digits {first} and {second} are taken for each other "
        f"{count(after[first, second], 'time')} "
        f"with augmentation, and {count(before[first, second], 'time')} without."
    )


def size_scene(sizes: Array, errors: Array) -> Scene:
    gain = errors[:, 0] - errors[:, 1]
    across = log_axis("Training digits (log scale)", (sizes[0] / 1.2, sizes[-1] * 1.2))
    across |= {"tickmode": "array", "tickvals": sizes, "ticktext": [f"{size:,}" for size in sizes]}
    curves = []
    for own, (name, colour), symbol in zip(errors.T, _NAMES, ["circle", "diamond"], strict=True):
        curves += [line(sizes, own, colour), dots(sizes, own, colour, name, 10, symbol)]
    gains = [
        line(sizes, 100 * gain, "@regularised"),
        dots(sizes, 100 * gain, "@regularised", size=10, symbol="diamond"),
    ]
    charts = [
        Chart(
            "The test error",
            curves,
            axes(across, axis("Share wrong", (0, around([0], errors)[1]), tickformat=".0%")),
            cursor=sizes,
        ),
        Chart(
            "The gain from augmentation",
            gains,
            axes(across, axis("Percentage points", around([0], 100 * gain), zeroline=True)),
            cursor=sizes,
        ),
    ]
    readouts = [
        Readout(name, colour, {"Test error": percents(own)})
        for own, (name, colour) in zip(errors.T, _NAMES, strict=True)
    ]

    def effect(at: int) -> str:
        return f"{'lowers' if gain[at] >= 0 else 'raises'} the test error by {abs(100 * gain[at]):.1f} points"

    said = [
        f"On {size:,} digits, augmentation {effect(at)}. "
        f"On {sizes[0 if at else -1]:,} it {effect(0 if at else -1)}. "
        "Every size is trained on the same number of images in all."
        for at, size in enumerate(sizes.tolist())
    ]
    return Scene(Slider(SIZE, sizes, seconds=4), readouts, [charts], PerFrame(said))
