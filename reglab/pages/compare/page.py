"""A fair comparison: each method against a baseline, with the test set sealed until one is chosen."""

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
from reglab.pages.compare.contest import Contest
from reglab.pages.compare.seal import Seal
from reglab.ui.controls import networks
from reglab.ui.controls.kinds import SEED, Choice, Range, Several, Steps
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Download, Lesson, Page
from reglab.ui.links import Query

SCENES = {
    "Verdict": scenes.verdict_scene,
    "Predictions": multiples.predictions_scene,
    "Curves": multiples.curves_scene,
    "Weights": multiples.weights_scene,
}
DATA = replace(
    networks.DATA,
    options=[*SHAPES, "Digits"],
    help="Five shapes made of points, or handwritten digits. "
    "Augmentation adds noise to a point, and turns, shifts and resizes a digit.",
)
ENTERED = Several(
    "entries",
    "Entries",
    default=list(compare.DEFAULT_ENTRIES),
    options=ENTRIES,
    most=compare.MAX_ENTRIES,
    help="The methods to compare. L2 is ridge's penalty, and L1 is the lasso's. "
    "Type a name to find its combinations.",
    new_axes=True,
)
BASELINE = Choice(
    "baseline",
    "Baseline",
    default=PLAIN,
    options=[PLAIN],
    help="The entry that all the others are compared with.",
    new_axes=True,
)
MEASURE = Choice(
    "measure",
    "Judge by",
    default="Loss",
    options=compare.MEASURES,
    help="Error is the share of wrong answers. Loss (cross-entropy) also counts how sure each answer was. "
    "Each entry is tuned for the one that you choose.",
    new_axes=True,
)
RUNS = Range(
    "runs",
    "Runs",
    default=compare.SEEDS,
    low=3,
    high=compare.MOST_SEEDS,
    step=1,
    help="How often the comparison is repeated, each time with other training data and starting weights.",
)
DIGITS = Steps(
    "digits",
    "Training digits",
    default=compare.DIGIT_COUNT,
    options=[50, 100, 200, 300, 500],
    help="How many images each network is trained on, with equally many of each digit.",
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

    seal = Seal(
        panel,
        Contest(
            source=source, entries=entries, training=training, runs=runs, measure=measure, baseline=baseline
        ),
    )
    contest = seal.applied()
    results = Download(
        "Download the results as CSV", "comparison.csv", lambda: to_csv(contest.standing().table())
    )
    return Page(
        scene=partial(SCENES[panel.view], contest),
        # Unlike `above`, this is drawn only once there is a result to commit on.
        below=seal.notice(contest) if _shows_test_set(panel.query) else "",
        downloads=lambda: [results],
        script=lambda: script.comparison(source, training, contest.standing()),
    )


def _shows_test_set(query: Query) -> bool:
    """A link that picks its charts, as a step of the guide does, has to ask for the test column."""
    return "chart" not in query or "Test " in "".join(query.get("numbers", []))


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
    picture="difference",
    views=tuple(SCENES),
)
