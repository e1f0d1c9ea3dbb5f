"""Scripts in scikit-learn that give the numbers of a linear fit on screen."""

import re
from collections.abc import Sequence

from reglab.core.arrays import Array
from reglab.core.curves import Points, Source
from reglab.core.linear.conventions import equivalents
from reglab.core.linear.problem import Model
from reglab.ui.charts.polynomials import penalty_name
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
    no_intercept = ", fit_intercept=False" if model.penalize_intercept else ""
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
    scaler = ["StandardScaler(),"] if model.standardize else []
    steps = list(scaler)
    if model.degree > 1:
        steps += [f"PolynomialFeatures({model.degree}, include_bias=False),", *scaler]
    if model.penalize_intercept:
        steps.append("FunctionTransformer(add_dummy_feature),  # The intercept, as a weight like the others.")
    steps.append(estimator(model, lam, n))
    return "make_pipeline(\n" + "".join(f"    {step}\n" for step in steps) + ")"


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
        torch = [f"`weight_decay={same.torch_weight_decay:.4g}`"] if ratio < 1 else []
        if ratio > 0:
            torch.append(f"`loss + {same.torch_l1:.4g} * w.abs().sum()`")
        glmnet = f"lambda = {same.glmnet_lambda:.4g}, alpha = {same.glmnet_alpha:.4g}, standardize = FALSE"
        rows.append(f"| {penalty_name(Model(ratio))[0]} | `{scikit}` | `{glmnet}` | {' and '.join(torch)} |")
    return "\n".join(rows) + (
        "\n\nEach on the same features, with the intercept free. "
        "glmnet's ridge part is also scaled by the sd of y."
    )
