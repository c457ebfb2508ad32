# Problem 293, as a top-level function. Unlike canWin(), it misses pairs that overlap.
def generatePossibleNextMoves(row: str) -> List[str]:
    return [f"{row[: pair.start()]}--{row[pair.end() :]}" for pair in re.finditer("[+]{2}", row)]


if __name__ == "__main__":
    raise RuntimeError
