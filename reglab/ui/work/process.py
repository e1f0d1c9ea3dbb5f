"""The process that trains and fits. It answers worker.py in pickles, and ends when the server does."""

import os
import pickle
import sys
import time
from contextlib import suppress
from typing import IO, Any

from reglab.core.limits import Refusal
from reglab.core.networks.training import LIMIT_SECONDS

REPORT_SECONDS = 0.2
CUT_OFF_SECONDS = 3 * LIMIT_SECONDS  # For a server far slower than the estimates assume.


def send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream, protocol=5)
    stream.flush()


def answer(requests: IO[bytes], answers: IO[bytes]) -> Any:
    """The pickled result of one request, or its exception. On the way, it sends shares of progress."""
    experiment, settings = pickle.load(requests)
    began = reported = time.monotonic()

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - began > CUT_OFF_SECONDS:
            raise Refusal("This is taking too long on this server. Try a smaller run, or less data.")
        if time.monotonic() - reported > REPORT_SECONDS:
            send(answers, float(share))
            if not pickle.load(requests):
                raise Refusal("The viewer has moved on.")
            reported = time.monotonic()

    try:
        return pickle.dumps(experiment(*settings, progress=progress), protocol=5)
    except ValueError as error:
        return error


def main() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if hasattr(os, "nice"):
        os.nice(5)  # When the cores are full, pages come first.
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            send(answers, answer(requests, answers))


if __name__ == "__main__":
    main()
