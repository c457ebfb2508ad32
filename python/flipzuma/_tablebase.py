"""A set of tables, and every question that can be put to it."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _answers, _arguments, _judging, _native, _sampling, _studies
from ._answers import FlipAnswer, Query, Replay, WrittenLine, ZumaAnswer
from ._arguments import Progress, limits
from ._columns import Column, Columns
from ._judging import Case, Judgement
from ._positions import FlipMove, FlipPosition, ZumaMove, ZumaPosition, flip_position, zuma_position
from ._studies import Audit, Report, TableInfo, Verification

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def open_tablebase(
    folder: str | PathLike[str] | None = None, *, cache_size: int | str | None = None, threads: int | None = None
) -> Tablebase:
    """Lists the tables in a folder: by default `FLIPZUMA_TABLES`, else `./tables`, else your data folder.

    `cache_size` bounds the memory that lookups keep, in bytes or as in `"512M"`. `threads` is for passes over a table.
    """
    path = None if folder is None else Path(folder)
    if path is not None and not path.exists():
        warnings.warn(f"the tables folder {path} does not exist", stacklevel=2)
    return Tablebase(_native.Handle(path, _arguments.size("cache_size", cache_size), _arguments.threads(threads)))


class Tablebase:
    """What `open_tablebase` gives. It can be shared by threads, forked and pickled.

    `solver` is as on the command line, and `budget` bounds the positions that a search may visit.
    `max_board`, `max_hand` and `max_len` pick a table, or a part of one.
    """

    def __init__(self, handle: _native.Handle) -> None:
        self._opened: _native.Handle | None = handle
        self.folder = handle.folder

    def close(self) -> None:
        """Lets go of the files and the cache. Answers and samples that you keep hold on to them."""
        self._opened = None

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        files = "closed" if self._opened is None else ", ".join(self._opened.files()) or "no tables"
        return f"<Tablebase {self.folder}: {files}>"

    @property
    def _handle(self) -> _native.Handle:
        if self._opened is None:
            raise ValueError("the tablebase is closed")
        return self._opened

    def _query(self, is_zuma: bool, solver: str = "auto", misere: bool = False, budget: int | None = None) -> Query:
        solver, budget = _arguments.text("solver", solver), _arguments.optional_whole("budget", budget)
        return Query(self._handle, is_zuma, solver, bool(misere), budget)

    def _warn_of_unreadable_tables(self) -> None:
        for cause in self._handle.passed_over():
            warnings.warn(f"{cause}; another table answered", stacklevel=3)

    # One position

    def zuma(
        self, board: ZumaPosition | str, hand: str | None = None, *, solver: str = "auto", budget: int | None = None
    ) -> ZumaAnswer:
        """The answer to a board and a hand, or to a `ZumaPosition`."""
        position, query = zuma_position(board, hand), self._query(True, solver, budget=budget)
        answer = ZumaAnswer(position, *_native.answer(query, position._written), query)
        self._warn_of_unreadable_tables()
        return answer

    def flip(
        self, board: FlipPosition | str, *, misere: bool = False, solver: str = "auto", budget: int | None = None
    ) -> FlipAnswer:
        """The answer to a Flip board. Under `misere`, the player who cannot move wins."""
        position, query = flip_position(board), self._query(False, solver, misere, budget)
        answer = FlipAnswer(position, *_native.answer(query, position._written), query.misere, query)
        self._warn_of_unreadable_tables()
        return answer

    def minimal_hands(self, board: str, *, max_hand: int = 5) -> list[str]:
        """Each hand that clears a Zuma board while no part of it does, smallest first. All of its balls are played."""
        board, max_hand = _arguments.text("board", board), _arguments.whole("max_hand", max_hand)
        return _native.minimal_hands(self._query(True), board, max_hand)

    def replay_zuma(self, board: ZumaPosition | str, hand: str | None = None, *, line: WrittenLine) -> Replay[ZumaMove]:
        """Plays a line such as `"W9 B6"`, and finds its first mistake."""
        return _answers.replay(self._query(True), zuma_position(board, hand), line)

    def replay_flip(self, board: FlipPosition | str, *, line: WrittenLine, misere: bool = False) -> Replay[FlipMove]:
        """Plays both players' moves, such as `[1, 4]`, and finds the first mistake."""
        return _answers.replay(self._query(False, misere=misere), flip_position(board), line)

    # Columns. A missing or bad value raises a ValueError that names its row, and so does "" without allow_empty.

    def zuma_steps(
        self,
        boards: Column,
        hands: Column,
        *,
        solver: str = "auto",
        budget: int | None = None,
        allow_empty: bool = False,
    ) -> NDArray[np.int64]:
        """The fewest steps of each position, and -1 for a lost one. An empty string needs `allow_empty`."""
        query, columns = self._query(True, solver, budget=budget), Columns(boards=boards, hands=hands)
        steps = columns.answer_in_bulk(
            lambda boards, hands: _native.zuma_steps(query, boards, hands, bool(allow_empty))
        )
        self._warn_of_unreadable_tables()
        return steps.astype("int64")

    def flip_wins(
        self,
        boards: Column,
        *,
        misere: bool = False,
        solver: str = "auto",
        budget: int | None = None,
        allow_empty: bool = False,
    ) -> NDArray[np.bool_]:
        """Whether the player to move wins each board. An empty string needs `allow_empty`."""
        query = self._query(False, solver, misere, budget)
        wins = Columns(boards=boards).answer_in_bulk(lambda boards: _native.flip_wins(query, boards, bool(allow_empty)))
        self._warn_of_unreadable_tables()
        return wins.astype("bool")

    def replay_zuma_many(
        self, boards: Column, hands: Column, lines: Column, *, allow_empty: bool = False
    ) -> list[Replay[ZumaMove]]:
        """`replay_zuma` for each row."""

        def replay(board: object, hand: object, line: WrittenLine) -> Replay[ZumaMove]:
            board = _native.cell_text(board, "board", bool(allow_empty))
            return self.replay_zuma(board, _native.cell_text(hand, "hand", bool(allow_empty)), line=line)

        return Columns(boards=boards, hands=hands, lines=lines).answer_each(replay)

    def replay_flip_many(
        self, boards: Column, lines: Column, *, misere: bool = False, allow_empty: bool = False
    ) -> list[Replay[FlipMove]]:
        """`replay_flip` for each row."""

        def replay(board: object, line: WrittenLine) -> Replay[FlipMove]:
            return self.replay_flip(_native.cell_text(board, "board", bool(allow_empty)), line=line, misere=misere)

        return Columns(boards=boards, lines=lines).answer_each(replay)

    # Samples

    def sample_zuma(
        self,
        count: int | None,
        *,
        seed: int = 0,
        length: int | range | None = None,
        hand_size: int | range | None = None,
        steps: int | range | None = None,
        win: bool | None = None,
        near_miss: bool = False,
        reduced: bool = False,
        beats: str | None = None,
        needs: Literal["absent-colour", "late-split"] | None = None,
        colours: str | None = None,
        each: Literal["length", "steps"] | None = None,
        max_board: int | None = None,
        max_hand: int | None = None,
        progress: Progress = None,
    ) -> Iterator[ZumaAnswer]:
        """Up to `count` distinct matches, drawn uniformly, or all of them in order if it is `None`.

        The filters and the rows are those of `flipzuma export zuma`.
        """
        query = self._query(True)
        wish = _sampling.wish(count, seed, each, length, steps, win, near_miss, reduced) | {
            "is_zuma": True,
            "limits": limits(max_board=max_board, max_hand=max_hand),
            "hand_size": _arguments.span("hand_size", hand_size),
            "beats": _arguments.optional_text("rule to beat", beats),
            "needs": _arguments.optional_text("need", needs),
            "colours": _arguments.optional_text("colours", colours),
        }
        drawn = _sampling.drawn(_native.select(query.handle, wish, _arguments.callback(progress)))
        return (ZumaAnswer(zuma_position(*position), *answer, query) for position, answer in drawn)

    def sample_flip(
        self,
        count: int | None,
        *,
        seed: int = 0,
        length: int | range | None = None,
        steps: int | range | None = None,
        win: bool | None = None,
        near_miss: bool = False,
        reduced: bool = False,
        misere: bool = False,
        each: Literal["length", "steps"] | None = None,
        max_len: int | None = None,
    ) -> Iterator[FlipAnswer]:
        """The same as `sample_zuma`, for `flipzuma export flip`."""
        query = self._query(False, misere=misere)
        wish = _sampling.wish(count, seed, each, length, steps, win, near_miss, reduced)
        wish |= {"is_zuma": False, "limits": limits(max_len), "misere": query.misere}
        drawn = _sampling.drawn(_native.select(query.handle, wish, None))
        return (FlipAnswer(FlipPosition(board), *answer, query.misere, query) for (board, _), answer in drawn)

    # Solutions

    def judge(
        self,
        solve: Callable[..., object],
        problem: Literal[293, 294, 488] = 488,
        *,
        cases: int = 6000,
        leetcode: bool = False,
        colours: str | None = None,
        seed: int = 0,
        max_board: int | None = None,
        max_hand: int | None = None,
        max_len: int | None = None,
        progress: Progress = None,
    ) -> Judgement:
        """Calls `solve(board, hand)`, or for Flip `solve(board)`, on about so many `cases`, until it fails.

        It runs on this thread, with no time limit. `leetcode` keeps to the problem's published limits.
        """
        count, part = _arguments.whole("cases", cases, 1, 10_000_000), limits(max_len, max_board, max_hand)
        return _judging.judge(
            self._handle, _judging.cases(problem, count, part, leetcode, colours, seed), solve, progress
        )

    def suite(
        self,
        problem: Literal[293, 294, 488] = 488,
        *,
        cases: int = 60,
        leetcode: bool = False,
        colours: str | None = None,
        seed: int = 0,
        max_board: int | None = None,
        max_hand: int | None = None,
        max_len: int | None = None,
    ) -> list[Case]:
        """A few cases that catch as many mistakes as they can."""
        count, part = _arguments.whole("cases", cases, 1, 100_000), limits(max_len, max_board, max_hand)
        return _judging.suite(self._handle, _judging.cases(problem, count, part, leetcode, colours, seed))

    # Whole tables

    def zuma_census(self, *, max_board: int | None = None, max_hand: int | None = None) -> dict[str, NDArray[Any]]:
        """The columns `length`, `hand_size`, `steps` and `positions`, whose counts are exact Python integers."""
        rows = _native.zuma_census(self._handle, limits(max_board=max_board, max_hand=max_hand))
        return _studies.census_columns(rows, "positions")

    def flip_census(self, *, max_len: int | None = None) -> dict[str, NDArray[Any]]:
        """The columns `rule`, `length`, `win`, `steps` and `boards`, whose counts are exact Python integers."""
        return _studies.census_columns(_native.flip_census(self._handle, limits(max_len)), "boards")

    def info(self) -> list[TableInfo]:
        """Describes each table."""
        return [TableInfo(**row) for row in _native.info(self._handle)]

    def audit(
        self, rule: str, *, max_board: int | None = None, max_hand: int | None = None, progress: Progress = None
    ) -> Audit:
        """Compares `"split-pair"`, `"own-colour"` or `"complete-run"` with the table, on every position."""
        rule, part = _arguments.text("rule", rule), limits(max_board=max_board, max_hand=max_hand)
        return _studies.audit_in(_native.audit(self._handle, rule, part, _arguments.callback(progress)))

    def verify(
        self, *, deep: bool = False, exhaustive: bool = False, seed: int = 0, progress: Progress = None
    ) -> list[Verification]:
        """Checks each table's bytes; with `deep` also a sample of its values, and with `exhaustive` all of them.

        A table that fails raises `DamagedTableError`.
        """
        seed, callback = _arguments.whole("seed", seed), _arguments.callback(progress)
        rows = _native.verify(self._handle, bool(deep), bool(exhaustive), seed, callback)
        return list(map(_studies.verification_in, rows))

    def report(
        self,
        *,
        max_board: int | None = None,
        max_hand: int | None = None,
        max_len: int | None = None,
        progress: Progress = None,
    ) -> Report:
        """Computes the research report, which needs a table of each game."""
        return Report(_native.Report(self._handle, limits(max_len, max_board, max_hand), _arguments.callback(progress)))
