"""Augmentation: handwritten digits and a photograph, varied."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.experiments.augmentation import CHECKPOINTS, DEFAULT_TRAINING, GENTLE, SIZES
from reglab.core.experiments.augmentation_gallery import PHOTOGRAPH_CHANGES
from reglab.core.experiments.grids import epoch_grid
from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import Digits
from reglab.pages.augmentation import gallery, scenes, script
from reglab.ui.charts.networks import epoch_dial
from reglab.ui.controls import networks
from reglab.ui.controls.kinds import SEED, Range, Steps, Switch
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page, note

VIEWS = TRAINING, GALLERY, PHOTOGRAPH, MORE_DATA = "Training", "Gallery", "A photograph", "More data"
DIGITS_CREDIT = note(
    "Digits: MNIST, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges, CC BY-SA 3.0."
)
PHOTOGRAPH_CREDIT = note(
    "Photograph: from scikit-learn, credited to danielbuechele (vultilion on Flickr), CC BY 2.0."
)


def _strength(key: str, label: str, high: float, step: float, help: str) -> Range[float]:
    return Range(key, label, default=0.0, low=0.0, high=high, step=step, help=help, format="%g")


# Each key is a field of an Augmentation.
STRENGTHS = [
    _strength("rotation", "Rotation", 180.0, 3.0, "Turns each copy by up to this many degrees, either way."),
    _strength(
        "translation",
        "Translation",
        8.0,
        0.5,
        "Moves each copy by up to this many pixels, sideways and up or down.",
    ),
    _strength("scale", "Scaling", 0.6, 0.05, "Makes each copy larger or smaller. 0.1 means by up to 10%."),
    _strength(
        "crop",
        "Random crop",
        0.95,
        0.05,
        "Keeps a random part, and enlarges it. 0.3 cuts away 30% of the width and of the height.",
    ),
    _strength("flip", "Flip", 1.0, 0.1, "The chance that a copy is mirrored from left to right."),
    _strength(
        "noise",
        "Noise",
        0.6,
        0.05,
        "Adds a random amount of about this size to each pixel. Black is 0, and white is 1.",
    ),
    _strength(
        "brightness", "Brightness", 0.9, 0.05, "Makes each copy lighter or darker. 0.3 means by up to 30%."
    ),
    _strength(
        "contrast", "Contrast", 0.9, 0.05, "Changes the gap between light and dark. 0.3 means by up to 30%."
    ),
    _strength(
        "saturation",
        "Saturation",
        0.9,
        0.05,
        "Makes colours stronger or paler. It does nothing to grey images.",
    ),
    _strength(
        "hue",
        "Hue",
        0.5,
        0.05,
        "Shifts the colours. At 0.5 red can become any colour. It does nothing to grey images.",
    ),
]
DIGITS = Steps(
    "n",
    "Training digits",
    default=Digits.n,
    options=[50, 100, 200, 300, 500, 1000, 2000],
    help="How many images the networks learn from, with the same number of each digit.",
)
TINTED = Switch(
    "tinted",
    "Colour by class",
    default=False,
    help="In training, every 0 has one colour, every 1 another, and so on. Test digits have random colours.",
)


def page(panel: Panel) -> Page:
    with panel.shown_if(panel.view == PHOTOGRAPH):
        jitter = ["crop", "brightness", "contrast", "saturation", "hue"]
        photo = _augmentation(panel, PHOTOGRAPH_CHANGES, foremost=jitter, prefix="photo_")
    with panel.shown_if(panel.view != PHOTOGRAPH):
        changes = _augmentation(panel, GENTLE, foremost=["rotation", "translation", "scale", "crop"])
        n = panel.read(DIGITS, disabled=panel.view == MORE_DATA)
        tinted = panel.read(TINTED)
    digits = Digits(n=n, tinted=tinted, seed=panel.read(SEED))
    with panel.shown_if(panel.view != PHOTOGRAPH):
        training = networks.training(panel, DEFAULT_TRAINING, digits.seed)

    if panel.view == PHOTOGRAPH:
        return Page(
            scene=partial(gallery.photograph_scene, photo, digits.seed),
            below=PHOTOGRAPH_CREDIT,
            script=partial(script.photograph, photo),
        )
    above = ""
    if panel.view == GALLERY:
        scene = partial(gallery.digits_scene, digits, changes)
    elif panel.view == MORE_DATA:
        sizes = panel.grid(scenes.SIZE, SIZES)
        scene = partial(scenes.size_scene, replace(digits, n=Digits.n), changes, training, sizes)
    else:
        dial = epoch_dial(training.epochs)
        epochs = panel.grid(dial, epoch_grid(training.epochs, CHECKPOINTS))
        scene = partial(scenes.training_scene, digits, changes, training, epochs)
        above, training = gallery.strip(digits, changes), replace(training, epochs=int(panel.position(dial)))
    return Page(
        scene=scene,
        above=above,
        below=DIGITS_CREDIT,
        script=partial(script.augmentation, digits, changes, training),
    )


def _augmentation(panel: Panel, default: Augmentation, foremost: list[str], prefix: str = "") -> Augmentation:
    strengths = {}
    for control in STRENGTHS:
        own = replace(control, key=prefix + control.key, default=float(getattr(default, control.key)))
        with panel.folded(control.key not in foremost):
            strengths[control.key] = panel.read(own)
    return Augmentation(**strengths)


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Augmentation",
    section="Networks",
    question="Can changed copies take the place of more data?",
    page=page,
    picture="without",
    views=VIEWS,
)
