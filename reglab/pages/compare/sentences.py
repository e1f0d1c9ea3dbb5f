"""What /compare says of a standing."""

from reglab.core.experiments.compare_methods import METHODS
from reglab.core.experiments.compare_standing import Standing
from reglab.core.intervals import Difference, paired_difference
from reglab.ui.charts.words import count, number, percent


def spell(standing: Standing, value: float) -> str:
    return percent(value) if standing.measure == "Error" else number(value)


def interval(standing: Standing, difference: Difference) -> str:
    sign = "+" if difference.mean > 0 else ""
    return f"{sign}{spell(standing, difference.mean)} ± {spell(standing, difference.margin)}"


def sentence(standing: Standing) -> str:
    if standing.choice:
        return _on_the_choice(standing, standing.choice)
    others = [name for name in standing.outcomes if name != standing.baseline]
    if not others:
        return "Add another entry to compare with."
    return _on_a_pair(standing, others[0]) if len(others) == 1 else _on_the_field(standing, others)


def _on_the_choice(standing: Standing, choice: str) -> str:
    tests = {name: own.mean() for name, own in standing.scores("test").items()}
    place = 1 + sum(other < tests[choice] for other in tests.values())
    difference, against = standing.differences("test")[choice], ""
    if choice != standing.baseline:
        against = (
            f" Against the baseline on test data: {interval(standing, difference)}, {difference.verdict}."
        )
    validated = standing.scores("validation")[choice].mean()
    return (
        f"You chose “{choice}”. Its test {standing.measure.lower()} is {spell(standing, tests[choice])}, "
        f"where validation said {spell(standing, validated)}. "
        f"On test data it ranks {place} of {len(tests)}.{against} To choose again, take another seed."
    )


def _on_a_pair(standing: Standing, other: str) -> str:
    baseline, difference = standing.baseline, standing.differences("validation")[other]
    apart = [method for method in METHODS if (method in other) != (method in baseline)]
    fairness = f"They differ in {apart[0]} alone."
    if len(apart) > 1:
        fairness = f"But they differ in {' and '.join(apart)}, so this is no fair test of any one of those."
    return (
        f"“{other}” against “{baseline}”: {interval(standing, difference)} "
        f"in validation {standing.measure.lower()}, so {difference.verdict}. {fairness}"
    )


def _on_the_field(standing: Standing, others: list[str]) -> str:
    scores, differences = standing.scores("validation"), standing.differences("validation")
    first, second, *_ = sorted(scores, key=lambda name: scores[name].mean())
    better = sum(differences[name].verdict == "better" for name in others)
    clear = paired_difference(scores[first], scores[second]).verdict == "better"
    return (
        f"{better} of {count(len(others), 'other')} clearly beat “{standing.baseline}”. "
        f"“{first}” has the lowest validation {standing.measure.lower()}, "
        f"{'and is' if clear else 'but is not'} clearly ahead of “{second}”."
    )
