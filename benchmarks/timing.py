"""Timing and reporting that the benchmarks share."""

import time
from collections.abc import Callable
from statistics import median


def seconds(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """The median time of each job, taken in turns after a warm-up so that drift hits all alike."""
    taken: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, times in zip(jobs, taken, strict=True):
            start = time.perf_counter()
            job()
            times.append(time.perf_counter() - start)
    return [median(times[1:]) for times in taken]


def report(what: str, value: float, detail: str = "", *, least: float = 0, most: float = 0) -> None:
    """Print one figure beside its target, if it has one."""
    verdict = ""
    if least or most:
        met = value >= least if least else value <= most
        verdict = f"{'≥' if least else '≤'} {least or most:.3g}: {'met' if met else 'FALLS SHORT'}"
    print(f"{what:<62}{value:>8.3g}  {verdict:<20}{detail}", flush=True)


def speed_up(what: str, ours: float, theirs: float, least: float = 0) -> None:
    report(what, theirs / ours, f"{ours * 1e3:.3g} ms against {theirs * 1e3:.4g} ms", least=least)
