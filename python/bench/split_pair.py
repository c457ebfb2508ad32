"""A good plain answer to problem 488: breadth first, trying a ball only beside its colour or inside a pair."""


def settled(row: str, at: int) -> str:
    """The row once every run of three around `at` has vanished."""
    while at < len(row):
        start = end = at
        while start > 0 and row[start - 1] == row[at]:
            start -= 1
        while end < len(row) and row[end] == row[at]:
            end += 1
        if end - start < 3:
            break
        row, at = row[:start] + row[end:], start
    return row


def find_min_step(board: str, hand: str) -> int:
    level = {(board, "".join(sorted(hand)))}
    for steps in range(1, len(hand) + 1):
        following = set()
        for row, balls in level:
            for ball in set(balls):
                rest, left = balls.replace(ball, "", 1), ""
                for gap, right in enumerate(row):
                    if left != ball and (right == ball or right == left):
                        after = row[:gap] + ball + row[gap:]
                        after = settled(after, gap) if right == ball else after
                        if not after:
                            return steps
                        following.add((after, rest))
                    left = right
        level = following
    return -1
