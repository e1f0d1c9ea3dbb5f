"""read_table against plain pandas.read_csv on clean files: `python -m benchmarks.reading`."""

import multiprocessing
import tracemalloc
from collections.abc import Callable
from io import BytesIO

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.timing import report, seconds
from reglab.core.tables import MAX_ROWS, read_table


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
    "100 rows of 5,000 columns": (lambda rows: numbers(rows, 5_000).round(4), 100, {}),
}


def peak_memory(data: bytes) -> int:
    """Python's and NumPy's peak plus Arrow's. Arrow's cannot be reset, so call this in a new process."""
    read_table(b"x,y\n1,a\n2,b\n", "warm.csv")
    tracemalloc.start()
    read_table(data, "table.csv")
    return tracemalloc.get_traced_memory()[1] + pa.default_memory_pool().max_memory()


def measure(case: str) -> None:
    make, rows, options = CASES[case]
    small, large = (make(count).to_csv(index=False, **options).encode() for count in (rows // 10, rows))
    plain, ours, ours_small = seconds(
        lambda: pd.read_csv(BytesIO(large), **options),
        lambda: read_table(large, "table.csv"),
        lambda: read_table(small, "table.csv"),
    )
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        memory_small, memory = pool.map(peak_memory, [small, large], chunksize=1)
    report(
        f"{case}: time, over read_csv's", ours / plain, f"{len(large) / 1e6:.0f} MB in {ours:.2f} s", most=2
    )
    report("  ten times the rows: time", ours / ours_small, most=10)
    report("  ten times the rows: memory", memory / memory_small, most=10)


if __name__ == "__main__":
    for name in CASES:
        measure(name)
