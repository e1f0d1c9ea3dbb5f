"""A fair comparison: each method against a baseline, with the test set sealed until one is chosen."""

import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.experiments import compare
from reglab.core.experiments.compare_methods import ENTRIES, PLAIN
from reglab.core.images.digits import Digits
from reglab.core.networks.settings import Training
from reglab.core.shapes import SHAPES, Task
from reglab.core.tables.export import to_csv
from reglab.pages.compare import multiples, scenes, script
from reglab.pages.compare.scenes import Contest
from reglab.ui.controls import networks
from reglab.ui.controls.kinds import SEED, Choice, Range, Several, Steps
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Download, Lesson, Page
from reglab.ui.links import change_anchor

SCENES = {
    "Verdict": scenes.verdict_scene,
    "Predictions": multiples.predictions_scene,
    "Curves": multiples.curves_scene,
    "Weights": multiples.weights_scene,
}
DATA = replace(
    networks.DATA, options=[*SHAPES, "Digits"], help="On the shapes, augmentation is noise on the inputs."
)
ENTERED = Several(
    "entries",
    "Entries",
    default=list(compare.DEFAULT_ENTRIES),
    options=ENTRIES,
    most=compare.MAX_ENTRIES,
    help="L2 is ridge's penalty, and L1 the lasso's. Type to find a combination.",
    new_axes=True,
)
BASELINE = Choice(
    "baseline",
    "Baseline",
    default=PLAIN,
    options=[PLAIN],
    help="What the others are held against.",
    new_axes=True,
)
MEASURE = Choice(
    "measure",
    "Judge by",
    default="Loss",
    options=compare.MEASURES,
    help="Cross-entropy, or the share of wrong answers.",
    new_axes=True,
)
RUNS = Range(
    "runs",
    "Runs",
    default=compare.SEEDS,
    low=3,
    high=compare.MOST_SEEDS,
    step=1,
    help="Each has its own seed, for its data and its weights.",
)
DIGITS = Steps(
    "digits",
    "Training digits",
    default=compare.DIGIT_COUNT,
    options=[50, 100, 200, 300, 500],
    help="Equal numbers of each digit.",
)


def page(panel: Panel) -> Page:
    data = panel.read(DATA)
    entries = tuple(sorted(panel.read(ENTERED), key=ENTRIES.index))
    baseline = panel.read(replace(BASELINE, default=entries[0], options=entries) if entries else BASELINE)
    measure = panel.read(MEASURE)
    seed = panel.read(SEED)
    with panel.folded():
        runs = panel.read(RUNS)
        source, training = _source(panel, data, seed)

    # Any change to the experiment seals the test set again. Stored links hold this checksum.
    seal = f"{zlib.crc32(repr((source, entries, training, runs)).encode()):x}"
    committed, sealed = panel.text("commit"), panel.text("seal")
    choice = committed if sealed == seal and committed in entries else None
    offers = "".join(
        change_anchor(entry, panel.query, {"commit": [entry], "seal": [seal]}) for entry in entries
    )
    offer = "The test set is open, and so spent." if choice else f"To open the test set, commit to: {offers}"

    contest = Contest(
        source=source,
        entries=entries,
        training=training,
        runs=runs,
        measure=measure,
        baseline=baseline,
        choice=choice,
    )
    results = Download(
        "Download the results as CSV", "comparison.csv", lambda: to_csv(contest.standing().table())
    )
    return Page(
        scene=partial(SCENES[panel.view], contest),
        above=f'<p class="commit">{offer}</p>',
        downloads=lambda: [results],
        script=lambda: script.comparison(source, training, contest.standing()),
    )


def _source(panel: Panel, data: str, seed: int) -> tuple[Task | Digits, Training]:
    with panel.shown_if(data != "Digits"):
        task = replace(networks.sample(panel, data), seed=seed)
        on_shapes = networks.training(panel, Training(), seed)
    with panel.shown_if(data == "Digits"):
        digits = Digits(n=panel.read(DIGITS), seed=seed)
        on_digits = networks.training(panel, compare.DIGIT_TRAINING, seed, prefix="digit_")
    return (digits, on_digits) if data == "Digits" else (task, on_shapes)


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="A fair comparison",
    section="In practice",
    question="Which method is best, and can we tell?",
    page=page,
    views=tuple(SCENES),
)
