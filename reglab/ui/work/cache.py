"""Caches that are bounded in bytes, which Streamlit's are not."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")
MEGABYTE = 2**20


class Cache:
    def __init__(self, megabytes: float, size_of: Callable[[Any], int] = len):
        self._entries: LRUCache[Hashable, Any] = LRUCache(int(megabytes * MEGABYTE), size_of)
        self._lock = threading.Lock()

    @property
    def size(self) -> int:
        return int(self._entries.currsize)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def find(self, key: Hashable) -> Any:
        with self._lock:
            return self._entries.get(key)

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        value = self.find(key)
        if value is None:
            value = compute()
            with self._lock:
                if self._entries.getsizeof(value) <= self._entries.maxsize:
                    self._entries[key] = value
        return value


# Shared by all viewers, so nothing made from an upload may go into them.
SCENES = Cache(32)
RUNS = Cache(32)
NOWHERE = Cache(0)  # For a result that is used once.
