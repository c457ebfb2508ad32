"""Bulk input: lists, numpy arrays, pandas columns, and any column that speaks Arrow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from numbers import Integral
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from . import _arguments, _native
from ._answers import WrittenLine
from .errors import TableError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = None) -> tuple[object, object]: ...


Column = Iterable[Any] | ArrowStream | ArrowArray
Result = TypeVar("Result")

# A piece's strings are made, read and freed within the processor's cache. Between pieces, Ctrl-C is heard.
_ROWS_A_PIECE = 1 << 14


class Columns:
    """Columns of one length, which are matched by place."""

    def __init__(self, **columns: Column) -> None:
        self.columns = [_sliceable(name, column) for name, column in columns.items()]
        if len(set(map(len, self.columns))) > 1:
            lengths = ", ".join(f"{len(values):,} {name}" for name, values in zip(columns, self.columns, strict=True))
            raise ValueError(f"the columns differ in length: {lengths}")
        self.labels: Any = next((column.index for column in self.columns if hasattr(column, "iloc")), None)

    def answer_in_bulk(self, answer: Callable[..., bytes]) -> NDArray[np.int8]:
        """`answer` takes a piece of each column, and gives a byte for each row."""
        # It is imported late, so that single questions do not wait for it.
        import numpy as np

        answers = bytearray()
        for piece in self._pieces():
            try:
                answers += answer(*piece)
            except (ValueError, TableError) as error:
                if (row := getattr(error, "row", None)) is not None:
                    self._blame(len(answers) + row, error)
                raise
        return np.frombuffer(answers, np.int8)

    def answer_each(self, answer: Callable[..., Result]) -> list[Result]:
        results: list[Result] = []
        for cells in (cells for piece in self._pieces() for cells in zip(*piece, strict=True)):
            try:
                results.append(answer(*cells))
            except (ValueError, TableError) as error:
                self._blame(len(results), error)
                raise
        return results

    def _pieces(self) -> Iterator[list[list[Any]]]:
        for start in range(0, len(self.columns[0]), _ROWS_A_PIECE):
            yield [_piece(column, start) for column in self.columns]

    def _blame(self, row: int, error: Exception) -> None:
        label = row if self.labels is None else self.labels[row]
        error.args = (f"row {row}{'' if str(label) == str(row) else f' (index {label})'}: {error}",)
        vars(error)["row"] = row


def cell_text(cell: object, name: str, allow_empty: bool) -> str:
    return _native.cell_text(cell, name, _arguments.flag("allow_empty", allow_empty))


def cell_line(cell: object) -> WrittenLine:
    """An answer that is missing, or is of no use, is scored as text that cannot be read."""
    is_line = isinstance(cell, Iterable | Integral) and not isinstance(cell, Mapping | Set)
    return cast("WrittenLine", cell if is_line else "?")


def _sliceable(name: str, column: Any) -> Any:
    speaks_arrow = hasattr(column, "__arrow_c_stream__") or hasattr(column, "__arrow_c_array__")
    # pandas speaks it only with pyarrow's help, and has an index to name rows by.
    if speaks_arrow and not hasattr(column, "iloc"):
        return _native.ArrowColumn(column)
    is_one_value = isinstance(column, str | bytes) or not isinstance(column, Iterable)
    if is_one_value or isinstance(column, Mapping | Set) or len(getattr(column, "shape", [0])) != 1:
        raise ValueError(f"{name} must be one column of values, such as a list, not {column!r:.40}")
    return column if hasattr(column, "shape") or isinstance(column, list) else list(column)


def _piece(column: Any, start: int) -> list[Any]:
    if isinstance(column, _native.ArrowColumn):
        return column.piece(start, _ROWS_A_PIECE)
    piece = getattr(column, "iloc", column)[start : start + _ROWS_A_PIECE]
    return piece if isinstance(piece, list) else list(piece.tolist() if hasattr(piece, "tolist") else piece)
