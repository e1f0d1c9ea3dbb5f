from benchmarks.answers import Opener, readout

PLAIN, BOTH = "No regularization", "L2 + Augmentation"


def only_somewhat_more(asked: Opener, answered: Opener) -> bool:
    by_loss, by_error = (
        readout(shown, PLAIN, column) / readout(shown, "L2", column)
        for shown, column in [(asked(), "Validation loss"), (answered(), "Validation error")]
    )
    return by_loss > 2.5 and 1 < by_error < 1.6


def almost_no_lead_is_left(asked: Opener, answered: Opener) -> bool:
    unfair, fair = (readout(opened(), BOTH, "Difference from baseline") for opened in (asked, answered))
    return unfair < 0 and abs(fair) < 0.1 * abs(unfair)


def none_is_better(asked: Opener, answered: Opener) -> bool:
    verdicts = [row["Verdict"] for name, row in answered().readouts.items() if name != PLAIN]
    return len(verdicts) == 6 and "better" not in verdicts


ANSWERS = {
    "Loss or wrong answers?": only_somewhat_more,
    "An unfair race": almost_no_lead_is_left,
    "A tougher baseline": none_is_better,
}
