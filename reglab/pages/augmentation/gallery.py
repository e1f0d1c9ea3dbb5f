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

DRAW = Dial("draw", "Draw", default=1, low=1, high=12)
DRAWS = np.arange(DRAW.high, dtype=int) + 1
COPIES = 4  # Variations of each digit in one draw.
_BARE = {"showgrid": False, "showline": False}


def strip(digits: Digits, changes: Augmentation) -> str:
    """A row of HTML, which is on screen before any training starts."""
    gallery = digit_gallery(digits, changes, draws=4)
    groups = np.concatenate([gallery.originals[None], gallery.variations]).swapaxes(0, 1)
    pictures = "".join(
        f'<img alt="A training {digit}, and then its variations" '
        f'src="{data_uri(sheet(groups[digit, None]))}">'
        for digit in (2, 4, 6, 7, 9)
    )
    return f'<div class="strip aside"><p>Five originals, each followed by variations.</p>{pictures}</div>'


def digits_scene(digits: Digits, changes: Augmentation) -> Scene:
    gallery = digit_gallery(digits, changes, len(DRAWS) * COPIES)
    draws = gallery.variations.reshape(len(DRAWS), COPIES, *gallery.originals.shape)
    pixel = 1 / gallery.originals.shape[-1]
    traces = [
        image(data_uri(sheet(gallery.originals[None])), pixel, (-0.5, -1.15)),
        image(PerFrame([data_uri(sheet(draw), "jpeg") for draw in draws]), pixel, (-0.5, 0)),
    ]
    rows = {"tickvals": [-0.65, COPIES / 2], "ticktext": ["Original", "Variations"], "automargin": True}
    layout = equal_axes(
        axis("Its label, which never changes", (-0.5, 9.5), dtick=1, **_BARE),
        axis("", (COPIES, -1.15), **rows, **_BARE),
    )
    said = [
        "Training draws new variations like these for every image in every epoch; validation and test "
        "images are left alone. " + crops(kept, "a digit's ink")
        for kept in gallery.kept.reshape(len(DRAWS), -1)
    ]
    return Scene(
        slider=Slider(DRAW, DRAWS),
        rows=[[Chart("Ten training digits", traces, layout)]],
        sentence=PerFrame(said),
    )


def loses(kept: Array) -> bool:
    return bool(kept.min() < 0.9995)  # Anything more rounds to 100.0%.


def crops(kept: Array, subject: str) -> str:
    if not loses(kept):
        return f"No crop here loses any of {subject}."
    return f"Crops keep {percent(kept.mean())} of {subject} on average, and {percent(kept.min())} at worst."


def photograph_scene(changes: Augmentation, seed: int) -> Scene:
    gallery = photograph_gallery(changes, len(DRAWS), seed)
    height, width = gallery.originals.shape[2:]
    windows, kept = gallery.windows[:, 0], gallery.kept[:, 0]
    frame = line(
        PerFrame(width * windows[:, [0, 1, 1, 0, 0]]),
        PerFrame(height * windows[:, [2, 2, 3, 3, 2]]),
        "@validation",
        "The crop",
        3,
    )

    def photograph(title: str | PerFrame, traces: list[Spec]) -> Chart:
        return Chart(
            title,
            traces,
            equal_axes(
                axis("", (0, width), visible=False),
                axis("", (height, 0), visible=False, constraintoward="top"),
            )
            | {"margin": dict.fromkeys("lrtb", 2)},
        )

    photographs = [
        photograph("The original", [image(data_uri(gallery.originals[0], "jpeg")), frame]),
        photograph(
            texts(f"Variation {draw}" for draw in DRAWS),
            [image(PerFrame([data_uri(each[0], "jpeg") for each in gallery.variations]))],
        ),
    ]
    layout = axes(
        axis("Draw", (0.5, DRAWS[-1] + 0.5), dtick=2), axis("Share kept", (-0.05, 1.08), tickformat=".0%")
    )
    shares = Chart(
        "The flower kept", [dots(DRAWS, kept, "@validation", size=10)], layout, width=0.6, cursor=DRAWS
    )
    said = [f"This crop keeps {percent(share)} of the flower. {crops(kept, 'it')}" for share in kept.tolist()]
    return Scene(slider=Slider(DRAW, DRAWS), rows=[[*photographs, shares]], sentence=PerFrame(said))
