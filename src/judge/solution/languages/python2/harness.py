"""Runs the method that the first argument names, under Python 2. The files are described in ../../mod.rs."""

import ast
import json
import numbers
import os
import re
import sys
import threading
import time
import traceback
import types

SOLUTION = "solution.py"
MODULES = "string re datetime collections heapq bisect copy math random itertools functools operator sys json"
STACK_BYTES = 255 << 20


def load():
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    for name in MODULES.split() + ["__builtin__"]:
        eval(compile("from " + name + " import *", name, "exec"), names)
    names.update((name, __import__(name)) for name in MODULES.split() + ["array", "time"])
    # The copy is UTF-8, as this mark says, whatever coding the file declares.
    with open(SOLUTION, "rb") as file:
        tree = ast.parse(b"\xef\xbb\xbf" + re.sub(b"#.*coding[:=].*", b"", file.read()), SOLUTION)
    try:
        eval(compile(tree, SOLUTION, "exec"), names)
    except (AssertionError, EOFError, SystemExit):
        # The file's own driver finds no input, and its own tests may fail: neither ends the judging.
        pass
    return names


def find(names, method):
    for owner in [names.get("Solution")] + list(names.values()):
        if callable(owner) and hasattr(owner, method):
            return lambda *arguments: getattr(owner(), method)(*arguments)
    return names[method]


def serve(method):
    with open("questions") as questions, open("answers", "a", 1) as answers:
        solve = find(load(), method)
        answers.write("ready\n")
        for question in questions:
            started = time.time()
            answer = solve(*question.rstrip("\n").split(" "))
            nanoseconds = int((time.time() - started) * 1e9)
            if method == "canWin" and isinstance(answer, numbers.Integral):
                answer = bool(answer)
            answers.write(str(nanoseconds) + " " + json.dumps(answer, default=list, separators=(",", ":")) + "\n")


def main(method):
    try:
        serve(method)
    except BaseException as error:
        frames = [it for it in traceback.extract_tb(sys.exc_info()[2]) if it[0] == SOLUTION]
        os.write(2, "".join(traceback.format_list(frames[-5:]) + traceback.format_exception_only(type(error), error)))
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    sys.setrecursionlimit(200000)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=main, args=(sys.argv.pop(),))
    thread.start()
    thread.join()
