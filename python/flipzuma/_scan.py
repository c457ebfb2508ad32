"""Every match of a filter, for the libraries that read Arrow."""

from __future__ import annotations

from collections.abc import Sequence

from . import _arguments, _native
from ._arguments import Progress
from ._handle import Handle
from ._positions import Row


class Scan:
    """Rows that DuckDB, polars and pyarrow read through Arrow's stream protocol, a batch at a time.

    It can be read many times, and pickled for another process that has the same folder of tables.
    """

    def __init__(
        self,
        handle: Handle,
        wish: Row,
        shard: tuple[int, int],
        grade: bool,
        split: Sequence[float] | None,
        progress: Progress = None,
    ) -> None:
        if not isinstance(shard, Sequence) or len(shard) != 2:
            raise ValueError(f"the shard must be an index and a count, such as (0, 8), not {shard!r:.40}")
        index, count = (_arguments.whole("shard", it, most=2**32 - 1) for it in shard)
        shares = None if split is None else _arguments.shares(split)
        self._settings = handle, wish, (index, count), _arguments.flag("grade", grade), shares
        self._scan = _native.Scan(*self._settings, _arguments.callback(progress))

    def __arrow_c_schema__(self) -> object:
        return self._scan.schema()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._scan.stream()

    def __reduce__(self) -> tuple[object, ...]:
        return Scan, self._settings

    def __repr__(self) -> str:
        _, wish, (index, count), *_ = self._settings
        return f"<Scan of {'Zuma' if wish['is_zuma'] else 'Flip'}, shard {index} of {count}>"
