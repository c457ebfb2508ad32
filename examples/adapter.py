"""Lets `flipzuma judge` run a LeetCode-style solution: python3 adapter.py SOLUTION.py"""

import runpy
import sys

solution: type = runpy.run_path(sys.argv[1])["Solution"]
for line in sys.stdin:
    fields: list[str] = line.split()
    solve = solution().findMinStep if len(fields) == 2 else solution().canWin
    print(str(solve(*fields)).lower(), flush=True)
