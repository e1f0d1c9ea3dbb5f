from benchmarks.answers import Opener, readout
from reglab.core.experiments.augmentation import GENTLE
from reglab.pages import Shown

ROWS = ("Without augmentation", "With augmentation")


def both(shown: Shown, column: str) -> list[float]:
    return [readout(shown, row, column) for row in ROWS]


def plain_trains_lower(asked: Opener, answered: Opener) -> bool:
    training, validation = (both(answered(), f"{rows} loss") for rows in ("Training", "Validation"))
    return 2 * training[0] < training[1] and validation[0] > validation[1]


def worse_than_none(asked: Opener, answered: Opener) -> bool:
    plain, turned = both(answered(), "Test accuracy")
    return turned < plain < both(answered(rotation=GENTLE.rotation), "Test accuracy")[1]


def colours_mislead(asked: Opener, answered: Opener) -> bool:
    plain, recoloured = both(answered(), "Test accuracy")
    return plain < 1 / 3 and recoloured > 2 / 3 and both(answered(), "Training accuracy")[0] > 0.99


def gain_shrinks(asked: Opener, answered: Opener) -> bool:
    few, many = (both(opened(), "Test error") for opened in (asked, answered))
    return few[0] - few[1] > max(0, 2 * (many[0] - many[1]))


ANSWERS = {
    "On the training digits": plain_trains_lower,
    "A half turn": worse_than_none,
    "Coloured digits": colours_mislead,
    "More real data": gain_shrinks,
}
