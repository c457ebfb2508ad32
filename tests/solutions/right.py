"""Problem 294, with no imports, a driver, deep recursion and much printing."""


class Solution:
    def __init__(self):
        self.calls = 0

    def canWin(self, currentState: str) -> bool:
        self.calls += 1
        assert self.calls == 1
        print("true" * 10_000, end="")
        return reduce(xor, map(grundy, map(len, currentState.split("-")))) != 0


@cache
def depth(levels: int) -> int:
    return levels and depth(levels - 1) + 1


print(depth(30_000))
board = input()
print(Solution().canWin(board))


@cache
def grundy(run: int) -> int:
    reached = Counter(grundy(left) ^ grundy(run - 2 - left) for left in range(run - 1))
    return next(value for value in count() if value not in reached)
