"""Reports of how far a long job has come."""

from collections.abc import Callable

Progress = Callable[[float], object]  # Takes the share done, from 0 to 1. Raising abandons the job.


def unwatched(share: float) -> None:
    """The `Progress` of a caller who does not watch."""


def part_of(progress: Progress, part: int, parts: int) -> Progress:
    """The `Progress` of one of several equal parts of a job."""
    return lambda share: progress((part + share) / parts)
