"""Cross-validation with classes, groups and splitters, and its reports of progress."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from linear.problems import random_problem, seeds, two_classes
from sklearn import model_selection as splitters
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from reglab.core import cross_validate
from reglab.core.linear.fitting import path_of
from reglab.core.linear.folds import splits_of
from reglab.core.linear.problem import Model
from reglab.core.linear.validation import validation_of

GROUPS = np.array([f"firm {row % 11}" for row in range(60)])
SHUFFLED = {"shuffle": True, "random_state": 3}


def assert_matches_scikit_learn(family, folds, their_folds, groups=None):
    X, y = (random_problem if family == "gaussian" else two_classes)(1, 60, 3)
    found = cross_validate(X, y, [2], folds=folds, groups=groups, seed=3, family=family)
    estimator, scoring = {
        "gaussian": (Ridge(2), "neg_mean_squared_error"),
        "binomial": (LogisticRegression(C=1 / 2, solver="newton-cholesky", tol=1e-12), "neg_log_loss"),
    }[family]
    pipeline = make_pipeline(StandardScaler(), estimator)
    losses = -splitters.cross_val_score(pipeline, X, y, groups=groups, cv=their_folds, scoring=scoring)
    expected = [losses.mean(), losses.std(ddof=1) / np.sqrt(len(losses))]
    np.testing.assert_allclose([*found.mean, *found.se], expected, rtol=1e-7)


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize(
    "folds, groups",
    [
        (splitters.KFold(4), None),
        (splitters.GroupKFold(3), GROUPS),
        (splitters.TimeSeriesSplit(3), None),
        (splitters.ShuffleSplit(4, test_size=0.3, random_state=0), None),
        ([(list(range(40)), list(range(40, 60))), (np.arange(60) >= 20, np.arange(60) < 20)], None),
        ([(np.r_[0, 0:29], np.r_[30:60]), (np.r_[30:60], np.r_[0:30])], None),
    ],
)
def test_splitters_and_pairs_match_scikit_learn(family, folds, groups):
    assert_matches_scikit_learn(family, folds, folds, groups)


def test_a_number_of_folds_follows_classes_and_groups():
    assert_matches_scikit_learn("binomial", 4, splitters.StratifiedKFold(4, **SHUFFLED))
    assert_matches_scikit_learn("gaussian", 4, splitters.GroupKFold(4, **SHUFFLED), GROUPS)


@given(seeds, st.integers(2, 6), st.booleans())
def test_every_fold_trains_on_both_classes_and_keeps_groups_whole(seed, count, grouped):
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.arange(24) % 8) if grouped else np.arange(24)
    y = np.zeros(24)
    y[rng.choice(24, rng.integers(1, 5), replace=False)] = 1
    y = y if seed % 2 else 1 - y
    split = partial(splits_of, count, y, y, seed=seed, groups=groups if grouped else None, classes=True)
    if min(len({*groups[y == label]}) for label in (0, 1)) < 2:
        with pytest.raises(ValueError, match=f"only one {'group' if grouped else 'row'}"):
            split()
        return
    pairs = list(split()[1])
    assert sorted(np.concatenate([test for _, test in pairs])) == list(range(24))
    for train, test in pairs:
        assert len(test) and {*y[train]} == {0, 1}
        assert not {*groups[train]} & {*groups[test]}


def test_groups_stop_copies_of_a_row_from_predicting_each_other():
    rng = np.random.default_rng(0)
    X, y = np.tile(rng.normal(size=(20, 40)), (3, 1)), np.tile(rng.normal(size=20), 3)
    assert cross_validate(X, y, [1e-3]).mean < 0.3 * y.var()
    assert cross_validate(X, y, [1e-3], groups=np.arange(60) % 20).mean > y.var()


def test_plain_folds_load_neither_scikit_learn_nor_pandas():
    code = (
        "import sys; from reglab.core import cross_validate; cross_validate(range(9), range(9), [1]);"
        "print({'sklearn', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"groups": [1, 2]}, "one label for each of 6 rows"),
        ({"groups": ["a", None, "b", "b", "c", "c"]}, "missing label at index 1"),
        ({"groups": list("aabbcc")}, "5 folds need at least 5 groups, but there are 3"),
        ({"groups": list("abcabc"), "folds": [([0, 1], [2]), ([0], [3])]}, "Fold 2 has a group on both"),
        ({"folds": [([0, 1], [2])]}, "at least 2 splits"),
        ({"folds": [([0, 1], [1])] * 2}, "also holds out"),
        ({"folds": [([0, 1], [])] * 2}, "neither empty"),
        ({"folds": [([0, 1], [6])] * 2}, "row indices"),
        ({"folds": [0, 0, 1, 1, 2, 2]}, r"pair \(train, test\)"),
        ({"folds": "5"}, "folds must be a whole number"),
        ({"folds": None}, "folds must be a whole number"),
        ({"folds": splitters.KFold(2), "family": "binomial"}, "Fold 1 trains on class 1 alone"),
    ],
)
def test_bad_folds_name_their_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        cross_validate(range(6), [0, 0, 0, 1, 1, 1], [1], **settings)


@pytest.mark.parametrize(
    "model", [Model(1), Model(0.5), Model(family="binomial"), Model(1, family="binomial")]
)
@pytest.mark.parametrize("job", [path_of, partial(validation_of, folds=3, seed=0)])
def test_progress_rises_to_one_and_can_abandon_the_fit(model, job):
    X, y = two_classes(1, 40, 60)
    shares, lams = [], np.logspace(-1, 1, 10)
    job(model, X, y, lams, progress=shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert 0 <= np.diff(shares).min() <= np.diff(shares).max() < 0.11

    def give_up(share):
        if share > 0.5:
            raise InterruptedError(share)

    with pytest.raises(InterruptedError, match=r"0\.[56]"):
        job(model, X, y, lams, progress=give_up)
