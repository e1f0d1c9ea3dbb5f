from benchmarks.answers import Opener, readout

ROW = "Over 60 sets"


def _parts(opened: Opener) -> list[float]:
    shown = opened()
    return [readout(shown, ROW, column) for column in ("Bias²", "+ Variance", "+ Noise")]


def the_average_is_true(asked: Opener, answered: Opener) -> bool:
    bias2, variance, noise = _parts(answered)
    return bias2 < noise / 100 and variance > noise


def the_bias_rises(asked: Opener, answered: Opener) -> bool:
    (free_bias2, free_variance, _), (bias2, variance, noise) = _parts(asked), _parts(answered)
    return bias2 > free_bias2 + noise and variance < free_variance / 10


def only_the_variance_shrinks(asked: Opener, answered: Opener) -> bool:
    (_, few_variance, few_noise), (_, variance, noise) = _parts(asked), _parts(answered)
    return variance < few_variance / 10 and noise == few_noise


def far_lower(asked: Opener, answered: Opener) -> bool:
    shown = answered()
    equal, many = (readout(shown, "Median test error", f"With {size} features") for size in (20, 100))
    return many < equal / 3


ANSWERS = {
    "No penalty": the_average_is_true,
    "A heavy penalty": the_bias_rises,
    "More data": only_the_variance_shrinks,
    "More weights than points": far_lower,
}
