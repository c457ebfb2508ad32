"""Positions drawn from a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _arguments, _native
from ._positions import Row

if TYPE_CHECKING:
    from ._native import _Answer, _Written

_FIRST_BATCH, _LARGEST_BATCH = 16, 1 << 14


class _Filters(TypedDict, total=False):
    seed: int
    length: int | range | None
    steps: int | range | None
    win: bool | None
    near_miss: bool
    reduced: bool
    scramble: bool
    leetcode: bool


class ZumaFilters(_Filters, total=False):
    hand_size: int | range | None
    beats: str | None
    needs: Literal["absent-colour", "late-split"] | None
    colours: str | None
    minimal: bool
    subtle: bool
    max_board: int | None
    max_hand: int | None


class FlipFilters(_Filters, total=False):
    misere: bool
    max_len: int | None


def _wish(filters: _Filters, known: frozenset[str]) -> Row:
    """The filters that both games have."""
    if unknown := filters.keys() - known:
        raise TypeError(f"{min(unknown)} is no filter; the filters are {', '.join(sorted(known))}")
    win, flags = filters.get("win"), ("near_miss", "reduced", "scramble", "leetcode", "minimal", "subtle", "misere")
    return {
        "seed": _arguments.whole("seed", filters.get("seed", 0)),
        "length": _arguments.span("length", filters.get("length")),
        "steps": _arguments.span("steps", filters.get("steps")),
        "win": None if win is None else _arguments.flag("win", win),
    } | {name: _arguments.flag(name, filters.get(name, False)) for name in flags}


def zuma_wish(filters: ZumaFilters) -> Row:
    return _wish(filters, ZumaFilters.__optional_keys__) | {
        "is_zuma": True,
        "limits": _arguments.limits(None, filters.get("max_board"), filters.get("max_hand")),
        "hand_size": _arguments.span("hand_size", filters.get("hand_size")),
        "beats": _arguments.optional_text("rule to beat", filters.get("beats")),
        "needs": _arguments.optional_text("need", filters.get("needs")),
        "colours": _arguments.optional_text("colours", filters.get("colours")),
    }


def flip_wish(filters: FlipFilters) -> Row:
    limits = _arguments.limits(filters.get("max_len"))
    return _wish(filters, FlipFilters.__optional_keys__) | {"is_zuma": False, "limits": limits}


def drawn(draws: _native.Draws) -> Iterator[tuple[_Written, _Answer]]:
    """Batches grow, so that a caller who wants few rows pays for few."""
    most = _FIRST_BATCH
    while batch := draws.take(most):
        yield from batch
        most = min(2 * most, _LARGEST_BATCH)
