import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import log_loss

from reglab.core import Recipe, Training, train
from reglab.core.experiments.compare import MOST_SEEDS, compare, run_data
from reglab.core.experiments.compare_methods import PLAIN
from reglab.core.images.digits import Digits
from reglab.core.intervals import paired_difference
from reglab.core.shapes import Task

SHORT = Training(epochs=80)


@given(st.integers(0, 999), st.integers(2, 12), st.floats(-2, 2))
def test_the_interval_and_the_verdict_are_scipys(seed, runs, shift):
    scores, baseline = np.random.default_rng(seed).standard_normal((2, runs)) + np.array([[shift], [0]])
    ours, theirs = paired_difference(scores, baseline), stats.ttest_rel(scores, baseline)
    assert (ours.mean - ours.margin, ours.mean + ours.margin) == pytest.approx(theirs.confidence_interval())
    assert ours.verdict == (
        "no clear difference" if theirs.pvalue > 0.05 else "better" if theirs.statistic < 0 else "worse"
    )


def test_identical_entries_differ_by_exactly_zero():
    result = compare(Task(), ("L2 + Dropout", PLAIN, "Dropout + L2"), SHORT, 3).tuned(0)
    difference = paired_difference(result["L2 + Dropout"].test[:, 0], result["Dropout + L2"].test[:, 0])
    assert (difference.mean, difference.margin, difference.verdict) == (0, 0, "no clear difference")


def test_each_entry_is_what_training_it_alone_gives():
    result = compare(Task(seed=5), (PLAIN, "L2", "Early stopping", "Ensemble"), SHORT, 2)
    data, training, tuned = Task(seed=51).dataset(), Training(epochs=80, seed=51), result.tuned(0)
    members = train(data, [Recipe(member=member) for member in range(5)], training, checkpoints=result.epochs)
    expected = {
        PLAIN: members[0].final.predict(data.test.X),
        "Early stopping": members[0].best.predict(data.test.X),
        "Ensemble": np.mean([member.final.predict(data.test.X) for member in members], axis=0),
        "L2": train(data, tuned["L2"].candidate.recipes, training)[0].final.predict(data.test.X),
    }
    for name, predicted in expected.items():
        assert tuned[name].test[1, 0] == pytest.approx(log_loss(data.test.y, predicted), rel=0.01)


def test_strengths_are_tuned_on_validation_data_alone():
    result = compare(Task(), ("L2",), SHORT, 2)
    worst = max(result.tried["L2"], key=lambda each: each.validation[:, 0].mean())
    worst.test[:] = 0
    chosen = result.tuned(0)["L2"]
    assert chosen is not worst
    assert chosen.validation[:, 0].mean() == min(each.validation[:, 0].mean() for each in result.tried["L2"])


@pytest.mark.parametrize("source", [Digits(500), Task(n=500)], ids=["digits", "moons"])
def test_no_run_trains_or_validates_on_a_test_point_of_any_run(source):
    def points(split):
        return {row.tobytes() for row in split.X}

    runs = [run_data(source, seed) for seed in range(MOST_SEEDS + 3)]
    used = set().union(*(points(split) for run in runs for split in (run.train, run.validation)))
    tested = set().union(*(points(run.test) for run in runs))
    assert not used & tested and points(runs[0].train) != points(runs[1].train)
    assert len(tested) == 1000 * (1 if isinstance(source, Digits) else len(runs))
