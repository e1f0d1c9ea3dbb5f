"""The scripts of /bias_variance. Those that draw their own training sets agree to sampling error."""

from reglab.core.curves import CURVES, SPACINGS, Source
from reglab.core.experiments.bias_variance import TEST_POINTS, is_linear
from reglab.core.experiments.bias_variance_descent import BAND, sizes
from reglab.core.linear.problem import Model
from reglab.ui.scripts.linear import estimator, pipeline, script
from reglab.ui.scripts.source import array, formula


def _source(source: Source) -> list[str]:
    return [
        f"def truth(x):\n    return {formula(CURVES[source.curve])}",
        f"def spaced(x):\n    return {formula(SPACINGS[source.spacing])}",
        f"n, noise = {source.n}, {source.noise:g}\n"
        f"x_test = spaced((np.arange({TEST_POINTS}) + 0.5) / {TEST_POINTS} * 2 - 1)",
    ]


def _generator(source: Source) -> str:
    return f"rng = np.random.default_rng({source.seed})"


def _new_x(source: Source) -> str:
    return "np.linspace(-1, 1, n)" if source.spacing == "Even" else "spaced(rng.uniform(-1, 1, n))"


def bias_variance(source: Source, model: Model, lam: float, new_x: bool) -> str:
    fixed = "" if new_x else f"x = {array(source.sample().x)}"
    redrawn = f"\n    x = {_new_x(source)}" if new_x else ""
    exact = """
# The fit is linear in y: its predictions are H @ y. Fitting each column of the identity gives H.
H = model.fit(x[:, None], np.eye(n)).predict(x_test[:, None])
bias2 = np.mean((H @ truth(x) - truth(x_test)) ** 2)
variance = noise**2 * np.mean(np.sum(H**2, axis=1))
"""
    simulated = f"""
{_generator(source)}
fits = []
for _ in range(400):{redrawn}
    y = truth(x) + noise * rng.standard_normal(n)
    fits.append(model.fit(x[:, None], y).predict(x_test[:, None]))

bias2 = np.mean((np.mean(fits, axis=0) - truth(x_test)) ** 2)
variance = np.mean(np.var(fits, axis=0))
"""
    report = """
print(f"Squared bias: {bias2:.4g}")
print(f"Variance: {variance:.4g}")
print(f"Expected test error: {bias2 + variance + noise**2:.4g}")
"""
    parts = exact if is_linear(model, lam) and not new_x else simulated
    return script(*_source(source), fixed, f"model = {pipeline(model, lam, source.n)}", parts, report)


def double_descent(source: Source, kind: str, lam: float) -> str:
    features = "features = np.polynomial.legendre.legvander(both, size - 1)[:, 1:]"
    if kind != "Legendre":
        features = (
            "k = np.arange(1, size)\n"
            f"        frequency, phase = {BAND:g} * (k - rng.random(size - 1)), "
            "2 * np.pi * rng.random(size - 1)\n"
            "        features = np.cos(np.outer(both, frequency) + phase) / np.sqrt(k)"
        )
    model, _, comment = estimator(Model(), lam, source.n).partition(",  #")
    sweep = f"""
{_generator(source)}
model = {model}  #{comment}
for size in {sizes(source.n).tolist()}:
    errors = []
    for _ in range(15):
        x = {_new_x(source)}
        both = np.r_[x, x_test]
        {features}
        model.fit(features[:n], truth(x) + noise * rng.standard_normal(n))
        errors.append(np.mean((model.predict(features[n:]) - truth(x_test)) ** 2) + noise**2)
    print(f"Test error with {{size}} features: {{np.median(errors):.4g}}")
"""
    return script(*_source(source), sweep)
