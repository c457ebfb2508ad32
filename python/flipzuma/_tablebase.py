"""A set of tables, and every question that can be put to it."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from . import _answers, _arguments, _judging, _native, _sampling, _studies
from ._answers import FlipAnswer, Query, Replay, WrittenLine, ZumaAnswer
from ._arguments import Progress, limits
from ._columns import Column, Columns, cell_line, cell_text
from ._handle import Handle
from ._judging import Case, Judgement
from ._positions import FlipMove, FlipPosition, Row, ZumaMove, ZumaPosition, flip_position, zuma_position
from ._scan import Scan
from ._studies import Audit, Report, TableInfo, Verification

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._native import _Answer, _Written
    from ._sampling import FlipFilters, ZumaFilters


def open_tablebase(
    folder: str | PathLike[str] | None = None, *, cache_size: int | str | None = None, threads: int | None = None
) -> Tablebase:
    """Lists the tables in a folder: by default `FLIPZUMA_TABLES`, else `./tables`, else your data folder.

    `cache_size` bounds the memory that lookups keep, in bytes or as in `"512M"`. `threads` is for passes over a table.
    """
    return Tablebase(folder, cache_size=cache_size, threads=threads)


class Tablebase:
    """What `open_tablebase` gives. It can be shared by threads, forked and pickled.

    `solver` is as on the command line, and `budget` bounds the positions that a search may visit.
    `max_board`, `max_hand` and `max_len` pick a table, or a part of one.
    """

    def __init__(
        self,
        folder: str | PathLike[str] | None = None,
        *,
        cache_size: int | str | None = None,
        threads: int | None = None,
    ) -> None:
        path, cache_size = _arguments.path(folder), _arguments.size("cache_size", cache_size)
        if path is not None and not path.exists():
            warnings.warn(f"the tables folder {path} does not exist", stacklevel=3)
        self._opened: Handle | None = Handle.open(path, cache_size, _arguments.threads(threads))
        self.folder = self._opened.folder
        self._usual_queries = {game: self._new_query(game, "auto", False, None) for game in ("flip", "zuma")}

    def close(self) -> None:
        """Lets go of the files and the cache. Answers and samples that you keep hold on to them."""
        self._opened, self._usual_queries = None, {}

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        files = "closed" if self._opened is None else ", ".join(self._opened.files()) or "no tables"
        return f"<Tablebase {self.folder}: {files}>"

    @property
    def _handle(self) -> Handle:
        if self._opened is None:
            raise ValueError("the tablebase is closed")
        return self._opened

    def _query(
        self, game: Literal["flip", "zuma"], solver: str = "auto", misere: bool = False, budget: int | None = None
    ) -> Query:
        is_usual = solver == "auto" and misere is False and budget is None
        return (is_usual and self._usual_queries.get(game)) or self._new_query(game, solver, misere, budget)

    def _new_query(self, game: str, solver: str, misere: bool, budget: int | None) -> Query:
        solver, budget = _arguments.text("solver", solver), _arguments.optional_whole("budget", budget)
        return Query(self._handle, game == "zuma", solver, _arguments.flag("misere", misere), budget)

    # One position

    def zuma(
        self, board: ZumaPosition | str, hand: str | None = None, *, solver: str = "auto", budget: int | None = None
    ) -> ZumaAnswer:
        """The answer to a board and a hand, or to a `ZumaPosition`."""
        if isinstance(board, ZumaPosition):
            board, hand = zuma_position(board, hand)._written
        return self._query("zuma", solver, False, budget).answer(ZumaAnswer, board, hand)

    def flip(
        self, board: FlipPosition | str, *, misere: bool = False, solver: str = "auto", budget: int | None = None
    ) -> FlipAnswer:
        """The answer to a Flip board. Under `misere`, the player who cannot move wins."""
        board = board.board if isinstance(board, FlipPosition) else board
        return self._query("flip", solver, misere, budget).answer(FlipAnswer, board, None)

    def minimal_hands(self, board: str, *, max_hand: int = 5) -> list[str]:
        """Each hand that clears a Zuma board while no part of it does, smallest first. All of its balls are played."""
        board, max_hand = _arguments.text("board", board), _arguments.whole("max_hand", max_hand)
        return _native.minimal_hands(self._query("zuma"), board, max_hand)

    def replay_zuma(
        self, board: ZumaPosition | str, hand: str | None = None, *, line: WrittenLine
    ) -> Replay[ZumaPosition, ZumaMove]:
        """Plays a line such as `"W9 B6"`, and finds its first mistake. Text is read by its last run of moves."""
        return _answers.replay(self._query("zuma"), zuma_position(board, hand), line)

    def replay_flip(
        self, board: FlipPosition | str, *, line: WrittenLine, misere: bool = False
    ) -> Replay[FlipPosition, FlipMove]:
        """Plays both players' moves, such as `[1, 4]`, and finds the first mistake."""
        return _answers.replay(self._query("flip", misere=misere), flip_position(board), line)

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
        query, columns = self._query("zuma", solver, budget=budget), Columns(boards=boards, hands=hands)
        steps = columns.answer_in_bulk(
            lambda boards, hands: _native.zuma_steps(query, boards, hands, _arguments.flag("allow_empty", allow_empty))
        )
        query.handle.warn_of_unreadable_tables()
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
        query = self._query("flip", solver, misere, budget)
        wins = Columns(boards=boards).answer_in_bulk(
            lambda boards: _native.flip_wins(query, boards, _arguments.flag("allow_empty", allow_empty))
        )
        query.handle.warn_of_unreadable_tables()
        return wins.astype("bool")

    def replay_zuma_many(
        self, boards: Column, hands: Column, lines: Column, *, allow_empty: bool = False
    ) -> list[Replay[ZumaPosition, ZumaMove]]:
        """`replay_zuma` for each row."""

        def replay(board: object, hand: object, line: WrittenLine) -> Replay[ZumaPosition, ZumaMove]:
            position = ZumaPosition(cell_text(board, "board", allow_empty), cell_text(hand, "hand", allow_empty))
            return self.replay_zuma(position, line=cell_line(line))

        return Columns(boards=boards, hands=hands, lines=lines).answer_each(replay)

    def replay_flip_many(
        self, boards: Column, lines: Column, *, misere: bool = False, allow_empty: bool = False
    ) -> list[Replay[FlipPosition, FlipMove]]:
        """`replay_flip` for each row."""

        def replay(board: object, line: WrittenLine) -> Replay[FlipPosition, FlipMove]:
            return self.replay_flip(
                cell_text(board, "board", allow_empty), line=cell_line(line), misere=misere
            )

        return Columns(boards=boards, lines=lines).answer_each(replay)

    # Many positions of one kind

    def sample_zuma(
        self,
        count: int | None,
        *,
        each: str | Sequence[str] | None = None,
        shortest: bool = False,
        progress: Progress = None,
        **filters: Unpack[ZumaFilters],
    ) -> Iterator[ZumaAnswer]:
        """Up to `count` distinct matches, drawn uniformly, or all of them in order if it is `None`.

        `shortest` takes those with the shortest boards instead. `each` takes so many for each `"length"`, for each
        number of `"steps"`, or for both. The filters and the rows are those of `flipzuma export zuma`: `length`,
        `hand_size`, `steps`, `win`, `near_miss`, `minimal`, `subtle`, `beats`, `needs`, `colours`, `reduced`,
        `scramble`, `seed`, `max_board` and `max_hand`. `leetcode` keeps to the problem's published limits.
        """
        query = self._query("zuma")
        drawn = self._drawn(_sampling.zuma_wish(filters), count, each, shortest, progress)
        return (ZumaAnswer(board, hand or "", *answer)._given_by(query) for (board, hand), answer in drawn)

    def sample_flip(
        self,
        count: int | None,
        *,
        each: str | Sequence[str] | None = None,
        shortest: bool = False,
        **filters: Unpack[FlipFilters],
    ) -> Iterator[FlipAnswer]:
        """The same as `sample_zuma`, with the filters `length`, `steps`, `win`, `near_miss`, `misere`, `reduced`,
        `scramble`, `seed`, `leetcode` and `max_len`.
        """
        query = self._query("flip", misere=filters.get("misere", False))
        drawn = self._drawn(_sampling.flip_wish(filters), count, each, shortest, None)
        return (FlipAnswer(board, *answer, query.misere)._given_by(query) for (board, _), answer in drawn)

    def _drawn(
        self, wish: Row, count: int | None, each: str | Sequence[str] | None, shortest: bool, progress: Progress
    ) -> Iterator[tuple[_Written, _Answer]]:
        count, shortest = _arguments.optional_whole("count", count), _arguments.flag("shortest", shortest)
        strata, callback = _arguments.names("each", each), _arguments.callback(progress)
        return _sampling.drawn(_native.select(self._handle, wish, count, shortest, strata, callback))

    def count_zuma(self, *, progress: Progress = None, **filters: Unpack[ZumaFilters]) -> int:
        """How many positions match the filters of `sample_zuma`."""
        return _native.count(self._handle, _sampling.zuma_wish(filters), _arguments.callback(progress))

    def count_flip(self, *, progress: Progress = None, **filters: Unpack[FlipFilters]) -> int:
        """How many boards match the filters of `sample_flip`."""
        return _native.count(self._handle, _sampling.flip_wish(filters), _arguments.callback(progress))

    def scan_zuma(
        self,
        *,
        shard: tuple[int, int] = (0, 1),
        grade: bool = False,
        split: Sequence[float] | None = None,
        progress: Progress = None,
        **filters: Unpack[ZumaFilters],
    ) -> Scan:
        """Every match of the filters of `sample_zuma`, for DuckDB, polars or pyarrow.

        The columns are `board`, `hand`, `steps`, `length`, `hand_size` and `colours`, which counts those on the board.
        `grade` adds `best_moves`, `solutions` and `chance`, and shares such as `split=(80, 10, 10)` add `split`.
        The shards `(0, n)` to `(n - 1, n)` hold each match once between them.
        """
        return Scan(self._handle, _sampling.zuma_wish(filters), shard, grade, split, progress)

    def scan_flip(
        self,
        *,
        shard: tuple[int, int] = (0, 1),
        grade: bool = False,
        split: Sequence[float] | None = None,
        **filters: Unpack[FlipFilters],
    ) -> Scan:
        """The same for Flip, with the columns `board`, `win`, `steps`, `length` and `grundy`."""
        return Scan(self._handle, _sampling.flip_wish(filters), shard, grade, split)

    def puzzles_zuma(
        self, count: int = 20, *, unique: bool = False, progress: Progress = None, **filters: Unpack[ZumaFilters]
    ) -> list[ZumaAnswer]:
        """Wins from the easiest to the hardest by their `grade.chance`, as from `flipzuma puzzle zuma`.

        `unique` keeps to those with one solution. If too few boards match, it gives them all.
        """
        return self._puzzles(self._query("zuma"), _sampling.zuma_wish(filters), count, unique, progress)

    def puzzles_flip(
        self, count: int = 20, *, unique: bool = False, progress: Progress = None, **filters: Unpack[FlipFilters]
    ) -> list[FlipAnswer]:
        """The same for Flip, where `unique` means one best move up to the mirror."""
        query = self._query("flip", misere=filters.get("misere", False))
        return self._puzzles(query, _sampling.flip_wish(filters), count, unique, progress)

    def _puzzles(self, query: Query, wish: Row, count: int, unique: bool, progress: Progress) -> list[Any]:
        count, unique = _arguments.whole("count", count), _arguments.flag("unique", unique)
        rows = _native.puzzles(query.handle, wish, count, unique, _arguments.callback(progress))
        return [_answers.graded_answer(query, row) for row in rows]

    # Solutions

    def judge_zuma(
        self,
        solve: Callable[[str, str], object],
        *,
        cases: int = 6000,
        leetcode: bool = False,
        colours: str | None = None,
        seed: int = 0,
        max_board: int | None = None,
        max_hand: int | None = None,
        progress: Progress = None,
    ) -> Judgement[ZumaPosition]:
        """Calls `solve(board, hand)` for the fewest steps or -1, on about so many `cases`, until it fails.

        It runs on this thread, with no time limit. `leetcode` keeps to the problem's published limits.
        """
        chosen = _judging.zuma_cases(cases, leetcode, colours, seed, limits(max_board=max_board, max_hand=max_hand))
        return _judging.judge(self._handle, chosen, solve, progress)

    def judge_flip(
        self,
        solve: Callable[[str], object],
        *,
        problem: Literal[293, 294] = 294,
        cases: int = 6000,
        leetcode: bool = False,
        seed: int = 0,
        max_len: int | None = None,
        progress: Progress = None,
    ) -> Judgement[FlipPosition]:
        """The same for `solve(board)`, which gives a `bool` in problem 294, and a list of boards in 293."""
        return _judging.judge(
            self._handle, _judging.flip_cases(problem, cases, leetcode, seed, limits(max_len)), solve, progress
        )

    def suite_zuma(
        self,
        cases: int = 60,
        *,
        leetcode: bool = False,
        colours: str | None = None,
        seed: int = 0,
        max_board: int | None = None,
        max_hand: int | None = None,
    ) -> list[Case[ZumaPosition]]:
        """A few cases that catch as many mistakes as they can."""
        chosen = _judging.zuma_cases(cases, leetcode, colours, seed, limits(max_board=max_board, max_hand=max_hand))
        return _judging.suite(self._handle, chosen)

    def suite_flip(
        self,
        cases: int = 60,
        *,
        problem: Literal[293, 294] = 294,
        leetcode: bool = False,
        seed: int = 0,
        max_len: int | None = None,
    ) -> list[Case[FlipPosition]]:
        """The same for Flip."""
        return _judging.suite(self._handle, _judging.flip_cases(problem, cases, leetcode, seed, limits(max_len)))

    # Whole tables

    def zuma_census(
        self, *, by: str | Sequence[str] | None = None, max_board: int | None = None, max_hand: int | None = None
    ) -> dict[str, NDArray[Any]]:
        """The columns `length`, `hand_size`, `steps` and `positions`, whose counts are exact Python integers.

        `by` names the columns to keep, which may also be `win` and `colours`, and sums over the rest.
        """
        columns = _arguments.names("by", ("length", "hand_size", "steps") if by is None else by)
        rows = _native.totals(self._query("zuma"), limits(max_board=max_board, max_hand=max_hand), columns)
        return _studies.census_columns(rows, "positions")

    def flip_census(
        self, *, by: str | Sequence[str] | None = None, misere: bool = False, max_len: int | None = None
    ) -> dict[str, NDArray[Any]]:
        """The columns `rule`, `length`, `win`, `steps` and `boards`, whose counts are exact Python integers.

        `by` names the columns to keep. Without `rule` among them, `misere` chooses the one that is counted.
        """
        columns = _arguments.names("by", ("rule", "length", "win", "steps") if by is None else by)
        rows = _native.totals(self._query("flip", misere=misere), limits(max_len), columns)
        return _studies.census_columns(rows, "boards")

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
        rows = _native.verify(
            self._handle, _arguments.flag("deep", deep), _arguments.flag("exhaustive", exhaustive), seed, callback
        )
        return list(map(_studies.verification_in, rows))

    def report(
        self,
        game: Literal["flip", "zuma"] | None = None,
        *,
        max_board: int | None = None,
        max_hand: int | None = None,
        max_len: int | None = None,
        progress: Progress = None,
    ) -> Report:
        """Computes the research report, on one game or both. It needs a table of each that it covers."""
        part, callback = limits(max_len, max_board, max_hand), _arguments.callback(progress)
        return Report(_native.Report(self._handle, _arguments.optional_text("game", game), part, callback))
