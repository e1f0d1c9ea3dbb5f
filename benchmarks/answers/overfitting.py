from itertools import pairwise

from benchmarks.answers import Opener, readout

ROW = "Least squares"


def falls_to_zero(asked: Opener, answered: Opener) -> bool:
    errors = [readout(answered(degree=degree), ROW, "Training error") for degree in range(1, 16)]
    return all(later <= earlier for earlier, later in pairwise(errors)) and errors[-1] < 1e-12


def far_worse(asked: Opener, answered: Opener) -> bool:
    return readout(answered(), ROW, "Validation error") > 3 * readout(asked(), ROW, "Validation error")


def weights_grow(asked: Opener, answered: Opener) -> bool:
    usual, wild = (readout(opened(), ROW, "Mean |w|") for opened in (asked, answered))
    return 0.3 < usual < 3 and wild > 100 * usual


def close_to_the_truth(asked: Opener, answered: Opener) -> bool:
    few, many = asked(), answered()
    near_floor = readout(many, ROW, "Validation error") < 1.4 * readout(many, ROW, "Noise floor")
    return "overfits" in few.sentence and near_floor


ANSWERS = {
    "A curve that can bend": falls_to_zero,
    "New points": far_worse,
    "Inside the model": weights_grow,
    "More data": close_to_the_truth,
}
