"""What /early_stopping says at each epoch."""

import numpy as np

from reglab.core.networks.results import Run
from reglab.core.networks.stopping import Stop
from reglab.core.verdicts import about_equal, clearly_above
from reglab.ui.charts.networks import divergence, effect, on_test
from reglab.ui.charts.words import count, number


def sentence(run: Run, stop: Stop, patience: int, min_delta: float, now: int) -> str:
    """Tells nothing of the epochs after `now`."""
    best, blown_up = stop.best_epoch, divergence(run, at=now - 1)
    if now < stop.stop_epoch:
        return blown_up or _waiting(int(stop.waits[now - 1]), patience, min_delta, now)
    if spoiled := divergence(run, at=best - 1):
        return blown_up or spoiled
    if not stop.ran_out:
        return blown_up or f"Patience never ran out, so training went on to the end. It keeps epoch {best}."
    story = f"stops at epoch {stop.stop_epoch}, and goes back to the weights of epoch {best}."
    if blown_up:
        return f"{blown_up} Early stopping {story}"
    if now == stop.stop_epoch:
        return f"Patience has run out. Training {story}"
    return f"Early stopping {effect(on_test(run, now - 1), on_test(run, best - 1))}. It {story}"


def _waiting(wait: int, patience: int, min_delta: float, now: int) -> str:
    if not wait:
        return f"Epoch {now} has the lowest validation loss so far, so its weights are saved."
    by = " by more than the minimum improvement" if min_delta else ""
    return (
        f"For {count(wait, 'epoch')}, the validation loss has not beaten that of epoch {now - wait}{by}. "
        f"Training stops when the wait reaches {patience}."
    )


def missed(run: Run, stop: Stop, min_delta: float, now: int) -> str:
    """Once the rule has chosen, a better epoch that it passed over, and why."""
    if now < stop.stop_epoch or run.diverged[[now - 1, stop.best_epoch - 1]].any():
        return ""
    loss = np.where(run.diverged, np.inf, run.validation.loss)
    kept, lowest, epoch = loss[stop.best_epoch - 1], loss.min(), loss.argmin() + 1
    if about_equal(kept, lowest):
        return ""
    fall = f"the validation loss is {number(lowest)} at epoch {epoch}, down from {number(kept)}"
    if lowest < kept - min_delta:
        return f"It stopped too soon: {fall}." if clearly_above(kept, lowest) else ""
    return f"The minimum improvement hides a better epoch: {fall}, but that fall is too small to count."
