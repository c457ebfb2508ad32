"""Positions, moves and lines. They need no table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from . import _arguments, _drawing, _native

if TYPE_CHECKING:
    from ._native import _Written

Row = dict[str, Any]
"""What the command line prints as one JSON object."""


@dataclass(frozen=True, eq=False, slots=True)
class ZumaPosition:
    """A board and a hand, in the letters R, Y, B, G and W. The hand's order does not count."""

    board: str
    hand: str

    def __post_init__(self) -> None:
        board, hand = _native.normalised((_arguments.text("board", self.board), _arguments.text("hand", self.hand)))
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "hand", hand)

    def play(self, move: ZumaMove | str) -> ZumaPosition:
        """The position after a move such as `"W9"`: a white ball, with nine balls to its left."""
        board, hand = _native.play(self._written, str(move))
        return ZumaPosition(board, hand or "")

    def moves(self) -> list[ZumaMove]:
        """The legal moves, one for each distinct colour and resulting board."""
        return [self._move(row) for row in _native.moves(self._written)]

    @property
    def symmetry_class(self) -> str:
        """Shared by just those positions that are the same up to colours and the mirror."""
        return _native.symmetry_class(self._written)

    def split(self, shares: Sequence[float] = (80, 10, 10), *, seed: int = 0) -> str:
        """Its side of a data set: `train`, `validation` or `test`. All boards of a class are on one side."""
        return _native.side(self._written, _arguments.shares(shares), _arguments.whole("seed", seed))

    @property
    def _written(self) -> _Written:
        return self.board, self.hand

    def _move(self, row: Row) -> ZumaMove:
        return ZumaMove(self, row["colour"], row["gap"], row["board"], row.get("win"), row.get("steps"))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ZumaPosition):
            return NotImplemented
        return self.board == other.board and sorted(self.hand) == sorted(other.hand)

    def __hash__(self) -> int:
        return hash((self.board, *sorted(self.hand)))

    def __str__(self) -> str:
        return f"{self.board} {self.hand}"

    def _repr_html_(self) -> str:
        return self._picture()

    def _picture(self) -> str:
        return _drawing.pieces(self.board) + _drawing.words("in hand:") + _drawing.pieces(self.hand)


@dataclass(frozen=True, slots=True)
class FlipPosition:
    """A row of `+` and `-`."""

    board: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", _native.normalised((_arguments.text("board", self.board), None))[0])

    def play(self, move: FlipMove | int) -> FlipPosition:
        """The position after a move, which is the index of the left plus of the two."""
        return FlipPosition(_native.play(self._written, str(move))[0])

    def moves(self) -> list[FlipMove]:
        """The legal moves, left to right."""
        return [self._move(row) for row in _native.moves(self._written)]

    @property
    def grundy(self) -> int:
        """The Sprague-Grundy value, which is 0 just if the player to move loses under normal play."""
        return _native.grundy(self.board)

    @property
    def symmetry_class(self) -> str:
        """Shared by just those boards that have the same runs of two or more pluses."""
        return _native.symmetry_class(self._written)

    def split(self, shares: Sequence[float] = (80, 10, 10), *, seed: int = 0) -> str:
        """Its side of a data set: `train`, `validation` or `test`. All boards of a class are on one side."""
        return _native.side(self._written, _arguments.shares(shares), _arguments.whole("seed", seed))

    @property
    def _written(self) -> _Written:
        return self.board, None

    def _move(self, row: Row) -> FlipMove:
        return FlipMove(self, row["index"], row["board"], row.get("win"), row.get("steps"))

    def __str__(self) -> str:
        return self.board

    def _repr_html_(self) -> str | None:
        return self._picture() if _drawing.fits([self.board]) else None

    def _picture(self) -> str:
        return _drawing.pieces(self.board)


@dataclass(frozen=True, slots=True)
class ZumaMove:
    """A ball into a gap, and the `board` that it leaves.

    Those of an answer's `moves` and of a replay have `win` and `steps`, this move counted.
    """

    before: ZumaPosition = field(repr=False)
    colour: str
    gap: int
    board: str
    win: bool | None = field(default=None, compare=False)
    steps: int | None = field(default=None, compare=False)

    @property
    def after(self) -> ZumaPosition:
        return self.before.play(self)

    def __str__(self) -> str:
        return f"{self.colour}{self.gap}"

    @property
    def _spoken(self) -> str:
        return f"{self.colour} into gap {self.gap}"

    def _pictures(self) -> Iterator[tuple[str, str]]:
        frames = _native.frames(self.before.board, str(self))
        for frame in frames:
            marked = range(frame["marked"]["start"], frame["marked"]["end"])
            vanishes = f"{frame['balls'][marked.start : marked.stop]} vanishes"
            caption = self._spoken if frame["event"] == "placed" else vanishes
            yield caption, _drawing.pieces(frame["balls"], marked)
        if len(frames) > 1:
            yield "which leaves", _drawing.pieces(self.board)

    def _repr_html_(self) -> str:
        return _drawing.table(self._pictures())


@dataclass(frozen=True, slots=True)
class FlipMove:
    """The flip of cells `index` and `index + 1`, and the `board` that it leaves.

    Those of an answer's `moves` and of a replay have `win` and `steps`, for the player who makes it.
    """

    before: FlipPosition = field(repr=False)
    index: int
    board: str
    win: bool | None = field(default=None, compare=False)
    steps: int | None = field(default=None, compare=False)

    @property
    def after(self) -> FlipPosition:
        return FlipPosition(self.board)

    def __str__(self) -> str:
        return str(self.index)

    @property
    def _spoken(self) -> str:
        return f"flip {self.index} and {self.index + 1}"

    def _pictures(self) -> Iterator[tuple[str, str]]:
        yield self._spoken, _drawing.pieces(self.board, (self.index, self.index + 1))

    def _repr_html_(self) -> str | None:
        return _drawing.table(self._pictures()) if _drawing.fits([self.board]) else None


Position = ZumaPosition | FlipPosition
OfGame = TypeVar("OfGame", bound=Position, covariant=True)
Move = TypeVar("Move", bound=ZumaMove | FlipMove, covariant=True)


class Line(tuple[Move, ...]):
    """The moves of a game, as a tuple. Its `str` is what the command line writes, such as `W9 B6`."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Line {self}>" if self else "<empty Line>"

    def _drawn(self, start: Position, heading: str = "start", remarks: Iterable[tuple[str, str]] = ()) -> str | None:
        if not _drawing.fits([start.board, *(move.board for move in self)]):
            return None
        rows = [(heading, start._picture())]
        for number, move in enumerate(self, 1):
            (caption, picture), *cascade = move._pictures()
            rows += [(f"{number}. {caption}", picture), *cascade]
        return _drawing.table([*rows, *((caption, _drawing.words(text)) for caption, text in remarks)])

    def _repr_html_(self) -> str | None:
        return self._drawn(self[0].before) if self else _drawing.words("no moves")


def line_from(position: Position, rows: Iterable[Row]) -> Line[Any]:
    moves: list[ZumaMove | FlipMove] = []
    for row in rows:
        moves.append(position._move(row))
        position = moves[-1].after
    return Line(moves)


def position_in(row: Row) -> Position:
    return ZumaPosition(row["board"], row["hand"]) if "hand" in row else FlipPosition(row["board"])


def zuma_position(board: ZumaPosition | str, hand: str | None) -> ZumaPosition:
    if not isinstance(board, ZumaPosition):
        return ZumaPosition(board, _arguments.text("hand", hand))
    if hand is not None:
        raise ValueError("a ZumaPosition has its own hand")
    return board


def flip_position(board: FlipPosition | str) -> FlipPosition:
    return board if isinstance(board, FlipPosition) else FlipPosition(board)
