"""What /compare says of a standing."""

from reglab.core.experiments.compare_methods import METHODS
from reglab.core.experiments.compare_standing import Standing
from reglab.core.intervals import Difference, paired_difference
from reglab.ui.charts.words import number, percent

_RELATIONS = {
    "better": "clearly better than",
    "worse": "clearly worse than",
    "no clear difference": "not clearly different from",
}


def spell(standing: Standing, value: float) -> str:
    return percent(value) if standing.measure == "Error" else number(value)


def interval(standing: Standing, difference: Difference) -> str:
    mean = round(difference.mean, 12) + 0.0  # Rounding error would give a tie a sign.
    return f"{'+' if mean > 0 else ''}{spell(standing, mean)} ± {spell(standing, difference.margin)}"


def sentence(standing: Standing) -> str:
    if standing.choice:
        return _on_the_choice(standing, standing.choice)
    others = [name for name in standing.outcomes if name != standing.baseline]
    if not others:
        return f"“{standing.baseline}” is the only entry. Add another, to compare them."
    return _on_a_pair(standing, others[0]) if len(others) == 1 else _on_the_field(standing, others)


def _on_the_choice(standing: Standing, choice: str) -> str:
    tests, measure = standing.means("test"), standing.measure.lower()
    said = f"You chose “{choice}”. Its test {measure} is {spell(standing, tests[choice])}"
    if choice != standing.baseline:
        said += f", which is {_RELATIONS[standing.differences('test')[choice].verdict]} the baseline's"
    if len(tests) > 1:
        lower = sum(other < tests[choice] for other in tests.values())
        who = {0: "No entry has", 1: "One entry has"}.get(lower, f"{lower} entries have")
        said += f". {who} a lower one"
    return f"{said}."


def _on_a_pair(standing: Standing, other: str) -> str:
    baseline, difference = standing.baseline, standing.differences("validation")[other]
    apart = [method for method in METHODS if (method in other) != (method in baseline)]
    fairness = f"They differ in one method only, so this is a fair test of {apart[0]}."
    if len(apart) > 1:
        fairness = f"They differ in {len(apart)} methods, so this does not show what each one does."
    return (
        f"“{other}” is {_RELATIONS[difference.verdict]} “{baseline}”: the difference "
        f"in validation {standing.measure.lower()} is {interval(standing, difference)}. {fairness}"
    )


def _on_the_field(standing: Standing, others: list[str]) -> str:
    scores, means = standing.scores("validation"), standing.means("validation")
    first, second, *_ = sorted(means, key=means.__getitem__)
    lowest = f"the lowest validation {standing.measure.lower()}"
    if means[first] == means[second]:
        leader = f"“{first}” and “{second}” share {lowest}."
    else:
        is_clear = paired_difference(scores[first], scores[second]).verdict == "better"
        leader = (
            f"“{first}” has {lowest}, {'and is' if is_clear else 'but is not'} clearly ahead of “{second}”."
        )
    differences = standing.differences("validation")
    better = sum(differences[name].verdict == "better" for name in others)
    return (
        f"{better or 'None'} of the {len(others)} other entries {'are' if better > 1 else 'is'} "
        f"clearly better than “{standing.baseline}”. {leader}"
    )
