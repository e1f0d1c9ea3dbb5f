"""The controls that say what to predict from what, and how to split the rows."""

from dataclasses import replace

from reglab.core.tables.encoding import Request
from reglab.core.tables.roles import MAX_CATEGORIES, class_names, default_target, is_text
from reglab.pages.your_data.tables import Table
from reglab.ui.controls.kinds import Choice, Control, Names, Range, Several, Switch, Value
from reglab.ui.controls.panel import Panel

AT_RANDOM, BY_GROUP, IN_TIME = "At random", "By group", "In time order"
ROW_ORDER = "The order of the rows"
FILLED, LEFT_OUT = "Filled in", "Left out"

TARGET = Choice("target", "Target", default="", options=[], help="The column to predict.", new_axes=True)
POSITIVE = Choice(
    "positive",
    "Class to predict",
    default="",
    options=[],
    help="The model learns to tell this class from all the others.",
    new_axes=True,
)
LOG = Switch(
    "log",
    "Log of the target",
    default=False,
    help="Predicts the logarithm of the target. It suits prices and other amounts that vary a great deal.",
    new_axes=True,
)
PREDICTORS = Several(
    "predictors",
    "Predictors",
    default=[],
    options=[],
    placeholder="All that are suitable",
    help="The columns to predict from. With only one, you can fit a polynomial.",
    new_axes=True,
)
WITHOUT = Names(
    "without",
    "Leave out",
    default=[],
    options=[],
    help="Click a predictor to leave it out, and again to bring it back.",
    placeholder="Choose predictors",
    new_axes=True,
)
CLASSES = Switch(
    "classes",
    "The target is a class",
    default=False,
    help="Turn this on if its numbers are codes, such as 1 for cat and 2 for dog.",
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
    help="No model is fitted to these rows. They are only used to judge it.",
)
SPLIT = Choice(
    "splitting",
    "Split the rows",
    default=AT_RANDOM,
    options=[AT_RANDOM, BY_GROUP, IN_TIME],
    help="A test is fair only if its rows are as new to the model as future ones will be.",
)
GROUP = Choice(
    "group",
    "Group",
    default="",
    options=[],
    help="Rows with the same value here, such as one patient's, are all training rows or all test rows.",
)
TIME = Choice(
    "time",
    "Time",
    default=ROW_ORDER,
    options=[],
    help="The earlier rows are for training, and the latest are for the test.",
)
GAPS = Choice(
    "gaps",
    "Rows with a gap are",
    default=FILLED,
    options=[FILLED, LEFT_OUT],
    help="A gap is an empty cell. A missing number becomes the median. A missing category is a new one.",
)


def read_request(panel: Panel, table: Table, *, one_class: bool) -> Request:
    """With `one_class`, a target of classes becomes one class against the others."""

    def read(control: Control[Value], disabled: bool = False, **own: object) -> Value:
        return panel.read(replace(control, private=table.is_private, **own), disabled=disabled)  # type: ignore[arg-type]

    frame, columns = table.frame, list(table.frame)
    target = read(TARGET, default=default_target(frame, table.unsuitable), options=columns)
    distinct = frame[target].nunique()
    is_class = is_text(frame[target]) or distinct == 2
    with panel.folded():
        with panel.shown_if(not is_class):
            is_class |= read(CLASSES)
        test = read(TEST)
        split = read(SPLIT)
        with panel.shown_if(split == BY_GROUP):
            group = read(GROUP, default=_likely_group(table, target), options=columns)
        with panel.shown_if(split == IN_TIME):
            times = [name for name, dtype in frame.dtypes.items() if dtype.kind in "iufM"]
            dates = [name for name in times if frame.dtypes[name].kind == "M"]
            time = read(TIME, default=[*dates, ROW_ORDER][0], options=[ROW_ORDER, *times])
        with panel.shown_if(bool(table.gaps.any())):
            gaps = read(GAPS)
    positive = None
    if one_class and is_class and 1 < distinct <= MAX_CATEGORIES:
        names = class_names(frame[target])
        commonest = class_names(frame[target].mode())[0]
        positive = read(POSITIVE, default=names[-1] if distinct == 2 else commonest, options=names)
    with panel.shown_if(not is_class):
        log_target = read(LOG) and not is_class

    chosen = read(PREDICTORS, options=columns)
    grouping = group if split == BY_GROUP else None
    suitable = [name for name in columns if name not in table.unsuitable and name != grouping]
    offered = [name for name in chosen or suitable if name != target]
    without = read(WITHOUT, options=offered) if len(offered) > 1 else []
    return Request(
        target=target,
        predictors=tuple(name for name in offered if name not in without),
        as_classes=is_class,
        positive=positive,
        log_target=log_target,
        complete_rows=gaps == LEFT_OUT,
        group=grouping,
        in_time=split == IN_TIME,
        time=time if split == IN_TIME and time != ROW_ORDER else None,
        test_share=test / 100,
    )


def _likely_group(table: Table, target: str) -> str:
    """The first column that could name groups."""
    others = [name for name, dtype in table.frame.dtypes.items() if name != target and dtype.kind != "f"]
    return [*others, target][0]
