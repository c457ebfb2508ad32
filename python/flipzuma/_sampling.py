"""Positions drawn from a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._positions import Row

if TYPE_CHECKING:
    from ._native import _Answer, _Written

_FIRST_BATCH, _LARGEST_BATCH = 16, 1 << 14


def wish(
    count: int | None,
    seed: int,
    each: str | None,
    length: int | range | None,
    steps: int | range | None,
    win: bool | None,
    near_miss: bool,
    reduced: bool,
) -> Row:
    """The filters that both games have."""
    return {
        "count": _arguments.optional_whole("count", count),
        "seed": _arguments.whole("seed", seed),
        "each": _arguments.optional_text("each", each),
        "length": _arguments.span("length", length),
        "steps": _arguments.span("steps", steps),
        "win": None if win is None else _arguments.flag("win", win),
        "near_miss": _arguments.flag("near_miss", near_miss),
        "reduced": _arguments.flag("reduced", reduced),
    }


def drawn(draws: _native.Draws) -> Iterator[tuple[_Written, _Answer]]:
    """Batches grow, so that a caller who wants few rows pays for few."""
    most = _FIRST_BATCH
    while batch := draws.take(most):
        yield from batch
        most = min(2 * most, _LARGEST_BATCH)
