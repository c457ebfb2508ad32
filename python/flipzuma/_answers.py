"""What the tables say of one position, and of someone's moves from it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from . import _arguments, _native
from ._handle import Handle
from ._positions import FlipMove, FlipPosition, Line, Move, OfGame, Position, Row, ZumaMove, ZumaPosition, line_from

WrittenLine = str | int | Iterable[ZumaMove | FlipMove | str | int | Mapping[str, Any]]
"""Text such as `"W9 B6"`, or moves one by one: as objects, texts, Flip indices, or the command line's JSON objects."""


class Query(_native.Query):
    """Which tables answer, and how."""

    def __init__(self, handle: Handle, is_zuma: bool, solver: str, misere: bool, budget: int | None) -> None:
        self.is_zuma, self.misere, self._settings = is_zuma, misere, (handle, is_zuma, solver, misere, budget)

    def __reduce__(self) -> tuple[object, ...]:
        return Query, self._settings


@dataclass(frozen=True)
class Grade:
    """Three measures of difficulty. All are 0 for a lost Zuma position."""

    best_moves: int
    """How many of the answer's `moves` start a best game."""
    solutions: int | None
    """In how many ways the shortest Zuma games group the board's balls by what vanishes together."""
    chance: float
    """That a player wins who moves at random."""


def grade_in(row: Row) -> Grade:
    return Grade(row["best_moves"], row.get("solutions"), row["chance"])


Answer = TypeVar("Answer", bound="_Answer")


class _Answer:
    """An answer's fields are plain values, so that it makes a row of a data frame. Its query is no field."""

    if TYPE_CHECKING:
        _query: Query

        @property
        def position(self) -> Position: ...

    def _given_by(self: Answer, query: Query) -> Answer:
        vars(self)["_query"] = query
        return self

    def _row(self, part: Literal["line", "moves", "grade"]) -> Row:
        return _native.row(self._query, self.position._written, part)

    @cached_property
    def grade(self) -> Grade:
        """How hard the position is for a person."""
        return grade_in(self._row("grade"))

    def svg(self) -> str:
        """The position and its `line`, as a picture like those of the report."""
        return _native.svg(self._query, self.position._written)


@dataclass(frozen=True)
class ZumaAnswer(_Answer):
    """The fewest `steps` that clear a board, or -1, and the solver that is their `source`. It is true for a win."""

    board: str
    hand: str
    win: bool
    steps: int
    source: str = field(compare=False)

    @property
    def position(self) -> ZumaPosition:
        return ZumaPosition(self.board, self.hand)

    @cached_property
    def line(self) -> Line[ZumaMove]:
        """One shortest game, which is empty if the position is lost."""
        return line_from(self.position, self._row("line")["line"])

    @cached_property
    def moves(self) -> tuple[ZumaMove, ...]:
        """The legal moves with their values, best first."""
        return tuple(map(self.position._move, self._row("moves")["moves"]))

    def __bool__(self) -> bool:
        return self.win

    def _repr_html_(self) -> str | None:
        return self.line._drawn(self.position, _outcome(self))


@dataclass(frozen=True)
class FlipAnswer(_Answer):
    """Whether the player to move wins, in which case it is true."""

    board: str
    win: bool
    steps: int | None
    """Both players' moves under best play, if the `source` finds them."""
    source: str = field(compare=False)
    misere: bool

    @property
    def position(self) -> FlipPosition:
        return FlipPosition(self.board)

    @property
    def grundy(self) -> int | None:
        """The Sprague-Grundy value, or `None` under misère play."""
        return None if self.misere else self.position.grundy

    @cached_property
    def line(self) -> Line[FlipMove]:
        """One whole game under best play."""
        return line_from(self.position, self._row("line")["line"])

    @cached_property
    def moves(self) -> tuple[FlipMove, ...]:
        """The legal moves with their values, left to right."""
        return tuple(map(self.position._move, self._row("moves")["moves"]))

    def __bool__(self) -> bool:
        return self.win

    def _repr_html_(self) -> str | None:
        # Without steps, a line is no best game, and can have thousands of moves.
        line = Line[FlipMove]() if self.steps is None else self.line
        return line._drawn(self.position, f"{'misère ' if self.misere else ''}{_outcome(self)}")


def graded_answer(query: Query, row: Row) -> Any:
    fields = row["win"], row["steps"], row["source"]
    answer: ZumaAnswer | FlipAnswer = (
        ZumaAnswer(row["board"], row["hand"], *fields)
        if query.is_zuma
        else FlipAnswer(row["board"], *fields, query.misere)
    )
    vars(answer)["grade"] = grade_in(row)
    return answer._given_by(query)


def _outcome(answer: ZumaAnswer | FlipAnswer) -> str:
    has_steps = answer.steps is not None and answer.steps >= 0
    steps = f" in {answer.steps} step{'' if answer.steps == 1 else 's'}" if has_steps else ""
    return f"{'win' if answer.win else 'loss'}{steps} ({answer.source})"


@dataclass(frozen=True)
class Replay(Generic[OfGame, Move]):
    """The judgement of some moves. `win` and `steps` are the starting position's, under best play."""

    position: OfGame
    win: bool
    steps: int | None
    verdict: Literal["optimal", "suboptimal", "unfinished", "illegal", "unreadable"]
    first_mistake: int | None
    """The number, from 1, of the first move that is illegal or worse than the best."""
    line: Line[Move]
    """The moves up to any illegal one, with their values."""
    better: Move | None
    """A best move in the first mistake's place."""
    illegal: str | None
    """Why the move after `line` is illegal."""
    over: bool
    """Whether no move is left after `line`."""

    def _repr_html_(self) -> str | None:
        remarks = [("verdict", str(self.verdict))]
        if self.first_mistake:
            better = f"; better is {self.better._spoken}" if self.better else ""
            remarks.append(("first mistake", f"move {self.first_mistake}{better}"))
        if self.illegal:
            remarks.append((f"move {len(self.line) + 1} is illegal", self.illegal))
        return self.line._drawn(self.position, remarks=remarks)


def replay(query: Query, position: Position, line: WrittenLine) -> Replay[Any, Any]:
    row = _native.replay(query, position._written, _steps(line))
    played, mistake = line_from(position, row["line"]), row["first_mistake"]
    better = None
    if row["better"]:
        positions: list[Position] = [position, *(move.after for move in played)]
        better = positions[mistake - 1]._move(row["better"])
    verdict, illegal, over = row["verdict"], row["illegal"], row["over"]
    return Replay(position, row["win"], row["steps"], verdict, mistake, played, better, illegal, over)


def _steps(line: object) -> object:
    """A line in the forms that the library reads."""
    if isinstance(line, bytes | bytearray):
        return line.decode(errors="replace")
    if isinstance(line, str | Integral):
        return _arguments.text("line", str(line))
    if not isinstance(line, Iterable) or isinstance(line, Mapping | Set):
        raise ValueError(f"the line is missing, or is no sequence of moves: {line!r:.40}")
    return [dict(move) if isinstance(move, Mapping) else str(move) for move in line]
