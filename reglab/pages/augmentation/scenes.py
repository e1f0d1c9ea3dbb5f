"""The scenes of /augmentation that show trained networks."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.augmentation import SIZES, by_size, confusions, epochs_on, pair
from reglab.core.experiments.augmentation_gallery import digit_gallery
from reglab.core.experiments.grids import Grid
from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import Digits
from reglab.core.networks.results import Run
from reglab.core.networks.settings import Training
from reglab.core.verdicts import about_equal, clearly_above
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
from reglab.ui.charts.networks import PAIR, divergence, pair_charts, pair_readouts, pair_slider, tested
from reglab.ui.charts.scene import (
    Chart,
    Dial,
    PerFrame,
    Readout,
    Scene,
    Slider,
    Spec,
)
from reglab.ui.charts.words import count, percent, percents, texts
from reglab.ui.work.queue import trained

SIZE = Dial("size", "Training digits", default=SIZES[1], low=SIZES[0], high=SIZES[-1])
SHEET = (10, 12)  # The test digits on show, with a row for each label. More would be too small on a phone.
FEW_DIGITS = 0.005  # As a share of the test digits. A difference of so few says nothing.
_NAMES = [("Without augmentation", "@plain"), ("With augmentation", "@regularised")]


def training_scene(digits: Digits, changes: Augmentation, training: Training, epochs: Grid) -> Scene:
    plain, helped = trained(pair, digits, changes, training, epochs)
    ink_kept = digit_gallery(digits, changes, draws=10).kept.mean()
    X, y = digits.test()
    shown = np.argsort(y[: SHEET[0] * SHEET[1]], kind="stable").reshape(SHEET)
    background = data_uri(sheet(X[shown]))
    sheets = [
        _mistakes(run, label, name, background, shown, y)
        for run, (label, _), name in zip((plain, helped), _NAMES, PAIR, strict=True)
    ]
    cut_off = f" The copies keep only about {ink_kept:.0%} of the ink." if clearly_above(1, ink_kept) else ""
    said = [
        divergence(plain, helped, at=at) or _sentence(digits, plain, helped, y, at) + cut_off
        for at in range(len(plain.epochs))
    ]
    return Scene(
        slider=pair_slider(plain),
        readouts=pair_readouts(plain, helped, "augmentation"),
        rows=[sheets, pair_charts(plain, helped, "augmentation")],
        sentence=PerFrame(said),
    )


def _mistakes(run: Run, label: str, name: str, background: str, shown: Array, labels: Array) -> Chart:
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
            "Misread (only some test digits are shown)",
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
        axis("", (0, SHEET[1]), **bare),
        axis("", (SHEET[0], 0), constraintoward="top", **bare),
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
    title = texts(
        f"{label}: diverged" if diverged else f"{label}: {percent(error)} wrong"
        for error, diverged in zip(tested(run).error.tolist(), run.diverged, strict=True)
    )
    layout |= {"images": [behind], "margin": dict.fromkeys("lrtb", 2)}
    return Chart(title, traces, layout, name=name)


def _effect(without: float, with_it: float) -> str:
    """What augmentation does to the test error, in words that follow its name."""
    if about_equal(with_it, without, FEW_DIGITS):
        return (
            f"changes little: the test error is {percent(without)} without it, and {percent(with_it)} with it"
        )
    outcome, way = ("helps", "lowers") if with_it < without else ("hurts", "raises")
    return f"{outcome}: it {way} the test error from {percent(without)} to {percent(with_it)}"


def _sentence(digits: Digits, plain: Run, helped: Run, labels: Array, at: int) -> str:
    assert plain.probed is not None and helped.probed is not None
    without, with_it = tested(plain).error[at], tested(helped).error[at]
    if plain.recipe == helped.recipe:
        return (
            "All the changes are set to zero, so the two networks are the same network. "
            f"Its test error is {percent(without)}."
        )
    said = f"Augmentation {_effect(without, with_it)}."
    if digits.tinted and plain.train.error[at] < without / 4:
        right = percent(1 - plain.train.error[at])
        return (
            f"{said} Without it, {right} of the training digits are right, as their colours give them away."
        )
    before, after = (confusions(run[at], labels) for run in (plain.probed, helped.probed))
    upside_down = helped.recipe.augmentation and helped.recipe.augmentation.rotation > 90
    first, second = (6, 9) if upside_down else divmod(int(before.argmax()), 10)
    return (
        f"{said} The digits {first} and {second} are mixed up {count(before[first, second], 'time')} "
        f"without it, and {count(after[first, second], 'time')} with it."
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
        sentence=texts(
            f"With {size:,} training digits, augmentation {_effect(*own)}."
            for size, own in zip(sizes, errors, strict=True)
        ),
        hindsight=_fairness(sizes, training),
    )


def _size_axis(sizes: Array) -> Spec:
    ticks = {"tickmode": "array", "tickvals": sizes, "ticktext": [f"{size:,}" for size in sizes]}
    return log_axis("Training digits (log scale)", (sizes[0] / 1.2, sizes[-1] * 1.2)) | ticks


def _error_chart(sizes: Array, errors: Array) -> Chart:
    curves = []
    for own, (name, colour), symbol in zip(errors.T, _NAMES, ["circle", "diamond"], strict=True):
        curves += [line(sizes, own, colour), dots(sizes, own, colour, name, 10, symbol)]
    y = axis("Share of the test digits misread", (0, around([0], errors)[1]), tickformat=".0%")
    return Chart("The test error", curves, axes(_size_axis(sizes), y), name="error", cursor=sizes)


def _gain_chart(sizes: Array, gain: Array) -> Chart:
    traces = [line(sizes, gain, "@regularised"), dots(sizes, gain, "@regularised", size=10, symbol="diamond")]
    y = axis("Percentage points", around([0], gain), zeroline=True)
    return Chart(
        "How much augmentation lowers it", traces, axes(_size_axis(sizes), y), name="gain", cursor=sizes
    )


def _fairness(sizes: Array, training: Training) -> str:
    seen = [size * epochs_on(size, training) for size in sizes.tolist()]
    if about_equal(min(seen), max(seen)):
        return "Smaller sets train for more epochs, so that all see about the same number of images."
    return f"Each set trains for whole epochs, so they see from {min(seen):,} to {max(seen):,} images in all."
