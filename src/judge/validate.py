#!/usr/bin/env python3
"""Accepts a JSON list of the right Flip boards, in any order and with any spacing.

Usage: validate.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
"""

import json
import sys
from pathlib import Path

ACCEPTED, REJECTED = 42, 43


def fault(output: bytes, right: list[str]) -> str:
    try:
        given = json.loads(output)
    except (ValueError, RecursionError):
        return "The output is not JSON."
    if not isinstance(given, list) or not all(isinstance(board, str) for board in given):
        return "The output is not a list of boards."
    return "" if sorted(given) == sorted(right) else f"The boards should be {json.dumps(right)}, in any order."


if __name__ == "__main__":
    message = fault(sys.stdin.buffer.read(), json.loads(Path(sys.argv[2]).read_text()))
    if message:
        (Path(sys.argv[3]) / "judgemessage.txt").write_text(message + "\n")
    sys.exit(REJECTED if message else ACCEPTED)
