"""The process that trains. It answers ui/trainer.py in pickles, and ends when the server does."""

import os
import pickle
import sys
import time
from contextlib import suppress
from typing import IO, Any

REPORT_SECONDS = 0.2


class Abandoned(Exception):
    """The viewer has gone on to other settings."""


def send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream, protocol=5)
    stream.flush()


def answer(requests: IO[bytes], answers: IO[bytes]) -> Any:
    """The pickled result of one request, or its exception. On the way, it sends shares of progress."""
    experiment, settings = pickle.load(requests)
    reported = time.monotonic()

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            send(answers, float(share))
            if not pickle.load(requests):
                raise Abandoned
            reported = time.monotonic()

    try:
        return pickle.dumps(experiment(*settings, progress=progress), protocol=5)
    except (ValueError, Abandoned) as error:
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
