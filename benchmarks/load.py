"""A class on one server: python -m benchmarks.load [--minutes M]. The clients share its cores."""

import argparse
import asyncio
from urllib.parse import urlencode

import numpy as np

from benchmarks.serving import Server, megabytes, serve
from benchmarks.stopwatch import baseline_server
from benchmarks.timing import report
from benchmarks.viewers import Record, class_of, viewer
from reglab.pages.contents import PAGES
from reglab.ui.links import spell_link

CLASS, SECONDS, LIMIT_MS = 100, 40, 250
TRAINING = {"dropout": 4, "early_stopping": 3, "augmentation": 2, "compare": 1}


def p95(record: Record) -> float:
    return 1000 * float(np.quantile(record.waits or [np.nan], 0.95))


def report_waits(what: str, record: Record, most: float = 0) -> None:
    report(
        f"{what}: p95, ms",
        p95(record),
        f"{len(record.waits)} changes, {len(record.errors)} errors",
        most=most,
    )
    for error in record.errors[:1]:
        print(f"  the first error: {error!r}")


async def open_once(server: Server, page: str, query: str = "") -> None:
    async with viewer(server, page, query):
        pass


async def mixed_class(lab: Server, seconds: float) -> tuple[Record, Record]:
    groups = {"ridge_lasso": CLASS, **TRAINING}
    light, *heavy = await asyncio.gather(
        *(class_of(size, lab, page, seconds) for page, size in groups.items())
    )
    return light, Record(
        [wait for each in heavy for wait in each.waits], [error for each in heavy for error in each.errors]
    )


async def measure(lab: Server, minutes: int) -> None:
    for lesson in PAGES.values():
        for view in lesson.views or [""]:
            await open_once(lab, spell_link(lesson.name, {}), urlencode({"view": view}))
    report("Memory after every page and view, MB", megabytes(lab), most=690)

    before = lab.log.read_text().count("Trained")
    await asyncio.gather(*(open_once(lab, "dropout", "seed=4242") for _ in range(CLASS)))
    report(
        f"Training runs for {CLASS} viewers of one link",
        lab.log.read_text().count("Trained") - before,
        most=1,
    )

    report_waits(f"{CLASS} viewers", await class_of(CLASS, lab, "ridge_lasso", SECONDS), LIMIT_MS)
    light, heavy = await mixed_class(lab, SECONDS)
    report_waits(f"{CLASS} viewers while 10 more train", light, 2 * LIMIT_MS)
    report_waits("  those 10", heavy)

    if minutes:
        lesson_time, levels = asyncio.create_task(mixed_class(lab, 60 * minutes)), []
        for _ in range(minutes):
            await asyncio.sleep(60)
            levels.append(megabytes(lab))
        report_waits(f"The same for {minutes} minutes", (await lesson_time)[0], 2 * LIMIT_MS)
        report(
            "  most memory, MB",
            max(levels),
            "by minute: " + " ".join(f"{level:.0f}" for level in levels),
            most=1000,
        )

    for size in range(CLASS + 25, 1000, 25):
        report_waits(f"{size} viewers", record := await class_of(size, lab, "ridge_lasso", SECONDS / 2))
        if record.errors or p95(record) > LIMIT_MS:
            break


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10, help="how long to watch memory")
    minutes = parser.parse_args().minutes
    with serve() as server:
        asyncio.run(measure(server, minutes))
    with baseline_server() as server:
        asyncio.run(open_once(server, ""))
        report_waits(f"The baseline, {CLASS} viewers", asyncio.run(class_of(CLASS, server, "", SECONDS)))
