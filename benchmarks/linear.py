"""The linear solver against scikit-learn, and glmnet where R has it: python -m benchmarks.linear"""

import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNetCV, Lasso, LogisticRegressionCV, Ridge, lasso_path
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from benchmarks import glmnet
from benchmarks.timing import report, seconds, speed_up
from reglab.core import cross_validate, fit, fit_path
from reglab.core.arrays import Array
from reglab.core.curves import Source

PENALTIES = {0.0: "ridge", 0.5: "elastic net", 1.0: "lasso"}


def polynomial_paths() -> None:
    x, y = Source(n=30, seed=5).sample()
    lams = np.logspace(-6, 3, 200)
    features = scale(np.vander(scale(x), 16, increasing=True)[:, 1:])
    repeated = np.tile(y[:, None], len(lams))
    ridge, their_ridge = seconds(
        lambda: fit_path(x, y, lams, degree=15),
        lambda: Ridge(lams, solver="svd").fit(features, repeated),
        rounds=101,
    )
    lasso, lasso_loop, their_path = seconds(
        lambda: fit_path(x, y, lams, degree=15, l1_ratio=1),
        lambda: [Lasso(lam / len(y)).fit(features, y) for lam in lams],
        lambda: lasso_path(features, y - y.mean(), alphas=lams / len(y)),
    )
    speed_up("Ridge path, 200 λ, against one Ridge on repeated y", ridge, their_ridge, 2)
    speed_up("Lasso path, 200 λ, against a loop over Lasso", lasso, lasso_loop, 10)
    speed_up("Lasso path, 200 λ, against lasso_path", lasso, their_path, 4)


def correlated(rows: int, columns: int) -> tuple[Array, Array]:
    """Neighbouring columns correlate at 0.8, and three in ten of them matter."""
    rng = np.random.default_rng(rows)
    X = rng.standard_normal((rows, columns))
    for column in range(1, columns):
        X[:, column] = 0.8 * X[:, column - 1] + 0.6 * X[:, column]
    return X, X @ (rng.standard_normal(columns) * (rng.random(columns) < 0.3)) + rng.standard_normal(rows)


def grid(X: Array, y: Array, l1_ratio: float) -> Array:
    """100 λ over the three decades below the one that keeps no weight, as scikit-learn chooses them."""
    return np.abs(scale(X).T @ y).max() / (l1_ratio or 1) * np.logspace(0, -3, 100)


def validated(X: Array, y: Array, lams: Array, l1_ratio: float, family: str = "gaussian") -> object:
    """Every side of these races cross-validates in 5 folds, then refits at the best λ."""
    best = cross_validate(X, y, lams, l1_ratio=l1_ratio, family=family).lam_min
    return fit(X, y, best, l1_ratio=l1_ratio, family=family)


def optimality_gap(X: Array, y: Array, lams: Array, l1_ratio: float) -> float:
    """The worst breach of the optimality conditions along the path, as a share of λ."""
    path = fit_path(X, y, lams, l1_ratio=l1_ratio)
    pull = (y - path.predict(X)) @ scale(X) / lams[:, None] - (1 - l1_ratio) * path.weights
    return np.where(
        path.weights, np.abs(pull - l1_ratio * np.sign(path.weights)), np.abs(pull) - l1_ratio
    ).max()


def validated_least_squares(rows: int, columns: int, l1_ratio: float, target: float = 2) -> None:
    X, y = correlated(rows, columns)
    lams, what = grid(X, y, l1_ratio), f"Validated {PENALTIES[l1_ratio]}, {rows:,} × {columns:,}"
    theirs = ElasticNetCV(l1_ratio=l1_ratio, alphas=lams / rows, cv=KFold(5, shuffle=True, random_state=0))
    ours, their_time = seconds(
        lambda: validated(X, y, lams, l1_ratio), lambda: theirs.fit(scale(X), y), rounds=5
    )
    speed_up(f"{what}, against ElasticNetCV", ours, their_time, target)
    report("  its worst breach of optimality, over λ", optimality_gap(X, y, lams, l1_ratio), most=1e-8)
    if glmnet.is_installed() and X.size < 500_000:
        speed_up("  against cv.glmnet", ours, glmnet.validation_seconds(X, y, lams, l1_ratio))


def validated_logistic(l1_ratio: float, solvers: list[str]) -> None:
    X, y = load_breast_cancer(return_X_y=True)
    lams = grid(X, y, l1_ratio)
    theirs = partial(
        LogisticRegressionCV,
        Cs=1 / lams,
        l1_ratios=[l1_ratio],
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        scoring="neg_log_loss",
        use_legacy_attributes=False,
    )
    ours, *their_times = seconds(
        lambda: validated(X, y, lams, l1_ratio, "binomial"),
        *(partial(theirs(solver=solver).fit, scale(X), y) for solver in solvers),
        rounds=3,
    )
    fastest = solvers[np.argmin(their_times)]
    speed_up(
        f"Logistic {PENALTIES[l1_ratio]}, against LogisticRegressionCV ({fastest})", ours, min(their_times), 2
    )
    if glmnet.is_installed():
        speed_up("  against cv.glmnet", ours, glmnet.validation_seconds(X, y, lams, l1_ratio, "binomial"))


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ten_times_the_rows(family: str, rows: int) -> None:
    jobs = []
    for X, y in (correlated(rows, 20), correlated(10 * rows, 20)):
        y = y + 3 * np.random.default_rng(0).standard_normal(len(y))
        y = y > 0 if family == "binomial" else y
        jobs.append(partial(validated, X, y, grid(X, y, 1), 1, family))
    few, many = seconds(*jobs, rounds=3)
    what = f"Validated {family} lasso, {10 * rows:,} rows over {rows:,}"
    report(f"{what}: time", many / few, most=11)
    report(f"{what}: memory", peak_bytes(jobs[1]) / peak_bytes(jobs[0]), most=11)


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(1, "blas")  # The lab fits on one thread, and scikit-learn is no faster here on more.
    polynomial_paths()
    for shape in [(1_000, 20), (10_000, 100), (100_000, 20)]:
        validated_least_squares(*shape, l1_ratio=1)
    validated_least_squares(50_000, 200, l1_ratio=1, target=0)
    for shape in [(60, 400), (100, 2_000), (1_460, 260)]:
        validated_least_squares(*shape, l1_ratio=1)
        validated_least_squares(*shape, l1_ratio=0.5)
    validated_logistic(0, ["lbfgs", "newton-cholesky"])
    validated_logistic(1, ["liblinear", "saga"])
    validated_logistic(0.5, ["saga"])
    ten_times_the_rows("gaussian", 20_000)
    ten_times_the_rows("binomial", 2_000)
