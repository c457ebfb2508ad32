"""What the tables say of one position, and of someone's moves from it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple

from . import _drawing, _native
from ._positions import FlipMove, FlipPosition, Line, Move, Position, ZumaMove, ZumaPosition, line_from

WrittenLine = str | Iterable[ZumaMove | FlipMove | str | int | Mapping[str, Any]]
"""`"W9 B6"`, or its moves one by one: as objects, texts, Flip indices, or the command line's JSON objects."""


class Query(NamedTuple):
    """Which tables answer, and how."""

    handle: _native.Handle
    is_zuma: bool
    solver: str = "auto"
    misere: bool = False
    budget: int | None = None


@dataclass(frozen=True)
class ZumaAnswer:
    """The fewest `steps` that clear a board, or -1, and the solver that is their `source`."""

    position: ZumaPosition
    win: bool
    steps: int
    source: str
    _query: Query = field(repr=False, compare=False)

    @property
    def board(self) -> str:
        return self.position.board

    @property
    def hand(self) -> str:
        return self.position.hand

    @cached_property
    def line(self) -> Line[ZumaMove]:
        """One shortest game, which is empty if the position is lost."""
        return line_from(self.position, _native.row(self._query, self.position._written, moves=False)["line"])

    @cached_property
    def moves(self) -> tuple[ZumaMove, ...]:
        """The legal moves with their values, best first."""
        return tuple(map(self.position._move, _native.row(self._query, self.position._written, moves=True)["moves"]))

    def _repr_html_(self) -> str:
        return _drawn(self)


@dataclass(frozen=True)
class FlipAnswer:
    """Whether the player to move wins. `steps` counts both players' moves, if the `source` finds it."""

    position: FlipPosition
    win: bool
    steps: int | None
    source: str
    misere: bool
    _query: Query = field(repr=False, compare=False)

    @property
    def board(self) -> str:
        return self.position.board

    @property
    def grundy(self) -> int | None:
        """The Sprague-Grundy value, or `None` under misère play."""
        return None if self.misere else self.position.grundy

    @cached_property
    def line(self) -> Line[FlipMove]:
        """One whole game under best play."""
        return line_from(self.position, _native.row(self._query, self.position._written, moves=False)["line"])

    @cached_property
    def moves(self) -> tuple[FlipMove, ...]:
        """The legal moves with their values, left to right."""
        return tuple(map(self.position._move, _native.row(self._query, self.position._written, moves=True)["moves"]))

    def _repr_html_(self) -> str:
        return _drawn(self)


def _drawn(answer: ZumaAnswer | FlipAnswer) -> str:
    has_steps = answer.steps is not None and answer.steps >= 0
    steps = f" in {answer.steps} step{'' if answer.steps == 1 else 's'}" if has_steps else ""
    caption = f"{'win' if answer.win else 'loss'}{steps} ({answer.source})"
    # Without steps, a line is no best game, and can have thousands of moves.
    return _drawing.table([(caption, answer.position._repr_html_()), *(answer.line._pictures() if has_steps else ())])


@dataclass(frozen=True)
class Replay(Generic[Move]):
    """The judgement of some moves. `win` and `steps` are the starting position's, under best play."""

    position: Position
    win: bool
    steps: int | None
    verdict: Literal["optimal", "suboptimal", "unfinished", "illegal"]
    first_mistake: int | None
    """The number, from 1, of the first move that is illegal or worse than the best."""
    line: Line[Move]
    """The moves up to any illegal one, with their values."""
    better: Move | None
    """A best move in the first mistake's place."""
    illegal: str | None
    """Why the move after `line` is illegal."""

    def _repr_html_(self) -> str:
        mistake = self.first_mistake and f"move {self.first_mistake} is the first mistake"
        remarks = [mistake, self.illegal, self.better and f"better is {self.better}"]
        verdict = self.verdict, _drawing.words("; ".join(str(remark) for remark in remarks if remark))
        return _drawing.table([("start", self.position._repr_html_()), *self.line._pictures(), verdict])


def replay(query: Query, position: Position, line: WrittenLine) -> Replay[Any]:
    if not isinstance(line, Iterable) or isinstance(line, bytes | Mapping):
        raise ValueError(f"the line is missing, or holds no moves: {line!r:.40}")
    steps = line if isinstance(line, str) else [dict(it) if isinstance(it, Mapping) else str(it) for it in line]
    row = _native.replay(query, position._written, steps)
    played, mistake = line_from(position, row["line"]), row["first_mistake"]
    better = row["better"] and (played[mistake - 2].after if mistake > 1 else position)._move(row["better"])
    return Replay(position, row["win"], row["steps"], row["verdict"], mistake, played, better, row["illegal"])
