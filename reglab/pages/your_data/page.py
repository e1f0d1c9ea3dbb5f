"""Your own data: penalised fits and networks on a table."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reglab.core.experiments.your_data_networks import DEFAULT_TRAINING
from reglab.core.limits import Refusal
from reglab.core.linear.problem import Model
from reglab.core.tables import MAX_BYTES
from reglab.core.tables.roles import is_text
from reglab.pages.your_data import linear, networks, preview, splits, upload
from reglab.pages.your_data.request import read_request
from reglab.pages.your_data.summary import summary
from reglab.pages.your_data.tables import DIABETES, EXAMPLES, Table, example
from reglab.ui.controls import curves
from reglab.ui.controls import networks as network_controls
from reglab.ui.controls.kinds import SEED, Choice, FileDrop
from reglab.ui.controls.panel import Panel
from reglab.ui.lesson import Lesson, Page

VIEWS = LINEAR, HELPS, NETWORK, PREVIEW = "Linear model", "Does it help?", "Network", "Preview"
TABLE = Choice(
    "table",
    "Table",
    default=DIABETES,
    options=[*EXAMPLES, upload.OWN],
    help="An example, or your own. Only you see yours. The server forgets it when you remove it or leave.",
    new_axes=True,
)
DEGREE = replace(curves.DEGREE, default=3)


def page(panel: Panel) -> Page:
    locker = panel.locker
    which = panel.read(TABLE, otherwise=upload.OWN if locker.upload else None)
    remove = partial(upload.remove, locker) if locker.upload else None
    panel.sidebar.append(
        FileDrop(receive=partial(upload.receive, locker), remove=remove, megabytes=MAX_BYTES // 10**6)
    )
    if which != upload.OWN:
        return replace(_page(panel, example(which)), problem=locker.problem)
    if not locker.upload:
        raise Refusal(
            locker.problem or "Upload a file or paste a table in the sidebar. A link never carries one."
        )

    shown = _page(panel, upload.own_table(panel, previewing=panel.view == PREVIEW))
    odd_columns = upload.odd_columns(locker.upload.reading)
    shown = replace(shown, is_private=True, problem=locker.problem, offers=odd_columns[:1])
    if question := upload.open_question(locker):
        shown = Page(
            scene=None,
            is_private=True,
            problem=locker.problem,
            above=shown.above,
            offers=[question],
            below=shown.below if panel.view == PREVIEW else "",
        )
    return shown


def _page(panel: Panel, table: Table) -> Page:
    view = panel.view
    request = read_request(panel, table, one_class=view in (LINEAR, HELPS))
    is_curve = len(request.predictors) == 1 and not is_text(table.frame[request.predictors[0]])
    with panel.shown_if(view == LINEAR):
        l1_ratio = curves.l1_ratio(panel, panel.read(curves.PENALTY))
    with panel.shown_if(is_curve and view in (LINEAR, HELPS)):
        degree = panel.read(DEGREE)
    with panel.shown_if(view == NETWORK):
        rate = panel.read(network_controls.DROPOUT)
    with panel.shown_if(view != PREVIEW):
        request = replace(request, seed=panel.read(SEED))
    with panel.shown_if(view == NETWORK):
        training = network_controls.training(panel, DEFAULT_TRAINING, request.seed)
    model = Model(degree=degree if is_curve else 1, family="binomial" if request.as_classes else "gaussian")

    reading = panel.locker.upload.reading if table.is_private else None
    if view == PREVIEW:
        shown = Page(scene=None, below=preview.preview(table, request, reading))
    elif view == NETWORK:
        shown = networks.page(panel, table, request, rate, training)
    elif view == HELPS:
        shown = splits.page(table, request, model)
    else:
        shown = linear.page(panel, table, request, replace(model, l1_ratio=l1_ratio))
    is_guess = table.is_private and "target" not in panel.locker.choices
    return replace(shown, cache=table.scenes, above=summary(table, request, reading, is_guess))


LESSON = Lesson(
    folder=Path(__file__).parent,
    title="Your own data",
    section="In practice",
    question="Does regularization help on your table?",
    page=page,
    views=VIEWS,
    resumes_upload=True,
)
