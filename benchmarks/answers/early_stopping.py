from benchmarks.answers import Opener, readout


def turns_and_rises(asked: Opener, answered: Opener) -> bool:
    early, late = asked(), answered()
    training, validation = (
        readout(late, "Now", column) / readout(early, "Now", column)
        for column in ("Training loss", "Validation loss")
    )
    return training < 0.7 and validation > 1.5


def weights_grow(asked: Opener, answered: Opener) -> bool:
    return readout(answered(), "Now", "Weight norm") > 2 * readout(asked(), "Now", "Weight norm")


def clearly_worse(asked: Opener, answered: Opener) -> bool:
    patient, hasty = asked(), answered()
    loss = [readout(shown, "Best checkpoint", "Test loss") for shown in (patient, hasty)]
    return loss[1] > 1.5 * loss[0] and "stopped too soon" in hasty.sentence


def never_stops(asked: Opener, answered: Opener) -> bool:
    return readout(answered(), "At the stop", "Epoch") == 400


ANSWERS = {
    "Keep training": turns_and_rises,
    "Inside the network": weights_grow,
    "Less patience": clearly_worse,
    "Clean data": never_stops,
}
