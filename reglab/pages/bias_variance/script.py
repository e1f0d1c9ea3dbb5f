"""The scripts of /bias_variance. They draw their own training sets, so they agree to sampling error."""

from reglab.core.curves import CURVES, SPACINGS, Source
from reglab.core.experiments.bias_variance_descent import BAND, sizes
from reglab.core.linear.problem import Model
from reglab.ui.scripts.linear import estimator, pipeline, script
from reglab.ui.scripts.source import array, formula


def _source(source: Source) -> list[str]:
    uniform = "np.linspace(-1, 1, n)" if source.spacing == "Even" else "rng.uniform(-1, 1, n)"
    return [
        f"def truth(x):\n    return {formula(CURVES[source.curve])}",
        f"def draw_x(n):\n    x = {uniform}\n    return {formula(SPACINGS[source.spacing])}",
        f"rng = np.random.default_rng({source.seed})\nn, noise = {source.n}, {source.noise:g}\n"
        "x_test = draw_x(5000)",
    ]


def bias_variance(source: Source, model: Model, lam: float, new_x: bool) -> str:
    fixed = "" if new_x else f"x = {array(source.sample().x)}"
    redrawn = "\n    x = draw_x(n)" if new_x else ""
    fits = f"""
model = {pipeline(model, lam, source.n)}
fits = []
for _ in range(400):{redrawn}
    y = truth(x) + noise * rng.standard_normal(n)
    fits.append(model.fit(x[:, None], y).predict(x_test[:, None]))

bias2 = np.mean((np.mean(fits, axis=0) - truth(x_test)) ** 2)
variance = np.mean(np.var(fits, axis=0))
print(f"Squared bias: {{bias2:.4g}}")
print(f"Variance: {{variance:.4g}}")
print(f"Expected test error: {{bias2 + variance + noise**2:.4g}}")
"""
    return script(*_source(source), fixed, fits)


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
model = {model}  #{comment}
for size in {sizes(source.n).tolist()}:
    errors = []
    for _ in range(15):
        x = draw_x(n)
        both = np.r_[x, x_test]
        {features}
        model.fit(features[:n], truth(x) + noise * rng.standard_normal(n))
        errors.append(np.mean((model.predict(features[n:]) - truth(x_test)) ** 2) + noise**2)
    print(f"Test error with {{size}} features: {{np.median(errors):.4g}}")
"""
    return script(*_source(source), sweep)
