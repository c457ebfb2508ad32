"""Judging a function in this process."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from . import _arguments, _native
from ._arguments import Limits, Progress
from ._positions import FlipMove, Line, OfGame, Row, ZumaMove, line_from, position_in


@dataclass(frozen=True)
class Case(Generic[OfGame]):
    """A position, the answer that its problem expects, and what it is there to catch."""

    position: OfGame
    expected: int | bool | list[str]
    reason: str


@dataclass(frozen=True)
class Counterexample(Case[OfGame]):
    """A case that a function failed on."""

    got: object
    """What the function returned, or the exception that it raised."""
    line: Line[ZumaMove | FlipMove]
    """One best game. Problem 293 has none."""

    def _repr_html_(self) -> str | None:
        remarks = [("expected", repr(self.expected)), ("got", f"{self.got!r:.200}"), ("why this case", self.reason)]
        return self.line._drawn(self.position, remarks=remarks)


@dataclass(frozen=True)
class Judgement(Generic[OfGame]):
    """How a function did. It is true just if the function passed."""

    verdict: Literal["passed", "wrong", "crashed", "unreadable"]
    checked: int
    counterexample: Counterexample[OfGame] | None
    behaves_like: str | None
    """A pruning rule that gives the same wrong answers."""
    exhaustive: str | None = field(repr=False)
    sampled: str | None = field(repr=False)
    slowest: tuple[OfGame, float] | None = field(repr=False)
    """The slowest of its right answers, with the seconds."""
    bug: str | None = None
    """A common bug that gives the same wrong answers, such as `no-cascade`."""

    def __bool__(self) -> bool:
        return self.verdict == "passed"


def zuma_cases(count: int, leetcode: bool, colours: str | None, seed: int, limits: Limits) -> Row:
    return _cases(488, count, leetcode, seed, limits) | {"colours": _arguments.optional_text("colours", colours)}


def flip_cases(problem: int, count: int, leetcode: bool, seed: int, limits: Limits) -> Row:
    return _cases(_arguments.whole("problem", problem, 293, 294), count, leetcode, seed, limits) | {"colours": None}


def _cases(problem: int, count: int, leetcode: bool, seed: int, limits: Limits) -> Row:
    return {
        "problem": str(problem),
        "count": _arguments.whole("cases", count, 1, 1_000_000),
        "limits": limits,
        "leetcode": _arguments.flag("leetcode", leetcode),
        "seed": _arguments.whole("seed", seed),
    }


def suite(handle: _native.Handle, chosen: Row) -> list[Case[Any]]:
    return [Case(position_in(row), row["expected"], row["reason"]) for row in _native.suite(handle, chosen)]


def judge(handle: _native.Handle, chosen: Row, solve: Callable[..., object], progress: Progress) -> Judgement[Any]:
    if not callable(solve):
        raise ValueError(f"a function is needed, such as Solution().findMinStep, not {solve!r:.40}")
    results: dict[tuple[str, str | None], object] = {}

    def call(board: str, hand: str | None) -> object:
        try:
            result = solve(board) if hand is None else solve(board, hand)
        except (Exception, SystemExit) as error:
            result = error
        results.setdefault((board, hand), result)
        return result

    row = _native.judge(handle, chosen, call, _arguments.callback(progress))
    verdict, counterexample = row["verdict"], None
    if case := row["counterexample"]:
        position = position_in(case)
        got, line = results[position._written], line_from(position, case.get("line", ()))
        counterexample = Counterexample(position, case["expected"], case["reason"], got, line)
        # To the library, any value that is no answer is a crash.
        if verdict == "crashed" and not isinstance(got, BaseException):
            verdict = "unreadable"
    slowest = row["slowest"] and (position_in(row["slowest"]), row["slowest"]["seconds"])
    coverage = row.get("exhaustive"), row.get("sampled")
    return Judgement(verdict, row["checked"], counterexample, row["behaves_like"], *coverage, slowest, row["bug"])
