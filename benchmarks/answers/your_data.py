from benchmarks.answers import Opener, readout


def keeps_few(asked: Opener, answered: Opener) -> bool:
    ridge, lasso = asked(), answered()
    kept = readout(lasso, "Lasso", "Non-zero weights")
    return readout(ridge, "Ridge", "Non-zero weights") == 65 and 0 < kept < 65 / 2


def hardly_helps(asked: Opener, answered: Opener) -> bool:
    return 0.95 < readout(answered(), "Ridge", "Test error") / readout(asked(), "Ridge", "Test error") < 1.05


def wins_most_splits(asked: Opener, answered: Opener) -> bool:
    return readout(answered(), "Lasso", "Splits won") >= 16


def overfits(asked: Opener, answered: Opener) -> bool:
    early, (plain, dropped) = answered(epoch=20), answered().readouts.values()
    training, validation, test = (float(plain[f"{rows} loss"]) for rows in ("Training", "Validation", "Test"))
    rose = validation > readout(early, "Without dropout", "Validation loss")
    return rose and validation > 10 * training and float(dropped["Test loss"]) < test


ANSWERS = {
    "Which predictors matter?": keeps_few,
    "More rows, fewer predictors": hardly_helps,
    "Was it luck?": wins_most_splits,
    "A network": overfits,
}
