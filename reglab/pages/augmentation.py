from dataclasses import replace

import numpy as np
import streamlit as st

from reglab.core.experiments.augmentation import CHECKPOINTS, DEFAULT_TRAINING, GENTLE, SIZES, by_size, pair
from reglab.core.experiments.gallery import PHOTOGRAPH_CHANGES, digit_gallery, photograph_gallery
from reglab.core.images.augmentation import Augmentation
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.ui import controls, image_controls, network_controls
from reglab.ui.figures import augmentation as figures
from reglab.ui.figures import gallery
from reglab.ui.figures.scene import Scene
from reglab.ui.links import position
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import images as scripts
from reglab.ui.trainer import trained

DIGITS_CREDIT = "Digits: MNIST, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges, CC BY-SA 3.0."
PHOTOGRAPH_CREDIT = (
    "Photograph: from scikit-learn, credited to danielbuechele (vultilion on Flickr), CC BY 2.0."
)


def training_scene(digits: Digits, changes: Augmentation, training: Training, typed: float | None) -> Scene:
    plain, helped = trained(pair, digits, changes, training, typed)
    return figures.training_scene(digits, plain, helped, digit_gallery(digits, changes, draws=10).kept)


def gallery_scene(digits: Digits, changes: Augmentation) -> Scene:
    return gallery.digits_scene(digit_gallery(digits, changes, len(gallery.DRAWS) * gallery.COPIES))


def photograph_scene(changes: Augmentation, seed: int) -> Scene:
    return gallery.photograph_scene(photograph_gallery(changes, len(gallery.DRAWS), seed))


def size_scene(digits: Digits, changes: Augmentation, training: Training, sizes: tuple[int, ...]) -> Scene:
    return figures.size_scene(np.array(sizes), trained(by_size, digits, changes, training, sizes))


with open_lesson("augmentation") as page:
    photographic = page.view == "A photograph"
    main, more = controls.sidebar()
    with more:
        more_for_photograph, more_for_digits = (
            controls.shown_if(photographic),
            controls.shown_if(not photographic),
        )
    with main:
        with controls.shown_if(photographic):
            jitter = ["crop", "brightness", "contrast", "saturation", "hue"]
            photo = image_controls.augmentation(PHOTOGRAPH_CHANGES, jitter, more_for_photograph, "photo_")
        with controls.shown_if(not photographic):
            changes = image_controls.augmentation(
                GENTLE, ["rotation", "translation", "scale", "crop"], more_for_digits
            )
            n = controls.steps(
                "Training digits",
                "n",
                [50, 100, 200, 300, 500, 1000, 2000],
                Digits.n,
                "Equal numbers of each digit.",
                disabled=page.view == "More data",
            )
            tinted = controls.switch(
                "Colour by class",
                "tinted",
                False,
                "Each digit has its own hue in training, and a random one in testing.",
            )
        digits = Digits(n, tinted, controls.seed())
    with more_for_digits:
        training = network_controls.training(DEFAULT_TRAINING, digits.seed)
    epoch, typed = network_controls.epoch(training, CHECKPOINTS)
    shown = replace(training, epochs=epoch) if page.view == "Training" else training
    page.script = lambda: (
        scripts.photograph(photo) if photographic else scripts.augmentation(digits, changes, shown)
    )

    if photographic:
        play(photograph_scene, photo, digits.seed)
    elif page.view == "Gallery":
        play(gallery_scene, digits, changes)
    elif page.view == "More data":
        play(
            size_scene,
            replace(digits, n=Digits.n),
            changes,
            training,
            tuple(sorted({*SIZES, int(position(figures.SIZE))})),
        )
    else:
        st.html(gallery.strip(digit_gallery(digits, changes, draws=4)))
        play(training_scene, digits, changes, training, typed)
    st.caption(PHOTOGRAPH_CREDIT if photographic else DIGITS_CREDIT)
