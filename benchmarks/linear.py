"""How many times faster the linear solver is than scikit-learn: python -m benchmarks.linear"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LassoCV, Ridge, lasso_path
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from benchmarks.timing import seconds, speed_up
from reglab.core import cross_validate, fit, fit_path
from reglab.core.curves import Source


def polynomial_paths() -> None:
    x, y = Source(n=30, seed=5).sample()
    lams = np.logspace(-6, 3, 200)
    features = scale(np.vander(scale(x), 16, increasing=True)[:, 1:])
    ridge, ridge_loop, lasso, lasso_loop, their_path = seconds(
        lambda: fit_path(x, y, lams, degree=15),
        lambda: [Ridge(lam).fit(features, y) for lam in lams],
        lambda: fit_path(x, y, lams, degree=15, l1_ratio=1),
        lambda: [Lasso(lam / len(y)).fit(features, y) for lam in lams],
        lambda: lasso_path(features, y - y.mean(), alphas=lams / len(y)),
    )
    speed_up("Ridge path, 200 λ, against a loop over Ridge", ridge, ridge_loop, 100)
    speed_up("Lasso path, 200 λ, against a loop over Lasso", lasso, lasso_loop, 10)
    speed_up("Lasso path, 200 λ, against lasso_path", lasso, their_path, 4)


def validated_lasso(rows: int, columns: int, target: float = 2) -> None:
    """Both sides cross-validate 100 λ in 5 folds, then refit at the best."""
    rng = np.random.default_rng(rows)
    lag = np.abs(np.subtract.outer(np.arange(columns), np.arange(columns)))
    X = rng.standard_normal((rows, columns)) @ np.linalg.cholesky(0.8**lag).T
    y = X @ (rng.standard_normal(columns) * (rng.random(columns) < 0.3)) + rng.standard_normal(rows)
    lams = np.abs(scale(X).T @ y).max() * np.logspace(0, -3, 100)

    def ours() -> object:
        return fit(X, y, cross_validate(X, y, lams, l1_ratio=1).lam_min, l1_ratio=1)

    def theirs() -> object:
        folds = KFold(5, shuffle=True, random_state=0)
        return make_pipeline(StandardScaler(), LassoCV(alphas=lams / rows, cv=folds)).fit(X, y)

    our_time, their_time = seconds(ours, theirs)
    speed_up(f"Validated lasso, {rows:,} × {columns}, against LassoCV", our_time, their_time, target)


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    polynomial_paths()
    for shape in [(1_000, 20), (10_000, 100), (100_000, 20)]:
        validated_lasso(*shape)
    validated_lasso(10_000, 20, target=0)
    validated_lasso(50_000, 200, target=0)
