import zlib
from dataclasses import replace

import streamlit as st

from reglab.core.experiments import comparison
from reglab.core.experiments.methods import ENTRIES, PLAIN
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.core.shapes import SHAPES, Task
from reglab.core.tables.export import to_csv
from reglab.ui import controls, network_controls
from reglab.ui.figures import multiples
from reglab.ui.figures.comparison import Standing, verdict_scene
from reglab.ui.figures.scene import Scene
from reglab.ui.links import change_link
from reglab.ui.page import open_lesson
from reglab.ui.player import play
from reglab.ui.scripts import comparison as scripts
from reglab.ui.trainer import trained

Experiment = tuple[Task | Digits, tuple[str, ...], Training, int]


def judged(experiment: Experiment, measure: str, baseline: str, choice: str | None) -> Standing:
    return Standing(trained(comparison.compare, *experiment), measure, baseline, choice)


def scene(view: str, experiment: Experiment, measure: str, baseline: str, choice: str | None) -> Scene:
    standing = judged(experiment, measure, baseline, choice)
    match view:
        case "Predictions":
            return multiples.predictions_scene(standing, experiment[0])
        case "Curves":
            return multiples.curves_scene(standing)
        case "Weights":
            return multiples.weights_scene(standing)
    return verdict_scene(standing)


def commitment(experiment: Experiment) -> str | None:
    """The entry that the link commits to. Any change to the experiment seals the test set again."""
    entries, seal = experiment[1], f"{zlib.crc32(repr(experiment).encode()):x}"
    choice = st.query_params.get("commit") if st.query_params.get("seal") == seal else None
    links = "".join(change_link(entry, {"commit": entry, "seal": seal}) for entry in entries)
    offer = (
        "The test set is open, and so spent."
        if choice in entries
        else f"To open the test set, commit to: {links}"
    )
    st.html(f'<p class="commit">{offer}</p>')
    return choice if choice in entries else None


with open_lesson("compare") as page:
    main, more = controls.sidebar()
    with main:
        name = controls.choice(
            "Data",
            "data",
            [*SHAPES, "Digits"],
            Task.name,
            "On the shapes, augmentation is noise on the inputs.",
        )
        chosen = controls.several(
            "Entries",
            "entries",
            ENTRIES,
            list(comparison.DEFAULT_ENTRIES),
            "L2 is ridge's penalty, and L1 the lasso's. Type to find a combination.",
            max_selections=comparison.MAX_ENTRIES,
            select_all=False,
        )
        entries = tuple(sorted(set(chosen), key=ENTRIES.index))[: comparison.MAX_ENTRIES]
        baseline = controls.choice(
            "Baseline",
            "baseline",
            entries or [PLAIN],
            (*entries, PLAIN)[0],
            "What the others are held against.",
        )
        measure = controls.choice(
            "Judge by",
            "measure",
            comparison.MEASURES,
            "Loss",
            "Cross-entropy, or the share of wrong answers.",
        )
        seed = controls.seed()
    with more:
        seeds = controls.slider(
            "Runs",
            "runs",
            3,
            comparison.MOST_SEEDS,
            comparison.SEEDS,
            1,
            "Each has its own seed, for its data and its weights.",
        )
        with controls.shown_if(name != "Digits"):
            task = replace(network_controls.sample(name, st.container()), seed=seed)
            on_shapes = network_controls.training(Training(), seed)
        with controls.shown_if(name == "Digits"):
            n = controls.steps(
                "Training digits",
                "digits",
                [50, 100, 200, 300, 500],
                comparison.DIGIT_COUNT,
                "Equal numbers of each digit.",
            )
            on_digits = network_controls.training(comparison.DIGIT_TRAINING, seed, "digit_")
    source, training = (Digits(n, seed=seed), on_digits) if name == "Digits" else (task, on_shapes)
    experiment = (source, entries, training, seeds)
    judging = (experiment, measure, baseline, commitment(experiment))

    play(scene, page.view, *judging)
    standing = judged(*judging)
    page.script = lambda: scripts.comparison(source, training, standing)
    st.download_button(
        "Download the results as CSV",
        lambda: to_csv(standing.table()),
        "comparison.csv",
        "text/csv",
        on_click="ignore",
    )
