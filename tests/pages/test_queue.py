"""The queue, the worker process and the caches."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from reglab.core import Recipe, Training
from reglab.core.experiments import dropout
from reglab.core.limits import Refusal
from reglab.core.shapes import Task
from reglab.ui.work import queue as work
from reglab.ui.work.cache import MEGABYTE, Cache

QUICK = (dropout.pair, (Task(), Recipe(dropout=0.5), Training(epochs=3), (1, 2, 3)))
SLOW = (dropout.pair, (Task(n=500), Recipe(dropout=0.5), Training(batch_size=4, epochs=300), ()))


def test_a_crowd_on_one_link_causes_one_run():
    with (
        mock.patch.object(work._WORKER, "run", wraps=work._WORKER.run) as run,
        ThreadPoolExecutor(30) as pool,
    ):
        results = pool.map(
            lambda _: work.trained(dropout.pair, Task(seed=77), Recipe(), Training(), ()), range(30)
        )
        assert len({runs[0].test.loss[-1] for runs in results}) == 1
    assert run.call_count == 1


def test_the_queue_is_first_come_first_served_and_survives_leavers():
    queue = work.Queue()
    first = queue.joined()
    assert first.__enter__()() == 0
    with queue.joined() as second, queue.joined() as third:
        assert (second(), third()) == (1, 2)
        threading.Timer(0.05, first.__exit__, [None] * 3).start()
        assert (second(), third()) == (0, 1)


def test_a_viewer_who_moves_on_frees_the_worker():
    class MovedOn(BaseException):
        pass

    def leave(share):
        if share:
            raise MovedOn

    with pytest.raises(MovedOn):
        work._WORKER.run(SLOW, leave)
    assert pickle.loads(work._WORKER.run(QUICK, print))[0].epochs.tolist() == [1, 2, 3]


def test_a_worker_that_dies_gives_a_message_and_is_replaced():
    with pytest.raises(Refusal, match="stopped unexpectedly"):
        work._WORKER.run(SLOW, lambda share: work._WORKER._process.kill())
    assert len(pickle.loads(work._WORKER.run(QUICK, print))) == 2


def test_an_interrupted_run_never_answers_the_next_request():
    work._WORKER.run(QUICK, print)
    with mock.patch("pickle.load", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        work._WORKER.run(SLOW, print)
    assert pickle.loads(work._WORKER.run(QUICK, print))[0].epochs.tolist() == [1, 2, 3]


def test_a_cache_is_bounded_in_bytes():
    cache = Cache(1)
    for key in range(10):
        cache.get(key, lambda: bytes(MEGABYTE // 4))
    assert [key for key in range(10) if cache.find(key)] == [6, 7, 8, 9]
    assert len(cache.get("huge", lambda: bytes(2 * MEGABYTE))) == 2 * MEGABYTE and not cache.find("huge")
