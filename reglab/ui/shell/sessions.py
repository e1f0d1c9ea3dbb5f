"""Each viewer's locker, and its emptying once they have gone. Streamlit would wait for another visitor."""

import gc
import threading
import time

import pyarrow
import streamlit as st

from reglab.ui.shell import internals
from reglab.ui.work.lockers import Locker

_LOCKERS: dict[str, Locker] = {}


def own_locker() -> Locker:
    return _LOCKERS.setdefault(internals.session_id(), Locker())


def start_sweeping() -> None:
    # A viewer whose connection dropped has this long to come back. Streamlit forgets them a little later.
    grace = 0.75 * st.get_option("server.disconnectedSessionTTL")
    threading.Thread(target=_sweep, args=(grace,), name="lockers", daemon=True).start()


def _sweep(grace: float) -> None:
    missed_since: dict[str, float] = {}
    while True:
        time.sleep(max(grace / 10, 0.1))
        now = time.monotonic()
        sessions = {*_LOCKERS, *internals.sessions_with_files()}
        missed_since = {
            each: missed_since.get(each, now) for each in sessions if not internals.is_connected(each)
        }
        gone = [each for each, since in missed_since.items() if now - since >= grace]
        lockers = [_LOCKERS.pop(each) for each in gone if each in _LOCKERS]
        held_uploads = any(locker.upload for locker in lockers)
        for locker in lockers:
            locker.empty()
        internals.close_sessions(gone)
        if held_uploads:
            _give_memory_back()


def _give_memory_back() -> None:
    """Otherwise the allocators keep what a table took, and with that its bytes."""
    gc.collect()
    for pool in (pyarrow.default_memory_pool(), pyarrow.system_memory_pool()):
        pool.release_unused()
