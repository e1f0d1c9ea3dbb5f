"""Your own data: penalised fits and networks on a table."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.experiments.your_data_networks import DEFAULT_TRAINING
from reglab.core.limits import Refusal
from reglab.core.linear.problem import Model
from reglab.core.tables import MAX_BYTES, MAX_ROWS
from reglab.core.tables.encoding import Request
from reglab.core.tables.roles import default_target, is_text
from reglab.pages.your_data import summary, uploads, views
from reglab.pages.your_data.presets import PRESETS
from reglab.pages.your_data.uploads import EXAMPLE, OWN, Table
from reglab.ui.controls import curves, networks
from reglab.ui.controls.kinds import SEED, Choice, FileDrop, Range, Several, Switch
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page

VIEWS = LINEAR, NETWORK, PREVIEW = "Linear model", "Network", "Preview"
TABLE = Choice(
    "table",
    "Table",
    default=EXAMPLE,
    options=[EXAMPLE, OWN],
    help="Your own stays in your session's memory, and nowhere else.",
    new_axes=True,
)
TEST = Range(
    "test",
    "Rows for the test",
    default=20,
    low=10,
    high=90,
    step=5,
    format="%d%%",
    help="Held out after shuffling.",
)
CLASSES = Switch(
    "classes", "The target is a class", default=False, help="For numbers that stand for kinds.", new_axes=True
)


def page(panel: Panel) -> Page:
    wants_own = panel.read(TABLE) == OWN
    receive = partial(uploads.receive, panel.locker, panel.query)
    panel.sidebar.append(
        FileDrop(
            receive=receive,
            megabytes=MAX_BYTES // 10**6,
            help=f"CSV, TSV, text or .xlsx, of up to {MAX_ROWS:,} rows.",
        )
    )
    table = panel.locker.upload if wants_own and panel.locker.upload else uploads.example()
    request = _columns(panel, table)
    with panel.folded():
        test = panel.read(TEST)
        classes = panel.read(CLASSES) or is_text(table.frame[request.target])
    networked = panel.view == NETWORK or classes
    curved = len(request.predictors) == 1 and not is_text(table.frame[request.predictors[0]])
    with panel.shown_if(not networked):
        l1_ratio = curves.l1_ratio(panel, panel.read(curves.PENALTY))
    with panel.shown_if(curved and not networked):
        degree = panel.read(replace(curves.DEGREE, default=3))
    with panel.shown_if(networked):
        rate = panel.read(networks.DROPOUT)
    request = replace(request, as_classes=classes, test_share=test / 100, seed=panel.read(SEED))
    with panel.shown_if(networked):
        training = networks.training(panel, DEFAULT_TRAINING, request.seed)

    if wants_own and not table.is_private:
        raise Refusal(
            panel.locker.problem or "Upload a file or paste a table in the sidebar. A link never carries one."
        )
    if panel.view == PREVIEW:
        shown = Page(scene=None, below=summary.preview(table, request))
    elif networked:
        shown = views.networks(panel, table, request, rate, training)
    else:
        shown = views.linear(panel, table, request, Model(l1_ratio, degree if curved else 1))
    return replace(
        shown,
        problem=panel.locker.problem,
        above=summary.line(table, request, classes and panel.view == LINEAR),
    )


def _columns(panel: Panel, table: Table) -> Request:
    columns = list(table.frame)
    target = panel.read(
        Choice(
            "target",
            "Target",
            default=default_target(table.frame, table.unsuitable),
            options=columns,
            help="The column to predict.",
            new_axes=True,
            private=table.is_private,
        )
    )
    chosen = panel.read(
        Several(
            "predictors",
            "Predictors",
            default=[],
            options=columns,
            placeholder="All that are suitable",
            help="Choose one for a polynomial fit.",
            new_axes=True,
            private=table.is_private,
        )
    )
    predictors = chosen or [name for name in columns if name not in table.unsuitable]
    return Request(target, tuple(name for name in predictors if name != target))


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Your own data",
    section="In practice",
    question="Does regularization help on your table?",
    page=page,
    views=VIEWS,
    presets=PRESETS,
)
