"""A viewer's own table. It lives in their session alone: never on disk, in a shared cache or in a link."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import pandas as pd

from reglab.core.experiments.your_data import diabetes
from reglab.core.tables import TableError, read_table
from reglab.core.tables.roles import unsuitable_columns
from reglab.ui.links import ZOOMS, Query
from reglab.ui.work.cache import RUNS, SCENES, Cache
from reglab.ui.work.lockers import Locker

OWN_MEGABYTES = 12  # For each of a viewer's two caches.
EXAMPLE, OWN = "Diabetes example", "Your own"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame = field(repr=False)
    scenes: Cache
    runs: Cache

    @property
    def is_private(self) -> bool:
        return self.scenes is not SCENES

    @cached_property
    def unsuitable(self) -> dict[str, str]:
        return unsuitable_columns(self.frame)


@cache
def example() -> Table:
    return Table("Diabetes (Efron and others, 2004)", diabetes(), SCENES, RUNS)


def receive(locker: Locker, query: Query, data: bytes, name: str) -> Query:
    """A file that cannot be read leaves the table, and the choices made for it, as they were."""
    try:
        frame = read_table(data, name)
    except TableError as error:
        locker.problem = f"{name} was not read, so the page is as it was. {error}"
        return {}
    locker.upload, locker.problem = Table(name, frame, Cache(OWN_MEGABYTES), Cache(OWN_MEGABYTES)), ""
    # The last table's λ means nothing for this one, and the example's presets leave an odd split.
    ended = ["lam", "epoch", *ZOOMS] if query.get("table") == [OWN] else ["lam", "epoch", "test", *ZOOMS]
    return {"table": [OWN], **{name: [] for name in ended}}
