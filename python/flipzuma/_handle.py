"""Open tables, which keep their identity between processes."""

from __future__ import annotations

import os
import warnings
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from . import _native

_opened: WeakValueDictionary[bytes, Handle] = WeakValueDictionary()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.note_fork)


class Handle(_native.Handle):
    """However many answers or tasks bring one handle to a process, it is opened there once."""

    identity: bytes
    settings: tuple[int | str | None, int | None]
    warned_of: set[str]

    @classmethod
    def open(
        cls, folder: Path | None, cache_size: int | str | None, threads: int | None, identity: bytes = b""
    ) -> Handle:
        handle = cls(folder, cache_size, threads)
        handle.identity, handle.settings, handle.warned_of = identity or os.urandom(16), (cache_size, threads), set()
        _opened[handle.identity] = handle
        return handle

    def __reduce__(self) -> tuple[object, ...]:
        return _arrived, (self.folder, *self.settings, self.identity)

    def warn_of_unreadable_tables(self) -> None:
        for cause in self.passed_over():
            if cause not in self.warned_of:
                self.warned_of.add(cause)
                warnings.warn(f"{cause}; another table answered", stacklevel=3)


# A worker holds no handle between two tasks, and would start each with an empty cache.
_open_and_keep = lru_cache(maxsize=4)(Handle.open)


def _arrived(folder: Path, cache_size: int | str | None, threads: int | None, identity: bytes) -> Handle:
    return _opened.get(identity) or _open_and_keep(folder, cache_size, threads, identity)
