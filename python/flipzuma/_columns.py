"""Bulk input: lists, numpy arrays, and pandas and polars columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import TableError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Column = Iterable[Any]
Result = TypeVar("Result")

# Between two such pieces other threads run, and Ctrl-C is heard.
_ROWS_A_CALL = 1 << 16


class Columns:
    """Columns of one length, which are matched by place."""

    def __init__(self, **columns: Column) -> None:
        self.lists = [_as_list(name, column) for name, column in columns.items()]
        if len(set(map(len, self.lists))) > 1:
            lengths = ", ".join(f"{len(values):,} {name}" for name, values in zip(columns, self.lists, strict=True))
            raise ValueError(f"the columns differ in length: {lengths}")
        # Only pandas has an index that is no method.
        self.labels: Any = getattr(next(iter(columns.values())), "index", None)

    def answer_in_bulk(self, answer: Callable[..., bytes]) -> NDArray[np.int8]:
        """`answer` takes a piece of each column, and gives a byte for each row."""
        # It is imported late, so that single questions do not wait for it.
        import numpy as np

        answers = bytearray()
        for start in range(0, len(self.lists[0]), _ROWS_A_CALL):
            try:
                answers += answer(*(values[start : start + _ROWS_A_CALL] for values in self.lists))
            except (ValueError, TableError) as error:
                if (row := getattr(error, "row", None)) is not None:
                    self._blame(start + row, error)
                raise
        return np.frombuffer(answers, np.int8)

    def answer_each(self, answer: Callable[..., Result]) -> list[Result]:
        results: list[Result] = []
        for cells in zip(*self.lists, strict=True):
            try:
                results.append(answer(*cells))
            except (ValueError, TableError) as error:
                self._blame(len(results), error)
                raise
        return results

    def _blame(self, row: int, error: Exception) -> None:
        label = row if self.labels is None or callable(self.labels) else self.labels[row]
        error.args = (f"row {row}{'' if str(label) == str(row) else f' (index {label})'}: {error}",)
        vars(error)["row"] = row


def _as_list(name: str, column: Column) -> list[Any]:
    is_one_value = isinstance(column, str | bytes) or not isinstance(column, Iterable)
    if is_one_value or isinstance(column, Mapping | Set) or len(getattr(column, "shape", [0])) != 1:
        raise ValueError(f"{name} must be one column of values, such as a list, not {column!r:.40}")
    for method in ("to_list", "tolist"):
        if hasattr(column, method):
            values: list[Any] = getattr(column, method)()
            return values
    return column if isinstance(column, list) else list(column)
