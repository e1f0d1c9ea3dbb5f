"""What the server keeps for one viewer alone, within one bound for all viewers."""

import os
import threading
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

from reglab.core.limits import Refusal
from reglab.ui.links import Query
from reglab.ui.work.cache import MEGABYTE, Cache

TOTAL_MEGABYTES = float(os.environ.get("REGLAB_UPLOAD_MEGABYTES", 400))
RESULT_MEGABYTES = 12  # For each of a locker's two caches.
_HOLDERS: WeakSet["Locker"] = WeakSet()
_LOCK = threading.Lock()


@dataclass(eq=False)
class Locker:
    upload: Any = None
    choices: Query = field(default_factory=dict)  # The values of private controls.
    problem: str = ""  # Why the last file was not read.
    scenes: Cache = field(default_factory=lambda: Cache(RESULT_MEGABYTES))
    runs: Cache = field(default_factory=lambda: Cache(RESULT_MEGABYTES))
    showing: int = 0  # Stands for the page on screen, so that work for an earlier one can stop.
    # Each test set that the viewer has opened, with what they had committed to. It outlasts an upload.
    opened_tests: dict[str, str] = field(default_factory=dict)
    _size: int = 0

    def check_room(self, size: int) -> None:
        """For an upload of so many bytes in the place of this locker's own."""
        others = sum(
            each._size + each.scenes.size + each.runs.size for each in list(_HOLDERS) if each is not self
        )
        if size > TOTAL_MEGABYTES * MEGABYTE:
            raise Refusal(
                f"It would take {size / MEGABYTE:,.0f} MB, and this server keeps "
                f"{TOTAL_MEGABYTES:g} MB for tables. Use fewer rows or columns."
            )
        if others + size > TOTAL_MEGABYTES * MEGABYTE:
            raise Refusal(
                f"The {TOTAL_MEGABYTES:g} MB that this server keeps for tables are taken by other viewers. "
                "Try again in a few minutes, or with a smaller table."
            )

    def keep(self, upload: object, size: int) -> None:
        with _LOCK:
            self.check_room(size)
            self.upload, self._size, self.problem = upload, size, ""
            _HOLDERS.add(self)
        self.forget_results()

    def forget_results(self) -> None:
        self.scenes.clear()
        self.runs.clear()

    def empty(self) -> None:
        self.upload, self._size, self.problem, self.showing = None, 0, "", 0
        self.choices.clear()
        self.forget_results()
