"""Runs the method that the first argument names. The files are described in ../../mod.rs."""

import __future__

import array
import ast
import contextlib
import importlib
import json
import numbers
import os
import re
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Iterable
from typing import Any

SOLUTION = "solution.py"
# In LeetCode's order, so that `pow` and `open` are the built-in ones.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins typing sortedcontainers"
)
# Windows allows no more.
STACK_BYTES = 255 << 20
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
SORTED_CONTAINERS = r"\bSorted(List|KeyList|Set|Dict)\b"


class Array(array.array):  # type: ignore[type-arg]
    """Solutions write both `array(...)` and `array.array(...)`."""

    array = array.array


def usual_names() -> dict[str, Any]:
    names: dict[str, Any] = {}
    modules: dict[str, Any] = {}
    for name in MODULES.split():
        with contextlib.suppress(ImportError):
            modules[name] = importlib.import_module(name)
            exec(f"from {name} import *", names)
    # typing has aliases of these names, and OrderedDict's cannot be called in every version.
    exec("from collections import ChainMap, Counter, OrderedDict", names)
    return {**names, **modules, "time": time, "array": Array}


def load() -> dict[str, Any]:
    module = sys.modules["solution"] = types.ModuleType("solution")
    vars(module).update(usual_names(), __file__=SOLUTION)
    with open(SOLUTION, encoding="utf-8") as file:
        tree = ast.parse(file.read(), SOLUTION)
    statements = tree.body
    wants_input = False
    for statement in statements:
        wants_input |= bool(re.search(r"'(input|stdin)'|'open'.{0,50}value=0", ast.dump(statement)))
        code = compile(ast.Module([statement], []), SOLUTION, "exec", __future__.annotations.compiler_flag)
        try:
            exec(code, vars(module))
        except SystemExit:
            pass
        except Exception:
            # The file's own driver finds no input, and its own tests may fail: neither ends the judging.
            if not (wants_input or isinstance(statement, ast.Assert)) or isinstance(statement, DEFINITIONS):
                raise
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    if any(re.match(SORTED_CONTAINERS, name) for name in used - defined - set(vars(module))):
        importlib.import_module("sortedcontainers")
    return vars(module)


def find(names: dict[str, Any], method: str) -> Callable[..., Any]:
    for owner in (names.get("Solution"), *names.values()):
        if isinstance(owner, type) and hasattr(owner, method):
            return lambda *arguments: getattr(owner(), method)(*arguments)
    if method not in names:
        raise NameError(f"{method} is not defined in a class or at the top level")
    return lambda *arguments: names[method](*arguments)


def plain(value: object) -> object:
    return list(value) if isinstance(value, Iterable) else repr(value)


def serve(method: str) -> None:
    with open("questions") as questions, open("answers", "a") as answers:
        solve = find(load(), method)
        print("ready", file=answers, flush=True)
        for question in questions:
            started = time.perf_counter_ns()
            answer = solve(*question.rstrip("\n").split(" "))
            nanoseconds = time.perf_counter_ns() - started
            if method == "canWin" and (isinstance(answer, numbers.Integral) or answer in (0, 1)):
                answer = bool(answer)
            text = json.dumps(answer, default=plain, separators=(",", ":"))
            print(nanoseconds, text, file=answers, flush=True)


def main(method: str) -> None:
    try:
        serve(method)
    except BaseException as error:
        frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename == SOLUTION]
        words = traceback.format_list(frames[-5:]) + traceback.format_exception_only(type(error), error)
        if isinstance(error, ModuleNotFoundError) and error.name:
            words.append(f"That library is not installed; try `python3 -m pip install {error.name.split('.')[0]}`")
        os.write(2, "".join(words).encode(errors="replace"))
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    sys.setrecursionlimit(200_000)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=main, args=(sys.argv.pop(),))
    thread.start()
    thread.join()
