"""Building tables."""

from os import PathLike
from pathlib import Path
from typing import Literal

from . import _arguments, _native
from ._arguments import Progress


def build(
    folder: str | PathLike[str] | None = None,
    *,
    game: Literal["flip", "zuma"] | None = None,
    max_board: int | None = None,
    max_hand: int | None = None,
    max_len: int | None = None,
    max_misere: int | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    force: bool = False,
    user: bool = False,
    progress: Progress = None,
) -> list[Path]:
    """Builds the tables of both games, or of one `game`, and returns their files.

    The limits default to 20 balls with 5 in hand, 64 cells, and 200 cells for misère outcomes, which a smaller
    `max_len` leaves out. A table that is there and whole is kept unless `force` is set,
    and an interrupted build resumes. `memory` bounds the peak, in bytes or as in `"512M"`.
    With no folder it writes to `FLIPZUMA_TABLES` or `./tables`, and with `user` to your data folder.
    """
    if game not in (None, "flip", "zuma"):
        raise ValueError(f"the game must be 'flip' or 'zuma', not {game!r:.40}")
    if user and folder is not None:
        raise ValueError("give a folder or user=True, not both")
    order = {
        "folder": _arguments.path(folder),
        "user": _arguments.flag("user", user),
        "flip": game != "zuma",
        "zuma": game != "flip",
        "limits": _arguments.limits(max_len, max_board, max_hand),
        "max_misere": _arguments.optional_whole("max_misere", max_misere),
        "memory": _arguments.size("memory", memory),
        "force": _arguments.flag("force", force),
        "threads": _arguments.threads(threads),
    }
    return _native.build(order, _arguments.callback(progress))
