"""The scenes of /augmentation that show images beside their variations."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.augmentation_gallery import digit_gallery, photograph_gallery
from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import Digits
from reglab.pages.augmentation.images import data_uri, image, sheet
from reglab.ui.charts.marks import axes, axis, dots, equal_axes, line
from reglab.ui.charts.scene import Chart, Dial, PerFrame, Scene, Slider, Spec
from reglab.ui.charts.words import percent, texts

DRAW = Dial("draw", "Random draw", default=1, low=1, high=12)
DRAWS = np.arange(DRAW.high, dtype=int) + 1
COPIES = 4  # Variations of each digit in one draw.
_BARE = {"showgrid": False, "showline": False}


def strip(digits: Digits, changes: Augmentation) -> str:
    """A row of HTML, which is on screen before any training starts."""
    gallery = digit_gallery(digits, changes, draws=4)
    groups = np.concatenate([gallery.originals[None], gallery.variations]).swapaxes(0, 1)
    pictures = "".join(
        f'<img alt="A training {digit}, and then changed copies of it" '
        f'src="{data_uri(sheet(groups[digit, None]))}">'
        for digit in (2, 4, 6, 9)
    )
    return f'<div class="strip aside"><p>Four training digits, each followed by copies.</p>{pictures}</div>'


def digits_scene(digits: Digits, changes: Augmentation) -> Scene:
    gallery = digit_gallery(digits, changes, len(DRAWS) * COPIES)
    draws = gallery.variations.reshape(len(DRAWS), COPIES, *gallery.originals.shape)
    pixel = 1 / gallery.originals.shape[-1]
    traces = [
        image(data_uri(sheet(gallery.originals[None])), pixel, (-0.5, -1.15)),
        image(PerFrame([data_uri(sheet(draw), "jpeg") for draw in draws]), pixel, (-0.5, 0)),
    ]
    rows = {"tickvals": [-0.65, COPIES / 2], "ticktext": ["Original", "Copies"], "automargin": True}
    layout = equal_axes(
        axis("The label, which never changes", (-0.5, 9.5), dtick=1, **_BARE),
        axis("", (COPIES, -1.15), **rows, **_BARE),
    )
    use = "Training uses new copies like these in every epoch. Validation and test images are never changed."
    if not changes:
        use = "All the changes are set to zero, so each copy is the same as its original."
    said = [f"{use} {_in_view(kept, 'the ink')}" for kept in gallery.kept.reshape(len(DRAWS), -1)]
    return Scene(
        slider=Slider(DRAW, DRAWS),
        rows=[[Chart("Ten training digits", traces, layout, name="gallery")]],
        sentence=PerFrame(said),
    )


def _in_view(kept: Array, subject: str) -> str:
    if percent(kept.min()) == percent(1):
        return f"These copies keep all of {subject} in view."
    return (
        f"On average these copies keep {percent(kept.mean())} of {subject} in view, "
        f"and the worst keeps {percent(kept.min())}."
    )


def photograph_scene(changes: Augmentation, seed: int) -> Scene:
    gallery = photograph_gallery(changes, len(DRAWS), seed)
    height, width = gallery.originals.shape[2:]
    outlines, kept = gallery.corners[:, 0][..., [0, 1, 2, 3, 0]], gallery.kept[:, 0]
    x, y = PerFrame(outlines[:, 0]), PerFrame(outlines[:, 1])
    # Dark and light together show against both the petals and the leaves.
    frame = [line(x, y, "@paper", width=6), line(x, y, "@ink", "The part in the copy")]

    def photograph(title: str | PerFrame, traces: list[Spec], name: str) -> Chart:
        return Chart(
            title,
            traces,
            equal_axes(
                axis("", (0, width), visible=False),
                axis("", (height, 0), visible=False, constraintoward="top"),
            )
            | {"margin": dict.fromkeys("lrtb", 2)},
            name=name,
        )

    photographs = [
        photograph("The original", [image(data_uri(gallery.originals[0], "jpeg")), *frame], "original"),
        photograph(
            texts(f"Copy {draw}" for draw in DRAWS),
            [image(PerFrame([data_uri(each[0], "jpeg") for each in gallery.variations]))],
            "copy",
        ),
    ]
    layout = axes(
        axis("Copy", (0.5, DRAWS[-1] + 0.5), dtick=2),
        axis("Share of the flower", (-0.05, 1.08), tickformat=".0%"),
    )
    shares = Chart(
        "What is kept",
        [dots(DRAWS, kept, "@validation", size=10)],
        layout,
        name="kept",
        width=0.6,
        cursor=DRAWS,
    )
    said = [
        f"This copy keeps {percent(share)} of the large flower. {_in_view(kept, 'it')}"
        for share in kept.tolist()
    ]
    return Scene(slider=Slider(DRAW, DRAWS), rows=[[*photographs, shares]], sentence=PerFrame(said))
