import json
import os
import subprocess
from pathlib import Path

import pytest

import flipzuma

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    flipzuma.build(folder, max_board=12)
    return folder


@pytest.fixture
def tables(folder):
    with flipzuma.open_tablebase(folder) as tables:
        yield tables


@pytest.fixture
def command_line(folder):
    """The rows that a command prints. `cargo build` makes the program, or FLIPZUMA names it."""

    def run(words):
        program = os.environ.get("FLIPZUMA", ROOT / "target/debug/flipzuma")
        command = [program, *words.split(), "--format", "jsonl", "--tables", folder]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    return run
