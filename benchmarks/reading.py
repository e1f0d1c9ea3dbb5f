"""read_table against plain pandas.read_csv on clean files: `python -m benchmarks.reading`."""

import multiprocessing
import sys
import time
import tracemalloc
from collections.abc import Callable
from io import BytesIO

import numpy as np
import pandas as pd
import pyarrow as pa

from core.tables import MAX_ROWS, read_table

MAX_RATIO = 2.0
MAX_GROWTH = 11.0  # "about ten" times, for ten times the rows
REPEATS = 5


def numbers(rows: int, columns: int = 10) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns))).add_prefix("x")


def mixed(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    table = numbers(rows, 6).round(4)
    return table.assign(
        x0=table["x0"].mask(rng.random(rows) < 0.1),
        count=rng.integers(1000, size=rows),
        city=rng.choice(["Oslo", "New York", "Zürich"], size=rows),
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(2000, size=rows), unit="D"),
        label=[f"item {row}" for row in range(rows)],
    )


# Each case: the table for a number of rows, its most rows, and how it is written.
CASES: dict[str, tuple[Callable[[int], pd.DataFrame], int, dict[str, str]]] = {
    "full-precision numbers": (numbers, MAX_ROWS, {}),
    "short numbers": (lambda rows: numbers(rows, 20).round(3), MAX_ROWS, {}),
    "whole numbers": (lambda rows: (numbers(rows, 20) * 100).astype(int), MAX_ROWS, {}),
    "numbers, gaps, text, dates": (mixed, MAX_ROWS, {}),
    "decimal commas": (lambda rows: numbers(rows).round(4), MAX_ROWS, {"sep": ";", "decimal": ","}),
    "500 columns": (lambda rows: numbers(rows, 500).round(4), 10_000, {}),
}


def best_times(*jobs: Callable[[], object]) -> np.ndarray:
    """The jobs take turns, so that a busy moment of the machine slows them alike."""
    times = np.empty((REPEATS, len(jobs)))
    for repeat, place in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[place]()
        times[repeat, place] = time.perf_counter() - start
    return times.min(axis=0)


def peak_memory(data: bytes) -> int:
    """Python's and NumPy's peak plus Arrow's. Arrow's cannot be reset, so call this in a new process."""
    read_table(b"x,y\n1,a\n2,b\n", "warm.csv")
    tracemalloc.start()
    read_table(data, "table.csv")
    return tracemalloc.get_traced_memory()[1] + pa.default_memory_pool().max_memory()


def measure(case: str) -> bool:
    make, rows, options = CASES[case]
    small, large = (make(count).to_csv(index=False, **options).encode() for count in (rows // 10, rows))
    plain, ours, ours_small = best_times(
        lambda: pd.read_csv(BytesIO(large), **options),
        lambda: read_table(large, "table.csv"),
        lambda: read_table(small, "table.csv"),
    )
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        memory_small, memory = pool.map(peak_memory, [small, large], chunksize=1)
    ratio, time_growth, memory_growth = ours / plain, ours / ours_small, memory / memory_small
    met = ratio <= MAX_RATIO and max(time_growth, memory_growth) <= MAX_GROWTH
    print(
        f"{case:28}{rows:8,}{len(large) / 1e6:6.1f}{ours:9.2f}{ratio:12.2f}"
        f"{time_growth:11.1f}{memory_growth:13.1f}{'' if met else '  missed'}"
    )
    return met


def main() -> int:
    print(f"{'':28}{'rows':>8}{'MB':>6}{'seconds':>9}{'/ read_csv':>12}{'10x: time':>11}{'10x: memory':>13}")
    results = [measure(case) for case in CASES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
