"""The scripts of /your_data. An upload's names and cells never appear in one: it reads them from a file."""

import numpy as np

from reglab.core.design import Outline
from reglab.core.experiments.your_data_splits import MOST_SPLITS
from reglab.core.linear.problem import Model
from reglab.core.networks.settings import Recipe, Training
from reglab.core.tables.encoding import Request
from reglab.pages.your_data.tables import DIABETES, Table
from reglab.ui.scripts import networks as network_scripts
from reglab.ui.scripts.linear import pipeline, script

_PREPARED = """
# The prepared table, from its download button: encoded, with the training rows first and the target last.
table = pd.read_csv("prepared.csv")
names, X, y = table.columns[:-1], table.iloc[:, :-1].to_numpy(float), table.iloc[:, -1].to_numpy()
"""


def _load(table: Table, request: Request, outline: Outline) -> tuple[str, str]:
    """The imports, and the code that defines names, X and y. The first example can do with no file."""
    is_shuffled = np.array_equal(
        outline.rows, np.random.default_rng(request.seed).permutation(len(table.frame))
    )
    if table.example != DIABETES or not is_shuffled or outline.classes or request.log_target:
        return "import pandas as pd", _PREPARED
    code = f"""
table = load_diabetes(as_frame=True, scaled=False).frame.rename(columns={{"target": "progression"}})
table = table.iloc[np.random.default_rng({request.seed}).permutation(len(table))]
names = {list(request.predictors)}
X, y = table[names].to_numpy(), np.array(table[{request.target!r}])
"""
    return "from sklearn.datasets import load_diabetes", code


def linear(table: Table, request: Request, outline: Outline, model: Model, lam: float) -> str:
    imports, load = _load(table, request, outline)
    measure, score = "error", "mean_squared_error(y[rows], model.predict(X[rows]))"
    if outline.classes:
        measure, score = "loss", "log_loss(y[rows], model.predict_proba(X[rows]), labels=[0, 1])"
    fit = f"""
train, test = slice({outline.training}), slice({outline.training}, None)
model = {pipeline(model, lam, outline.training)}
model.fit(X[train], y[train])
for name, rows in [("Training", train), ("Test", test)]:
    print(f"{{name}} {measure}: {{{score}:.6g}}")
"""
    in_units = """
coefficients = model[-1].coef_.ravel() / model[0].scale_  # Back in the data's units.
print(f"intercept: {np.sum(model[-1].intercept_) - coefficients @ model[0].mean_:.6g}")
for name, coefficient in zip(names, coefficients):
    print(f"{name}: {coefficient:.6g}")
"""
    return script(load, fit, in_units if model.degree == 1 else "", imports=f"import numpy as np\n{imports}")


def repeated_splits(model: Model) -> str:
    powers = (
        f"PolynomialFeatures({model.degree}, include_bias=False), StandardScaler(), "
        if model.degree > 1
        else ""
    )
    splitter, scoring = "ShuffleSplit", "neg_mean_squared_error"
    methods = """
    "The mean alone": DummyRegressor(),
    "Least squares": LinearRegression(),
    "Ridge": RidgeCV(np.logspace(-3, 5, 33)),
    "Lasso": LassoCV(max_iter=10_000),
    "Elastic net": ElasticNetCV(l1_ratio=0.5, eps=1e-6, max_iter=10_000),
"""
    tuned = ""
    if model.family == "binomial":
        splitter, scoring = "StratifiedShuffleSplit", "neg_log_loss"
        tuned = """
def tuned(l1_ratio):
    logistic = LogisticRegression(l1_ratio=l1_ratio, solver="saga", tol=1e-3, max_iter=1000)
    return GridSearchCV(logistic, {"C": np.logspace(-3, 2, 6)}, scoring="neg_log_loss")
"""
        methods = """
    "The mean alone": DummyClassifier(),
    "No penalty": LogisticRegression(C=np.inf, max_iter=1000),
    "Ridge": tuned(0),
    "Lasso": tuned(1),
    "Elastic net": tuned(0.5),
"""
    runs = f"""
# These splits are at random. For groups or copies use GroupShuffleSplit, and for time TimeSeriesSplit.
splits = {splitter}({MOST_SPLITS}, test_size=0.2, random_state=0)
for name, method in methods.items():
    model = make_pipeline(StandardScaler(), {powers}method)
    errors = -cross_val_score(model, X, y, cv=splits, scoring="{scoring}")
    print(f"{{name}}: {{errors.mean():.4g}}")
"""
    return script(
        _PREPARED, tuned, f"methods = {{{methods}}}", runs, imports="import numpy as np\nimport pandas as pd"
    )


def networks(table: Table, request: Request, outline: Outline, rate: float, training: Training) -> str:
    imports, load = _load(table, request, outline)
    fitted = outline.before_validation
    target = "y = torch.tensor(y)"
    if not outline.classes:
        target = (
            f"centre, scale = y[:{fitted}].mean(), y[:{fitted}].std()\n"
            "y = torch.tensor((y - centre) / scale).float()[:, None]"
        )
    split = f"""
X = torch.tensor(StandardScaler().fit(X[:{fitted}]).transform(X)).float()
{target}
ends = [{fitted}, {outline.training}]
train, validation, test = zip(X.tensor_split(ends), y.tensor_split(ends))
"""
    data = network_scripts.Data(
        [load, split],
        inputs=len(outline.names),
        classes=len(outline.classes),
        imports=f"{imports}\nfrom sklearn.preprocessing import StandardScaler",
        in_units="" if outline.classes else " * scale**2",
    )
    return network_scripts.dropout(data, Recipe(dropout=rate), training)
