from benchmarks.answers import Opener, readout

ERRORS = ("Training error", "Validation error")


def both_errors_rise(asked: Opener, answered: Opener) -> bool:
    gentle, heavy = asked(), answered()
    helped = readout(gentle, "Ridge", ERRORS[1]) < readout(gentle, "No penalty (λ = 0)", ERRORS[1])
    rose = all(readout(heavy, "Ridge", error) > 1.5 * readout(gentle, "Ridge", error) for error in ERRORS)
    return helped and rose and "underfits" in heavy.sentence


def many_become_zero(asked: Opener, answered: Opener) -> bool:
    kept = readout(answered(), "Lasso", "Non-zero weights")
    return readout(asked(), "Ridge", "Non-zero weights") == 14 and 0 < kept <= 7


def finds_the_shape(asked: Opener, answered: Opener) -> bool:
    plain, ridge, flat = (
        readout(shown, "Ridge", ERRORS[1]) for shown in (asked(), answered(), answered(lam=1e4))
    )
    return readout(asked(), "Ridge", ERRORS[0]) < 1e-9 and ridge < min(plain, flat / 2)


ANSWERS = {
    "A higher price": both_errors_rise,
    "Another kind of penalty": many_become_zero,
    "More weights than points": finds_the_shape,
}
