"""The script of /geometry."""

from collections.abc import Sequence

from reglab.core.experiments.geometry import Bowl
from reglab.core.linear.problem import Model
from reglab.ui.charts.polynomials import penalty_name
from reglab.ui.scripts.linear import pipeline, script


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
    return script(data, *fits, by_hand if solving else "")
