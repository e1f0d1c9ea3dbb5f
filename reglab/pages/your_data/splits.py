"""The view of /your_data that asks whether a penalty helps, over many splits."""

from functools import partial

import numpy as np
import pandas as pd

from reglab.core.experiments.penalties import PENALTIES
from reglab.core.experiments.your_data_downloads import term_names
from reglab.core.experiments.your_data_splits import MEAN, UNPENALISED, Splits, repeated_splits
from reglab.core.intervals import Difference
from reglab.core.linear.problem import Model
from reglab.core.tables.encoding import Request
from reglab.core.tables.export import to_csv
from reglab.core.verdicts import about_equal
from reglab.pages.your_data import charts, script
from reglab.pages.your_data.downloads import download, prepared_table
from reglab.pages.your_data.summary import giveaway
from reglab.pages.your_data.tables import Table
from reglab.ui.charts.comparisons import VERDICT_COLOURS, each_run, interval_marks, row_axis
from reglab.ui.charts.marks import axes, axis, dots, hovering, log_axis, upright
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.charts.scene import Cell, Cells, Chart, Dial, Readout, Scene, Slider
from reglab.ui.charts.weight_paths import shortened
from reglab.ui.charts.words import number, numbers, whole_numbers
from reglab.ui.lesson import Page

MOST_NAMED, MOST_RANKED = 14, 300  # In the chart of those kept.
NEARLY_ALWAYS = 0.9  # Of the splits.


def page(table: Table, request: Request, model: Model) -> Page:
    return Page(
        scene=partial(scene, table, request, model),
        downloads=lambda: [
            download("list of how often each predictor is kept", partial(_kept_csv, table, request, model)),
            prepared_table(table, request),
        ],
        script=partial(script.repeated_splits, model),
    )


def scene(table: Table, request: Request, model: Model) -> Scene:
    result = table.work(repeated_splits, request, model)
    count = len(result.errors[MEAN])
    methods = [name for name, errors in result.errors.items() if not np.isnan(errors).any()]
    return Scene(
        slider=Slider(
            Dial("split", "Split", default=1, low=1, high=count), np.arange(count) + 1, seconds=count / 2
        ),
        readouts=[_readout(result, method) for method in result.errors],
        rows=[[_ratio_chart(result, methods), _kept_chart(result, model)]],
        sentence=giveaway(request.target, result.giveaways) + _sentence(result),
        private=table.subject(request, "splits"),
    )


def _measure(result: Splits) -> str:
    return "loss" if result.family == "binomial" else "error"


def _label(result: Splits, method: str) -> str:
    return "Least squares" if method == UNPENALISED and result.family == "gaussian" else method


def _ratio(log_ratio: float) -> float:
    return float(np.exp(min(log_ratio, 700)))


def _change(log_ratio: float) -> str:
    """As +12% or −8%, and once that is hard to read, as a factor."""
    ratio = _ratio(log_ratio)
    if not 0.005 < ratio < 3:
        return f"× {number(ratio)}"
    return f"{ratio - 1:+z.{1 if abs(ratio - 1) < 0.1 else 0}%}".replace("-", "−")


def _compared(log_ratio: float) -> str:
    change = _change(log_ratio)
    return change[1:].strip() + {"−": " below", "+": " above", "×": " times"}[change[0]]


def _interval(difference: Difference) -> str:
    return " to ".join(map(_change, difference.ends))


def _readout(result: Splits, method: str) -> Readout:
    errors, measure, label = result.errors[method], _measure(result), _label(result, method)
    if np.isnan(errors).any():
        return Readout(label, "@truth", {"Verdict": "no fit exists"})
    cells: Cells = {f"Mean test {measure}": numbers(errors.mean()), "In this split": numbers(errors)}
    if method == result.baseline:
        return Readout(label, "@plain", cells | {"Verdict": "baseline"})
    difference = result.log_ratio(method, result.baseline)
    cells |= {
        "Against the baseline": Cell(np.expm1(difference.mean), lambda _: _change(difference.mean)),
        "95% interval": _interval(difference),
        "Splits won": whole_numbers(int(np.sum(difference.each < 0)), out_of=len(errors)),
        "Verdict": difference.verdict,
    }
    return Readout(label, VERDICT_COLOURS[difference.verdict], cells)


def _ratio_chart(result: Splits, methods: list[str]) -> Chart:
    differences = [result.log_ratio(method, result.baseline) for method in methods]
    ratios = np.exp([each.each for each in differences])
    ends = np.exp([each.ends for each in differences])
    traces = [upright(1, (-1, len(methods)), "@ink", dash="solid"), *each_run(ratios, "split")]
    for row, (method, difference) in enumerate(zip(methods, differences, strict=True)):
        if method != result.baseline:
            traces += interval_marks(row, np.exp(difference.mean), ends[row], difference.verdict)
    span = (min(ratios.min(), ends.min()) / 1.05, max(ratios.max(), ends.max()) * 1.05)
    x = log_axis(f"Test {_measure(result)} ÷ that of {_label(result, result.baseline).lower()}", span)
    layout = axes(x, row_axis([_label(result, method) for method in methods]))
    return Chart(
        f"The test {_measure(result)}, with its 95% interval", traces, layout, name="error", width=1.2
    )


def _kept_chart(result: Splits, model: Model) -> Chart:
    """The first few by name. Where those are all kept every time, all of them, by rank."""
    sizes = np.abs(result.weights["Lasso"]).mean(axis=0)
    order = np.lexsort((-sizes, -result.kept("Elastic net"), -result.kept("Lasso")))
    by_name = len(order) <= MOST_NAMED or result.kept("Lasso")[order[MOST_NAMED]] < 1
    shown = order[:MOST_NAMED] if by_name else order[:MOST_RANKED]
    every_name = charts.weight_names(result.names, model.degree)
    names, ranks, traces = [shortened(every_name[each]) for each in shown], np.arange(len(shown)) + 1, []
    for name, size, symbol in [("Lasso", 9, "circle"), ("Elastic net", 13, "diamond-open")]:
        colour = penalty_name(Model(PENALTIES[name]))[1]
        marks = dots(result.kept(name)[shown], ranks, colour, name, size if by_name else size / 2, symbol)
        traces.append(hovering(marks, "%{text}: %{x:.0%}") | {"text": names})
    y = axis("Rank (point at a mark for its name)", (1.02 * len(shown), -0.02 * len(shown)))
    if by_name:
        y = axis("", (len(shown) + 0.5, 0.5), tickvals=ranks, ticktext=names, automargin=True)
    which = "each predictor is" if len(shown) == len(order) else f"the top {len(shown)} of {len(order):,} are"
    x = axis("Share of the splits", (-0.04, 1.04), tickformat=".0%")
    return Chart(f"How often {which} kept", traces, axes(x, y), name="kept")


def _kept_csv(table: Table, request: Request, model: Model) -> bytes:
    result = table.work(repeated_splits, request, model)
    shares = {f"share of splits kept, {name.lower()}": result.kept(name) for name in ("Lasso", "Elastic net")}
    return to_csv(pd.DataFrame({"term": term_names(result.names, model), **shares}))


def _sentence(result: Splits) -> str:
    best = min(PENALTIES, key=lambda name: result.log_ratio(name, MEAN).mean)
    difference, against = result.log_ratio(best, result.baseline), _label(result, result.baseline).lower()
    said = (
        f"{_verdict(result, difference)}. Of the three penalties, {best.lower()} does best. "
        f"Its test {_measure(result)} is "
        f"{_compared(difference.mean)} that of {against}, and it wins on "
        f"{np.sum(difference.each < 0)} of {len(difference.each)} splits."
    )
    if all(result.log_ratio(method, MEAN).verdict != "better" for method in (best, result.baseline)):
        said += " But it is not clearly better than using no predictors at all."
    return said


def _verdict(result: Splits, difference: Difference) -> str:
    if result.baseline == MEAN:
        separable = np.isnan(result.errors[UNPENALISED])
        return (
            f"A penalty is needed: the classes are separable on {separable.sum()} of {len(separable)} "
            "splits, where no fit exists without one"
        )
    is_slight = about_equal(_ratio(difference.mean), 1)
    if difference.verdict == "better":
        return "A penalty helps, but only a little" if is_slight else "Yes, a penalty helps"
    if difference.verdict == "worse":
        return "A penalty hurts, but only a little" if is_slight else "No, a penalty hurts"
    if difference.mean < 0 and not is_slight and np.mean(difference.each < 0) >= NEARLY_ALWAYS:
        return "A penalty probably helps, though the 95% interval leaves room for doubt"
    return "A penalty makes no clear difference"
