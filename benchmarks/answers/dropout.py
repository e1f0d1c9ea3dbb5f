from benchmarks.answers import Opener, readout

PLAIN, DROPPED = "Without dropout", "With dropout"


def better_than_most(asked: Opener, answered: Opener) -> bool:
    shown = answered()
    assert shown.scene
    (each,) = [row for row in shown.scene.readouts if row.label == "Sub-network k"]
    average = readout(shown, "Average of k", "Validation loss")
    beaten = sum(each.values(frame)["Validation loss"] > average for frame in range(50))
    return beaten >= 35


def underfits(asked: Opener, answered: Opener) -> bool:
    usual, heavy = asked(), answered()
    return all(
        readout(heavy, DROPPED, column) < readout(usual, DROPPED, column) - 0.03
        for column in ("Training accuracy", "Test accuracy")
    )


def lowers_accuracy(asked: Opener, answered: Opener) -> bool:
    plain, dropped = (readout(answered(), row, "Test accuracy") for row in (PLAIN, DROPPED))
    return plain > 0.95 and dropped < plain - 0.1


ANSWERS = {
    "Many networks in one": better_than_most,
    "A higher rate": underfits,
    "A small network": lowers_accuracy,
}
