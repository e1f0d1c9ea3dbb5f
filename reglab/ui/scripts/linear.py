"""Scripts in scikit-learn that give the numbers of a linear fit on screen."""

import re
from collections.abc import Sequence

from reglab.core.curves import Points, Source
from reglab.core.linear.conventions import Equivalents, LogisticEquivalents, equivalents, logistic_equivalents
from reglab.core.linear.problem import Model
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.scripts.source import blocks, curve_data

_MODULES = {
    "dummy": ["DummyClassifier", "DummyRegressor"],
    "linear_model": [
        "ElasticNet",
        "ElasticNetCV",
        "Lasso",
        "LassoCV",
        "LinearRegression",
        "LogisticRegression",
        "Ridge",
        "RidgeCV",
    ],
    "metrics": ["log_loss", "mean_squared_error"],
    "model_selection": ["GridSearchCV", "ShuffleSplit", "StratifiedShuffleSplit", "cross_val_score"],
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
    if model.family == "binomial":
        solver = '"saga", max_iter=100_000' if model.l1_ratio and lam else '"newton-cholesky"'
        penalty = f"C=1 / {lam!r}, l1_ratio={model.l1_ratio:g}" if lam else "C=np.inf"
        return f"LogisticRegression({penalty}, tol=1e-8, solver={solver}),  # Here C is 1 / λ."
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


def translations(lam: float, ratios: Sequence[float], n: int, sd_y: float) -> str:
    """A Markdown table of the same λ in other libraries, for a fit to `n` rows."""
    rows = []
    for ratio in ratios:
        same = equivalents(lam, ratio, n, sd_y)
        scikit = {
            0.0: f"Ridge(alpha={same.ridge_alpha:.4g})",
            1.0: f"Lasso(alpha={same.elastic_net_alpha:.4g})",
        }.get(ratio, f"ElasticNet(alpha={same.elastic_net_alpha:.4g}, l1_ratio={ratio:g})")
        rows.append(_row(ratio, scikit, "", same))
    return _table(lam, n, "MSELoss", rows) + " glmnet's ridge part is also scaled by the sd of y."


def logistic_translations(lam: float, ratio: float, n: int) -> str:
    same = logistic_equivalents(lam, ratio, n)
    scikit = f"LogisticRegression(C={same.C:.4g}, l1_ratio={ratio:g})"
    return _table(lam, n, "BCEWithLogitsLoss", [_row(ratio, scikit, 'family = "binomial", ', same)])


def _row(ratio: float, scikit: str, family: str, same: Equivalents | LogisticEquivalents) -> str:
    glmnet = (
        f"{family}lambda = {same.glmnet_lambda:.4g}, alpha = {same.glmnet_alpha:.4g}, standardize = FALSE"
    )
    torch = [f"`weight_decay={same.torch_weight_decay:.4g}`"] if ratio < 1 else []
    if ratio > 0:
        torch.append(f"`loss + {same.torch_l1:.4g} * w.abs().sum()`")
    return f"| {penalty_name(Model(ratio))[0]} | `{scikit}` | `{glmnet}` | {' and '.join(torch)} |"


def _table(lam: float, n: int, loss: str, rows: list[str]) -> str:
    heading = f"| λ = {lam:g} on {n:,} rows | scikit-learn | glmnet | torch, with `{loss}` and SGD |"
    table = "\n".join([heading, "| --- | --- | --- | --- |", *rows])
    return f"{table}\n\nEach on the features that the page penalises, with the intercept free."
