"""The scripts of /your_data. An upload's names and cells never appear in one: it reads them from a file."""

from reglab.core.design import Design
from reglab.core.experiments.your_data_networks import fitted_rows
from reglab.core.linear.problem import Model
from reglab.core.networks.settings import Recipe, Training
from reglab.core.tables.encoding import Request
from reglab.ui.scripts import networks as network_scripts
from reglab.ui.scripts.linear import pipeline, script


def _load(data: Design, request: Request, uploaded: bool) -> str:
    if uploaded:
        return """
# The prepared table, from its download button: complete rows, encoded and shuffled, with the target last.
table = pd.read_csv("prepared.csv")
names, X, y = table.columns[:-1], table.iloc[:, :-1].to_numpy(float), table.iloc[:, -1].to_numpy()
"""
    target = f"table[{request.target!r}]" + ".factorize(sort=True)[0]" * bool(data.classes)
    return f"""
table = load_diabetes(as_frame=True, scaled=False).frame.rename(columns={{"target": "progression"}})
table = table.iloc[np.random.default_rng({request.seed}).permutation(len(table))]
names = {list(request.predictors)}
X, y = table[names].to_numpy(), np.array({target})
"""


def linear(data: Design, request: Request, model: Model, lam: float, uploaded: bool) -> str:
    in_units = """
coefficients = model[-1].coef_ / model[0].scale_  # Back from standardised columns to the data's units.
print(f"intercept: {model[-1].intercept_ - coefficients @ model[0].mean_:.6g}")
for name, coefficient in zip(names, coefficients):
    print(f"{name}: {coefficient:.6g}")
"""
    fit = f"""
n = {data.training}
X_train, y_train, X_test, y_test = X[:n], y[:n], X[n:], y[n:]
model = {pipeline(model, lam, data.training)}
model.fit(X_train, y_train)
print(f"Training error: {{mean_squared_error(y_train, model.predict(X_train)):.6g}}")
print(f"Test error: {{mean_squared_error(y_test, model.predict(X_test)):.6g}}")
"""
    imports = "import pandas as pd" if uploaded else "import numpy as np"
    return script(_load(data, request, uploaded), fit, in_units * (model.degree == 1), imports=imports)


def networks(data: Design, request: Request, rate: float, training: Training, uploaded: bool) -> str:
    fitted = fitted_rows(data)
    target = "y = torch.tensor(y)"
    if not data.classes:
        target = (
            f"y = torch.tensor((y - y[:{fitted}].mean()) / y[:{fitted}].std()).float()[:, "
            "None]  # Losses are in these units."
        )
    split = f"""
X = torch.tensor(StandardScaler().fit(X[:{fitted}]).transform(X)).float()
{target}
ends = [{fitted}, {data.training}]
train, validation, test = zip(X.tensor_split(ends), y.tensor_split(ends))
"""
    imports = "import pandas as pd" if uploaded else "from sklearn.datasets import load_diabetes"
    imports += "\nfrom sklearn.preprocessing import StandardScaler"
    code = network_scripts.Data(
        [_load(data, request, uploaded), split], data.X.shape[1], len(data.classes), imports
    )
    return network_scripts.dropout(code, Recipe(dropout=rate), training)
