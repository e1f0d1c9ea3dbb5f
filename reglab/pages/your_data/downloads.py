"""The buttons under the scenes of /your_data."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from reglab.core.experiments.your_data_downloads import csv_of, prepared
from reglab.core.tables.encoding import Request
from reglab.pages.your_data.tables import Table
from reglab.ui.lesson import Download
from reglab.ui.work.cache import NOWHERE
from reglab.ui.work.queue import queued


def csv_bytes(make: Callable[..., pd.DataFrame], table: Table, request: Request, *settings: object) -> bytes:
    return queued(csv_of, make, table.frame, request, *settings, cache=NOWHERE, key="file")


def download(name: str, contents: Callable[[], bytes]) -> Download:
    return Download(f"Download the {name}", f"{name.split()[0]}.csv", contents)


def prepared_table(table: Table, request: Request) -> Download:
    return download("prepared table, for the script", partial(csv_bytes, prepared, table, request))
