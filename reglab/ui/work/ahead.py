"""Makes a scene before it is asked for, so that the next step of a lecture is there at the click."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import BoundedSemaphore

from reglab.ui.lesson import Lesson
from reglab.ui.links import Query
from reglab.ui.player.packing import packed_scene
from reglab.ui.work.lockers import Locker

_THREAD = ThreadPoolExecutor(1, "ahead")
_ROOM = BoundedSemaphore(4)  # On a busy server, further wishes are dropped.


def prepare_ahead(lesson: Lesson, query: Query) -> None:
    if _ROOM.acquire(blocking=False):
        _THREAD.submit(_prepare, lesson, query).add_done_callback(lambda _: _ROOM.release())


def _prepare(lesson: Lesson, query: Query) -> None:
    with suppress(ValueError):  # The step will say so itself.
        page = lesson.page(lesson.panel(query, Locker()))
        if page.scene:
            packed_scene(page.scene, page.cache)
