"""The scenes of /augmentation that show trained networks."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.augmentation import SIZES, by_size, confusions, pair
from reglab.core.experiments.augmentation_gallery import digit_gallery
from reglab.core.experiments.grids import Grid
from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import Digits
from reglab.core.networks.results import Run
from reglab.core.networks.settings import Training
from reglab.pages.augmentation.gallery import crops, loses
from reglab.pages.augmentation.images import data_uri, sheet
from reglab.ui.charts.marks import (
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
from reglab.ui.charts.networks import divergence, pair_charts, pair_readouts, pair_slider, tested
from reglab.ui.charts.scene import (
    Chart,
    Dial,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
)
from reglab.ui.charts.words import change, count, percent, percents, texts
from reglab.ui.work.queue import trained

SIZE = Dial("size", "Training digits", default=SIZES[1], low=SIZES[0], high=SIZES[-1])
SHEET = (8, 30)  # The rows and columns of test digits on show.
_NAMES = [("Without augmentation", "@plain"), ("With augmentation", "@regularised")]


def training_scene(digits: Digits, changes: Augmentation, training: Training, epochs: Grid) -> Scene:
    plain, helped = trained(pair, digits, changes, training, epochs)
    ink_kept = digit_gallery(digits, changes, draws=10).kept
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
        slider=pair_slider(plain),
        readouts=pair_readouts(plain, helped, "augmentation"),
        rows=[sheets, pair_charts(plain, helped, "augmentation")],
        sentence=PerFrame(said),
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


def size_scene(digits: Digits, changes: Augmentation, training: Training, grid: Grid) -> Scene:
    errors, sizes = trained(by_size, digits, changes, training, grid), np.array(grid, dtype=int)
    gain = 100 * (errors[:, 0] - errors[:, 1])
    return Scene(
        slider=Slider(SIZE, sizes, seconds=4),
        readouts=[
            Readout(name, colour, {"Test error": percents(own)})
            for own, (name, colour) in zip(errors.T, _NAMES, strict=True)
        ],
        rows=[[_error_chart(sizes, errors), _gain_chart(sizes, gain)]],
        sentence=PerFrame([_size_sentence(sizes, gain, at) for at in range(len(sizes))]),
    )


def _size_axis(sizes: Array) -> Spec:
    ticks = {"tickmode": "array", "tickvals": sizes, "ticktext": [f"{size:,}" for size in sizes]}
    return log_axis("Training digits (log scale)", (sizes[0] / 1.2, sizes[-1] * 1.2)) | ticks


def _error_chart(sizes: Array, errors: Array) -> Chart:
    curves = []
    for own, (name, colour), symbol in zip(errors.T, _NAMES, ["circle", "diamond"], strict=True):
        curves += [line(sizes, own, colour), dots(sizes, own, colour, name, 10, symbol)]
    y = axis("Share wrong", (0, around([0], errors)[1]), tickformat=".0%")
    return Chart("The test error", curves, axes(_size_axis(sizes), y), cursor=sizes)


def _gain_chart(sizes: Array, gain: Array) -> Chart:
    traces = [line(sizes, gain, "@regularised"), dots(sizes, gain, "@regularised", size=10, symbol="diamond")]
    y = axis("Percentage points", around([0], gain), zeroline=True)
    return Chart("The gain from augmentation", traces, axes(_size_axis(sizes), y), cursor=sizes)


def _size_sentence(sizes: Array, gain: Array, at: int) -> str:
    def effect(place: int) -> str:
        return f"{'lowers' if gain[place] >= 0 else 'raises'} the test error by {abs(gain[place]):.1f} points"

    other = 0 if at else -1
    return (
        f"On {sizes[at]:,} digits, augmentation {effect(at)}. On {sizes[other]:,} it {effect(other)}. "
        "Every size is trained on the same number of images in all."
    )
