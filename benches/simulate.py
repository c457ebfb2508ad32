"""Replays a finished workflow on any number of workers, from the time that each task took.

Usage: python3 benches/simulate.py WORK_FOLDER WORKERS [DELAY]

A task starts DELAY seconds after those that it needs are done and a worker is free. The default is
what `tasks plan` allows for a round. Any contention for the file system is left out.
"""

import heapq
import json
import sys
from pathlib import Path


def main(work: Path, workers: int, delay: float = 10) -> None:
    waves = json.loads((work / "plan.json").read_text())["plan"]["waves"]
    seconds = [[float((work / "done" / task).read_text()) for task in wave["ids"]] for wave in waves]
    # Each wave needs the one before it, so all workers are free when it starts.
    together = 0.0
    for wave in seconds:
        free_at = [0.0] * workers
        for task in wave:
            heapq.heapreplace(free_at, free_at[0] + delay + task)
        together += max(free_at)
    alone = sum(map(sum, seconds))
    print(f"{sum(map(len, seconds))} tasks in {len(waves)} waves take {alone:.0f} s on one worker")
    print(f"and {together:.1f} s on {workers}, which is {alone / together:.1f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), *map(float, sys.argv[3:]))
