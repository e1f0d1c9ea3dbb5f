import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reglab.core import early_stop


@pytest.mark.parametrize(
    ("losses", "patience", "min_delta", "best", "stop"),
    [
        ([5, 3, 4, 4.5], 5, 0, 2, 4),
        ([1, 2, 1.9, 3, 2.9, 4, 3.9], 3, 0, 1, 4),
        ([3, 2, 1], 1, 0, 3, 3),
        ([1, 1, 1, 0], 2, 0, 1, 3),
        ([1, 0.95, 0.92, 0.5], 2, 0.1, 1, 3),
        ([1, 0.95, 0.85, 0.84, 0.83], 2, 0.1, 3, 5),
        ([2, 1, np.nan, np.nan, 0], 2, 0, 2, 4),
    ],
)
def test_known_cases(losses, patience, min_delta, best, stop):
    result = early_stop(losses, patience, min_delta)
    assert (result.best_epoch, result.stop_epoch) == (best, stop)


@given(st.lists(st.integers(0, 20), min_size=1, max_size=40), st.integers(1, 8))
def test_it_stops_at_the_first_epoch_that_is_patience_past_the_minimum(losses, patience):
    waits = [epoch - np.argmin(losses[: epoch + 1]) for epoch in range(len(losses))]
    stop = waits.index(patience) + 1 if patience in waits else len(losses)
    result = early_stop(losses, patience)
    assert (result.stop_epoch, result.best_epoch) == (stop, np.argmin(losses[:stop]) + 1)
    assert result.waits.tolist() == waits[:stop]


@pytest.mark.parametrize(
    ("arguments", "message"), [(([],), "at least one"), (([1], -1), "patience"), (([1], 1, -1), "min_delta")]
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        early_stop(*arguments)
