"""The queue for training. Runs take turns in one other process, so that they never hold up a light page.

In a thread they would: torch's small steps keep taking Python's lock from the viewers' threads.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st
from streamlit.logger import get_logger

from reglab.core.limits import Refusal
from reglab.ui.cache import RUNS, Cache
from reglab.ui.figures.words import count
from reglab.ui.worker import send

Result = TypeVar("Result")
QUIET_SECONDS = 0.35  # A run that ends sooner shows no progress.
_LOG = get_logger(__name__)


class Worker:
    """Used by one viewer at a time. The process starts on first use, and again if it has died."""

    _process: subprocess.Popen[bytes] | None = None

    def run(self, request: object, progress: Callable[[float], None]) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "reglab.ui.worker"],
                cwd=Path(__file__).parents[2],
                env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            progress(0)
        try:
            answer = self._converse(request, progress)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._process.kill()
            self._process.wait()
            raise Refusal("Training stopped unexpectedly. Try again, or try a smaller run.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _converse(self, request: object, progress: Callable[[float], None]) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        requests, answers = self._process.stdin, self._process.stdout
        send(requests, request)
        while isinstance(answer := pickle.load(answers), float):
            try:
                progress(answer)
            except BaseException:  # This is how Streamlit ends a script whose viewer has moved on.
                send(requests, False)
                pickle.load(answers)
                raise
            send(requests, True)
        return answer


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


def trained(
    experiment: Callable[..., Result], *settings: object, cache: Cache = RUNS, key: Hashable = None
) -> Result:
    """`experiment(*settings, progress=…)`. Viewers who ask for the same one share a single run.

    `key` stands in for settings that cannot be hashed.
    """
    key, notice, began = (experiment, key or settings), st.empty(), time.monotonic()

    def progress(share: float) -> None:
        if share == 0 or time.monotonic() - began > QUIET_SECONDS:
            notice.progress(min(share, 1.0), "Training…" if share else "Getting ready to train…")

    def run() -> bytes:
        result = _WORKER.run((experiment, settings), progress)
        _LOG.info("Trained %s", experiment.__name__)
        return result

    with _QUEUE.joined() as ahead:
        try:
            while (result := cache.find(key)) is None:
                if waiting := ahead():
                    notice.progress(0, f"Waiting to train, behind {count(waiting, 'other run')}…")
                else:
                    result = cache.get(key, run)
                    break
        except Refusal:
            notice.empty()
            raise
    notice.empty()
    return pickle.loads(result)
