from benchmarks.answers import Opener, readout

ERRORS = ("Training error", "Validation error")


def both_errors_rise(asked: Opener, answered: Opener) -> bool:
    gentle, heavy = asked(), answered()
    helped = readout(gentle, "Ridge", ERRORS[1]) < readout(gentle, "No penalty (λ = 0)", ERRORS[1])
    rose = all(readout(heavy, "Ridge", error) > 1.5 * readout(gentle, "Ridge", error) for error in ERRORS)
    return helped and rose and "underfits" in heavy.sentence


def most_become_zero(asked: Opener, answered: Opener) -> bool:
    kept = readout(answered(), "Lasso", "Non-zero weights")
    return readout(asked(), "Ridge", "Non-zero weights") == 15 and 0 < kept <= 7


def no_penalty_trains_best(asked: Opener, answered: Opener) -> bool:
    least = readout(answered(), "Ridge", ERRORS[0])
    return all(least < readout(answered(lam=lam), "Ridge", ERRORS[0]) for lam in (1e-6, 0.1, 1e4))


ANSWERS = {
    "A higher price": both_errors_rise,
    "Another kind of penalty": most_become_zero,
    "Choosing λ": no_penalty_trains_best,
}
