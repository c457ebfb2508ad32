"""A solution to try the judge on. `canWin` is right. `findMinStep` has the common mistake."""

import re
from functools import cache


class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        while run := re.search(r"(.)\1\1+", board):
            board = board[: run.start()] + board[run.end() :]
        if not board:
            return 0
        options: list[int] = []
        for run in re.finditer(r"(.)\1?", board):
            colour, needed = run[1], 3 - len(run[0])
            if hand.count(colour) >= needed:
                rest = self.findMinStep(board[: run.start()] + board[run.end() :], hand.replace(colour, "", needed))
                if rest >= 0:
                    options.append(needed + rest)
        return min(options, default=-1)

    def canWin(self, currentState: str) -> bool:
        @cache
        def grundy(run: int) -> int:
            reachable = {grundy(left) ^ grundy(run - 2 - left) for left in range(run - 1)}
            return min(set(range(len(reachable) + 1)) - reachable)

        value = 0
        for pluses in currentState.split("-"):
            value ^= grundy(len(pluses))
        return value != 0
