"""The queue for costly work. It takes turns in one other process, so that it never holds up a light page.

In a thread they would: torch's small steps keep taking Python's lock from the viewers' threads.
"""

import logging
import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from reglab.ui.charts.words import count
from reglab.ui.work.cache import RUNS, Cache
from reglab.ui.work.worker import Worker

Result = TypeVar("Result")
QUIET_SECONDS = 0.35  # A run that ends sooner shows no progress.
# Told the share done, and what is going on. It abandons the run by raising.
Watcher = Callable[[float, str], object]
_WATCHER: ContextVar[Watcher] = ContextVar("watcher", default=lambda share, text: None)
_VERBS = {"train": ("Training", "Trained"), "fit": ("Fitting", "Fitted")}
LOG = logging.getLogger(__name__)


class Queue:
    """First come, first served."""

    def __init__(self) -> None:
        self._tickets: list[object] = []
        self._changed = threading.Condition()

    @contextmanager
    def joined(self) -> Iterator[Callable[[], int]]:
        """Gives a function that waits a moment for the turn, and says how many are still ahead."""
        ticket = object()

        def ahead() -> int:
            with self._changed:
                if self._tickets[0] is not ticket:
                    self._changed.wait(QUIET_SECONDS)
                return self._tickets.index(ticket)

        with self._changed:
            self._tickets.append(ticket)
        try:
            yield ahead
        finally:
            with self._changed:
                self._tickets.remove(ticket)
                self._changed.notify_all()


_WORKER, _QUEUE = Worker(), Queue()


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


def queued(
    experiment: Callable[..., Result],
    *settings: object,
    cache: Cache = RUNS,
    key: Hashable = None,
    light: bool = False,
    verb: str = "fit",
) -> Result:
    """`experiment(*settings, progress=…)`. Viewers who ask for the same one share a single run.

    `key` stands in for settings that cannot be hashed. A `light` one is done at once, in this process.
    """
    key, tell, began = (experiment, key or settings), _WATCHER.get(), time.monotonic()
    if light:
        return pickle.loads(cache.get(key, lambda: pickle.dumps(experiment(*settings))))
    doing, done = _VERBS[verb]

    def progress(share: float) -> None:
        if time.monotonic() - began > QUIET_SECONDS:
            tell(min(share, 1.0), f"{doing}…")

    def run() -> bytes:
        result = _WORKER.run((experiment, settings), progress, lambda: tell(0, f"Getting ready to {verb}…"))
        LOG.info("%s %s", done, experiment.__name__)
        return result

    with _QUEUE.joined() as ahead:
        while (result := cache.find(key)) is None and (waiting := ahead()):
            tell(0, f"Waiting to {verb}, behind {count(waiting, 'other run')}…")
        result = result or cache.get(key, run)
    return pickle.loads(result)


def trained(experiment: Callable[..., Result], *settings: Hashable) -> Result:
    return queued(experiment, *settings, verb="train")
