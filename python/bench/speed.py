"""The package beside the command line and a search in Python: `python python/bench/speed.py BINARY [TABLES]`."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy
import pandas
import polars
from split_pair import find_min_step

import flipzuma

WINS, SEARCHED, ROUNDS = 1_000_000, 100, 5


def medians(calls: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The calls take turns, so that drift touches all alike."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(ROUNDS):
        for name, call in calls.items():
            started = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def in_bulk(binary: str, folder: str, boards: list[str], hands: list[str]) -> None:
    """Each call opens the tables afresh, as the command does."""

    def by_package(*columns: list[str]) -> object:
        return flipzuma.open_tablebase(folder).zuma_steps(*columns)

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "wins.txt")
        file.write_text("".join(f"{board} {hand}\n" for board, hand in zip(boards, hands, strict=True)))
        command = [binary, *"query zuma --threads 1 --format csv --quiet --tables".split(), folder, "--file", str(file)]
        calls: dict[str, Callable[[], object]] = {
            "query --file, one thread": partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
        }
        kinds: dict[str, Callable[[list[str]], Any]] = {
            "lists": list,
            "numpy": numpy.array,
            "pandas": pandas.Series,
            "polars": polars.Series,
        }
        calls |= {
            f"zuma_steps on {name}": partial(by_package, kind(boards), kind(hands)) for name, kind in kinds.items()
        }
        for name, seconds in medians(calls).items():
            print(f"{name}: {seconds:.3f} s for {len(boards):,} positions")


def singly(tables: flipzuma.Tablebase, length: int) -> None:
    wins = list(tables.sample_zuma(SEARCHED, win=True, length=length))
    assert all(find_min_step(win.board, win.hand) == win.steps for win in wins)
    search, call = medians(
        {
            "search": lambda: [find_min_step(win.board, win.hand) for win in wins],
            "call": lambda: [tables.zuma(win.board, win.hand).steps for win in wins],
        }
    ).values()
    each, ratio = 1e6 / len(wins), search / call
    print(f"{length} balls: {search * each:,.0f} µs a search, {call * each:.1f} µs a call, {ratio:,.0f} times as fast")


def main(binary: str, folder: str = "tables") -> None:
    flipzuma.build(folder, game="zuma", progress=True)
    tables = flipzuma.open_tablebase(folder)
    wins = [win.position for win in tables.sample_zuma(WINS, win=True)]
    in_bulk(binary, folder, [win.board for win in wins], [win.hand for win in wins])
    for length in (10, 16, 20):
        singly(tables, length)


if __name__ == "__main__":
    main(*sys.argv[1:])
