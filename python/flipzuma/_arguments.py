"""Checks of arguments, so that a bad one is a `ValueError` with its name."""

import sys
from collections.abc import Callable, Hashable, Sequence
from numbers import Integral, Real
from os import PathLike
from pathlib import Path

Progress = Callable[[str, float], object] | bool | None
"""A function of a task's name and the share of it that is done, or `True` for a line on standard error."""

Limits = tuple[int | None, int | None, int | None]


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"the {name} must be a string, not {value!r:.40}")
    # A lone surrogate cannot pass to Rust, and a question mark is refused there.
    return value if value.isascii() else value.encode(errors="replace").decode()


def flag(name: str, value: object) -> bool:
    """`bool("false")` is true, so nothing is converted."""
    if not (isinstance(value, Hashable) and value in (True, False)):
        raise ValueError(f"{name} must be True or False, not {value!r:.40}")
    return bool(value)


def path(value: str | PathLike[str] | None) -> Path | None:
    if not (value is None or isinstance(value, str | PathLike)):
        raise ValueError(f"the folder must be a path, not {value!r:.40}")
    return None if value is None else Path(value)


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def names(name: str, value: str | Sequence[str] | None) -> list[str]:
    """One name, several with commas between them, or a sequence of them."""
    if isinstance(value, str) or not isinstance(value, Sequence):
        return [] if value is None else [it.strip() for it in text(name, value).split(",")]
    return [text(name, it) for it in value]


def shares(value: Sequence[float]) -> list[float]:
    if not (isinstance(value, Sequence) and all(isinstance(it, Real) for it in list[object](value))):
        raise ValueError(f"the split must be shares such as (80, 10, 10), not {value!r:.40}")
    return list(map(float, value))


def whole(name: str, value: object, least: int = 0, most: int = 2**64 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r:.40}")
    number = int(value)
    if not least <= number <= most:
        raise ValueError(
            f"{name} must be {f'at least {least}' if number < least else f'at most {most:,}'}, not {number}"
        )
    return number


def optional_whole(name: str, value: object) -> int | None:
    return None if value is None else whole(name, value)


def threads(value: int | None) -> int | None:
    return None if value is None else whole("threads", value, 1, 1024)


def size(name: str, value: int | str | None) -> int | str | None:
    return value if isinstance(value, str) else optional_whole(name, value)


def limits(max_len: int | None = None, max_board: int | None = None, max_hand: int | None = None) -> Limits:
    return (
        optional_whole("max_len", max_len),
        optional_whole("max_board", max_board),
        optional_whole("max_hand", max_hand),
    )


def span(name: str, value: int | range | None) -> tuple[int, int] | None:
    """The least and the most, both included."""
    if value is None:
        return None
    if isinstance(value, range) and value and value.step == 1:
        return whole(name, value[0]), whole(name, value[-1])
    if isinstance(value, int | Integral):
        return whole(name, value), whole(name, value)
    raise ValueError(f"{name} must be a number, or a range such as range(12, 17), not {value!r:.40}")


def callback(progress: Progress) -> Callable[[str, float], object] | None:
    if progress is None or isinstance(progress, bool):
        return _Meter() if progress else None
    if not callable(progress):
        raise ValueError(f"progress must be True, or a function of a name and a share, not {progress!r:.40}")
    return progress


class _Meter:
    def __init__(self) -> None:
        self.shown = ""

    def __call__(self, task: str, done: float) -> None:
        line = f"\r{task}: {int(done * 100)}%" + ("\n" if done == 1 else "")
        if line != self.shown:
            print(line, end="", file=sys.stderr, flush=True)
        self.shown = line
