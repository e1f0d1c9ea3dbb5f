"""The scenes of /dropout, apart from the diagram of the mask."""

import numpy as np

from reglab.core.arrays import Array
from reglab.core.experiments.dropout import MEMBERS, SEEDS, SUBNETWORKS, Ensembles, Models, Scalings, Sweep
from reglab.core.networks.results import Run
from reglab.core.shapes import Task
from reglab.ui.figures.marks import (
    around,
    axes,
    axis,
    bundle,
    dots,
    error_span,
    hovering,
    line,
    log_axis,
    rider,
)
from reglab.ui.figures.networks import (
    layer_chart,
    loss_name,
    model_charts,
    pair_charts,
    pair_rows,
    pair_sentences,
)
from reglab.ui.figures.scene import Chart, Dial, PerFrame, Readout, Scene, Slider, Text
from reglab.ui.figures.words import change, count, number, numbers, percent, percents, texts

K = Dial("k", "Sub-networks k", 10, 1, SUBNETWORKS)
RATE = Dial("rate", "Dropout rate p", 0.5, 0, 0.95, whole=False)
_SCHEMES = {
    "Inverted": ("@regularised", "circle-open"),
    "Test-time": ("@plain", "x-thin"),
    "None": ("@wrong", "diamond"),
}


def training_scene(task: Task, plain: Run, dropped: Run) -> Scene:
    assert plain.probed is not None and dropped.probed is not None
    models = [
        ("Without dropout", PerFrame(plain.probed), "@plain"),
        ("With dropout", PerFrame(dropped.probed), "@regularised"),
    ]
    rows = [
        model_charts(task, models),
        [*pair_charts(plain, dropped, "dropout"), layer_chart(plain, dropped)],
    ]
    return Scene(*pair_rows(plain, dropped, "dropout"), rows, pair_sentences(plain, dropped, "dropout"))


def model_cells(models: Models, rows: Array | int | slice = slice(None)) -> dict[str, Text]:
    accuracy = (
        {} if np.isnan(models.error).all() else {"Validation accuracy": percents(1 - models.error[rows])}
    )
    return {"Validation loss": numbers(models.loss[rows]), **accuracy}


def ensemble_scene(task: Task, result: Ensembles) -> Scene:
    k = np.arange(1, SUBNETWORKS + 1)
    members = np.minimum(k, MEMBERS) - 1
    models: list[tuple[Text, Array | PerFrame, str]] = [
        (texts(f"Sub-network {each}" for each in k), PerFrame(result.subnetworks.pictures), "@truth"),
        (texts(f"Average of {each}" for each in k), PerFrame(result.averages.pictures), "@sampled"),
        ("Weight-scaled network", result.scaled.pictures[0], "@regularised"),
        (
            texts(f"True ensemble of {each + 1}" for each in members),
            PerFrame(result.separate.pictures, members),
            "@plain",
        ),
    ]
    scaled = result.scaled.loss[0]
    traces = [
        dots(k, result.subnetworks.loss, "@truth", "Each sub-network", 5),
        hovering(line(k, result.averages.loss, "@sampled", "Their average")),
        line([0, k[-1] + 1], [scaled, scaled], "@regularised", "Weight-scaled", dash="dash"),
        hovering(
            line(k[:MEMBERS], result.separate.loss, "@plain", "True ensemble, without dropout", dash="dot")
        ),
    ]
    k_axis, losses = (
        axis("Networks averaged, k", (0, k[-1] + 1)),
        np.r_[result.subnetworks.loss, result.averages.loss, result.separate.loss, scaled],
    )
    gap = [hovering(line(k, result.gap, "@sampled")), rider(k, result.gap, "@sampled")]
    charts = [
        Chart(
            "The validation loss",
            traces,
            axes(k_axis, axis(loss_name(not task.curve), (0, around(losses)[1]))),
            1.6,
            cursor=k,
        ),
        Chart(
            "Average against weight scaling",
            gap,
            axes(k_axis, axis("Mean difference", (0, around([0], result.gap)[1]))),
        ),
    ]

    def costs(trained: Text, passes: Text) -> dict[str, Text]:
        return {"Networks to train": trained, "Passes to predict": passes}

    readouts = [
        Readout("Average of k", "@sampled", model_cells(result.averages) | costs("1", texts(k))),
        Readout("Weight-scaled", "@regularised", model_cells(result.scaled, 0) | costs("1", "1")),
        Readout(
            "True ensemble",
            "@plain",
            model_cells(result.separate, members) | costs(texts(members + 1), texts(members + 1)),
        ),
    ]
    unit = "in y" if task.curve else "in probability"
    said = [
        f"One weight-scaled pass is, on average, within {number(result.gap[each - 1])} {unit} of the mean "
        f"of {count(each, 'sub-network')}. "
        f"Its validation loss is {change(scaled, result.averages.loss[each - 1])} that mean's, and "
        f"{change(scaled, result.separate.loss[last])} that of {count(last + 1, 'plain network')} trained "
        "apart."
        for each, last in zip(k.tolist(), members.tolist(), strict=True)
    ]
    return Scene(Slider(K, k), readouts, [model_charts(task, models, legend=False), charts], PerFrame(said))


def _rate_axis(rates: Array) -> dict[str, object]:
    return axis("Dropout rate p", (-0.03, rates[-1] + 0.03))


def scaling_scene(task: Task, result: Scalings) -> Scene:
    rates, schemes, outputs = result.rates, result.schemes, result.outputs
    titles = ["Inverted: ÷ (1 − p) in training", "Test-time: × (1 − p) in testing", "None: no scaling"]
    models = [
        (title, PerFrame(schemes[name].pictures), _SCHEMES[name][0])
        for title, name in zip(titles, schemes, strict=True)
    ]
    shown = result.in_training[:, :60]
    reach = float(np.quantile(np.abs(shown), 0.9)) * 1.3 + 1e-6
    agreement = [line([-reach, reach], [-reach, reach], "@truth", "Equal", 1.5, "dash")]
    losses = []
    for name, (colour, symbol) in _SCHEMES.items():
        agreement.append(dots(PerFrame(shown), PerFrame(outputs[name][:, :60]), colour, name, 7, symbol))
        losses += [
            line(rates, schemes[name].loss, colour, width=1.2),
            dots(rates, schemes[name].loss, colour, name, 8, symbol),
        ]
    all_losses = np.array([each.loss for each in schemes.values()])
    output = "output" if task.curve else "log-odds"
    charts = [
        Chart(
            f"The {output}, in testing against in training",
            agreement,
            axes(
                axis("Mean over masks, in training", (-reach, reach)),
                axis("In testing", (-3 * reach, 3 * reach)),
            ),
        ),
        Chart(
            "The validation loss",
            losses,
            axes(
                _rate_axis(rates),
                log_axis(loss_name(not task.curve), error_span(all_losses, all_losses, above=1000)),
            ),
            cursor=rates,
        ),
    ]
    sizes = {
        name: np.abs(own).mean(axis=1) / np.abs(result.in_training).mean(axis=1)
        for name, own in outputs.items()
    }
    readouts = [
        Readout(
            name,
            colour,
            model_cells(schemes[name])
            | {f"Size of the {output}, against training": texts(f"{number(size)} ×" for size in sizes[name])},
        )
        for name, (colour, _) in _SCHEMES.items()
    ]
    apart = np.abs(outputs["Inverted"] - outputs["Test-time"]).max(axis=1)
    agreements = [f"differ by {number(gap)} at most" if gap else "agree exactly" for gap in apart]
    said = [
        f"Inverted and test-time scaling {agreements[at]}. "
        "With no scaling, units receive "
        f"{number(1 / (1 - rate))} times what they were trained on, and the validation loss is "
        f"{change(schemes['None'].loss[at], schemes['Inverted'].loss[at])} the scaled network's."
        if rate
        else "With p = 0 nothing is dropped, so there is nothing to scale, and all three agree."
        for at, rate in enumerate(rates.tolist())
    ]
    return Scene(
        Slider(RATE, rates), readouts, [model_charts(task, models, legend=False), charts], PerFrame(said)
    )


def rate_scene(task: Task, result: Sweep) -> Scene:
    rates, loss, error = result.rates, result.loss.mean(axis=1), result.error.mean(axis=1)
    judged, measure, spell = (loss, "loss", number) if task.curve else (error, "error", percent)
    best = int(judged[1].argmin())
    sides = [("The loss", result.loss, log_axis(loss_name(not task.curve), error_span(*result.loss)))]
    cells: dict[str, Text] = {"Training loss": numbers(loss[0]), "Validation loss": numbers(loss[1])}
    if not task.curve:
        sides.append(
            ("The error", result.error, axis("Share wrong", around([0], result.error), tickformat=".0%"))
        )
        cells |= {"Training error": percents(error[0]), "Validation error": percents(error[1])}
    charts = model_charts(
        task, [(f"The network at seed {task.seed}", PerFrame(result.pictures), "@regularised")]
    )
    for title, both, y in sides:
        traces = []
        for seeds, colour, name, symbol in zip(
            both, ["@train", "@validation"], ["Training", "Validation"], ["circle", "diamond"], strict=True
        ):
            mean = seeds.mean(axis=0)
            traces += [
                bundle(rates, seeds, f"{colour}/0.35"),
                line(rates, mean, colour, width=2.5),
                dots(rates, mean, colour, name, 8, symbol),
            ]
        charts.append(Chart(f"{title}, over {SEEDS} seeds", traces, axes(_rate_axis(rates), y), cursor=rates))
    said = []
    for at, rate in enumerate(rates.tolist()):
        training, validation = judged[:, at]
        against = (
            f"its validation {measure} is {spell(validation)}, "
            f"against {spell(judged[1, best])} at p = {rates[best]:g}"
        )
        if at == best:
            said.append(
                f"Over {SEEDS} seeds, p = {rate:g} has the lowest validation {measure}, {spell(validation)}."
            )
        elif validation < 1.05 * judged[1, best]:
            said.append(f"p = {rate:g} is close to the best: {against}.")
        else:
            fault = "overfits" if training < judged[0, best] else "underfits"
            said.append(f"p = {rate:g} {fault}: {against}. Its training {measure} is {spell(training)}.")
    if loss[1].argmin() != best:
        said = [
            f"{text} The loss, which also charges for overconfidence, "
            f"is lowest at p = {rates[loss[1].argmin()]:g}."
            for text in said
        ]
    return Scene(
        Slider(RATE, rates, {"Best": float(rates[best])}),
        [Readout(f"Mean of {SEEDS} seeds", "@regularised", cells)],
        [charts],
        PerFrame(said),
    )
