"""Scripts in scikit-learn that give the numbers of a linear fit on screen."""

import re
from collections.abc import Sequence

from reglab.core.arrays import Array
from reglab.core.curves import Points, Source
from reglab.core.experiments.geometry import Bowl
from reglab.core.linear.conventions import equivalents
from reglab.core.linear.problem import Model
from reglab.ui.figures.polynomials import penalty_name
from reglab.ui.scripts.source import blocks, curve_data

_MODULES = {
    "datasets": ["load_diabetes"],
    "dummy": ["DummyRegressor"],
    "linear_model": ["ElasticNet", "Lasso", "LinearRegression", "Ridge"],
    "metrics": ["mean_squared_error"],
    "pipeline": ["make_pipeline"],
    "preprocessing": ["FunctionTransformer", "PolynomialFeatures", "StandardScaler", "add_dummy_feature"],
}


def script(*parts: str, imports: str = "import numpy as np") -> str:
    """The parts, under the imports from scikit-learn that they need."""
    body = "\n".join(parts)
    used = {
        module: [name for name in names if re.search(rf"\b{name}[()]", body)]
        for module, names in _MODULES.items()
    }
    lines = [f"from sklearn.{module} import {', '.join(names)}" for module, names in used.items() if names]
    return blocks("\n".join([imports, *lines]), *parts)


def estimator(model: Model, lam: float, n: int) -> str:
    """Source that ends in a comment."""
    no_intercept = ", fit_intercept=False" * model.penalize_intercept
    if lam == 0:
        return (
            f"LinearRegression(tol=1e-14{no_intercept}),  # The default tol would drop small singular values."
        )
    if model.l1_ratio == 0:
        return f'Ridge(alpha={lam!r}, solver="svd"{no_intercept}),  # Here alpha is λ.'
    kind = "Lasso(" if model.l1_ratio == 1 else f"ElasticNet(l1_ratio={model.l1_ratio:g}, "
    return (
        f"{kind}alpha={lam!r} / {n}, tol=1e-10, max_iter=10_000_000{no_intercept}),  # Here alpha is λ / n."
    )


def pipeline(model: Model, lam: float, n: int) -> str:
    if model.degree == 0:
        return "make_pipeline(DummyRegressor())  # Degree 0 predicts the mean."
    scaler = ["StandardScaler(),"] * model.standardize
    powers = [f"PolynomialFeatures({model.degree}, include_bias=False),", *scaler] * (model.degree > 1)
    ones = [
        "FunctionTransformer(add_dummy_feature),  # The intercept, as a weight like the others."
    ] * model.penalize_intercept
    return (
        "make_pipeline(\n"
        + "".join(f"    {step}\n" for step in [*scaler, *powers, *ones, estimator(model, lam, n)])
        + ")"
    )


def polynomial(source: Source, points: Points, models: Sequence[Model], lam: float) -> str:
    report = """
def report(name, model):
    model.fit(x_train[:, None], y_train)
    splits = {"training": (x_train, y_train), "validation": (x_val, y_val), "test": (x_test, y_test)}
    for split, (x, y) in splits.items():
        print(f"{name} {split} error: {mean_squared_error(y, model.predict(x[:, None])):.6g}")
    print(name, "weights:", getattr(model[-1], "coef_", []))
"""
    fits = [
        f"model = {pipeline(model, lam, len(points.x))}\n"
        f'report("{penalty_name(model)[0] if lam else "Least squares"}", model)'
        for model in (models if lam else models[:1])
    ]
    return script(*curve_data(source, *points), report, *fits)


def two_weights(bowl: Bowl, lam: float, ratios: Sequence[float], solving: bool) -> str:
    data = f"""
# Four rows whose features have the correlation r, and whose least-squares weights are w_hat.
r, w_hat = {bowl.correlation:g}, np.array({list(bowl.least_squares)})
root = np.linalg.cholesky([[1, r], [r, 1]]).T
X = np.vstack([root, -root]) / np.sqrt(2)
y = X @ w_hat
"""
    models = [Model(ratio, standardize=False) for ratio in ratios]
    fits = [
        f'model = {pipeline(model, lam, 4)}\nprint("{penalty_name(model)[0]} weights:", *model.fit(X, '
        "y)[-1].coef_)"
        for model in models
    ]
    by_hand = f"""
lam, w = {lam!r}, np.zeros(2)
for step in range(1000):
    j = step % 2
    rho = X[:, j] @ (y - X @ w + X[:, j] * w[j])
    z = X[:, j] @ X[:, j]
    w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / z
print("Coordinate descent weights:", *w)
"""
    return script(data, *fits, by_hand * solving)


def translations(lam: float, ratios: Sequence[float], y: Array) -> str:
    """A Markdown table of the same λ in other libraries, for a fit to `y`."""
    rows = [
        f"| λ = {lam:g} on {len(y):,} rows | scikit-learn | glmnet | torch, with `MSELoss` and SGD |",
        "| --- | --- | --- | --- |",
    ]
    for ratio in ratios:
        same = equivalents(lam, ratio, len(y), float(y.std()))
        scikit = {
            0.0: f"Ridge(alpha={same.ridge_alpha:.4g})",
            1.0: f"Lasso(alpha={same.elastic_net_alpha:.4g})",
        }.get(ratio, f"ElasticNet(alpha={same.elastic_net_alpha:.4g}, l1_ratio={ratio:g})")
        torch = [f"`weight_decay={same.torch_weight_decay:.4g}`"] * (ratio < 1)
        torch += [f"`loss + {same.torch_l1:.4g} * w.abs().sum()`"] * (ratio > 0)
        glmnet = f"lambda = {same.glmnet_lambda:.4g}, alpha = {same.glmnet_alpha:.4g}"
        rows.append(f"| {penalty_name(Model(ratio))[0]} | `{scikit}` | `{glmnet}` | {' and '.join(torch)} |")
    return "\n".join(rows) + (
        "\n\nEach on the same features, with the intercept free. "
        "glmnet's ridge part is also scaled by the sd of y."
    )
