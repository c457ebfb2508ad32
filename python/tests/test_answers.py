import pickle
import re
import shutil
from xml.etree import ElementTree

import pandas
import polars
import pytest

import flipzuma


def test_answers_are_those_of_the_command_line(tables, command_line):
    for board, hand in [("RRWWRRBBRR", "WB"), ("WRRBBW", "RB"), ("RRYYBBGGWWRRYYBBGGWW", "RYB")]:
        [row], answer = command_line(f"query zuma {board} {hand} --line --moves"), tables.zuma(board, hand)
        assert (answer.win, answer.steps, answer.source) == (row["win"], row["steps"], row["source"])
        assert [(it.colour, it.gap, it.board) for it in answer.line] == [tuple(it.values()) for it in row["line"]]
        assert [(it.board, it.win, it.steps) for it in answer.moves] == [
            (it["board"], it["win"], it["steps"]) for it in row["moves"]
        ]
    [row], answer = command_line("query flip +++++ --misere --line"), tables.flip("+++++", misere=True)
    assert (answer.win, answer.steps, answer.grundy) == (True, row["steps"], None)
    assert [move.board for move in answer.line] == [move["board"] for move in row["line"]]
    assert tables.flip("+" * 1000).steps is None


def test_an_answer_outlives_its_tablebase_and_its_process(folder):
    with flipzuma.open_tablebase(folder) as tables:
        answer = tables.zuma("RRWWRRBBRR", "WB")
    assert answer.line[-1].after.board == ""
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy, copy.line, copy.moves) == (answer, answer.line, answer.moves)
    with pytest.raises(ValueError, match="closed"):
        tables.zuma("R", "R")


def test_answers_are_plain_rows_and_true_for_wins(tables):
    answers = [tables.zuma("RR", "R"), tables.zuma("RR", "Y")]
    rows = [
        {"board": "RR", "hand": hand, "win": hand == "R", "steps": steps, "source": "table"}
        for hand, steps in [("R", 1), ("Y", -1)]
    ]
    assert pandas.DataFrame(answers).to_dict("records") == polars.DataFrame(answers).to_dicts() == rows
    assert [bool(answer) for answer in answers] == [True, False]
    assert answers[0] == tables.zuma("RR", "R", solver="search")


def test_the_folder_is_the_command_lines(folder, monkeypatch):
    monkeypatch.setenv("FLIPZUMA_TABLES", folder.name)
    monkeypatch.chdir(folder.parent)
    tables = flipzuma.open_tablebase()
    monkeypatch.chdir(folder)
    assert tables.zuma("RR", "R").source == "table"


def test_a_replay_finds_the_first_mistake(tables, command_line):
    replay = tables.replay_zuma("RRYY", "RYYY", line="R0 Y0 Y9")
    assert (replay.verdict, replay.first_mistake, replay.better) == ("illegal", 3, None)
    replay = tables.replay_zuma("RRYY", "RYBBB", line=["R0", "B0"])
    assert (replay.verdict, replay.first_mistake, replay.better.after.board) == ("unfinished", 2, "")
    [row], answer = command_line("query zuma RRWWRRBBRR WB --line"), tables.zuma("RRWWRRBBRR", "WB")
    for line in (row["line"], answer.line, str(answer.line)):
        assert tables.replay_zuma(answer.position, line=line).verdict == "optimal"
    assert tables.replay_flip("++++", line=[0, 2]).verdict == "suboptimal"
    assert tables.replay_flip("++++", line=[0, 2], misere=True).verdict == "optimal"


def test_drawings_show_every_ball(tables):
    def shown(thing):
        return "".join(ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>").itertext())

    answer = tables.zuma("RRY", "RYY")
    assert shown(answer.position) == "RRYin hand:RYY"
    assert "RRR vanishes" in shown(answer.line)
    assert "win in 3 steps" in shown(answer)
    assert "+−−+" in shown(tables.flip("++++"))
    assert "no B left" in shown(tables.replay_zuma(answer.position, line="B0"))
    assert "expected" in shown(tables.judge_flip(lambda board: "<b>", cases=9).counterexample)
    assert tables.flip("+" * 1000).line._repr_html_() is None


def test_a_missing_table_names_the_call_that_builds_it(tmp_path):
    with pytest.warns(UserWarning, match="does not exist"):
        tables = flipzuma.open_tablebase(tmp_path / "it's new")
    assert tables.zuma("RR", "R").source == "search"
    with pytest.raises(flipzuma.MissingTableError):
        tables.verify()
    with pytest.raises(flipzuma.MissingTableError) as raised:
        tables.zuma_census(max_board=4, max_hand=2)
    [built] = eval(re.search(r"flipzuma\.build\(.*\)", str(raised.value))[0])
    assert built == tables.folder / "zuma-4x2.fzt"


def test_a_damaged_table_gives_no_answer(folder, tmp_path):
    table = (folder / "zuma-12x5.fzt").read_bytes()
    (tmp_path / "zuma-12x5.fzt").write_bytes(table[:-100])
    tables = flipzuma.open_tablebase(tmp_path)
    for call in (lambda: tables.zuma("RR", "R"), lambda: tables.zuma_steps(["RR"], ["R"]), tables.verify):
        with pytest.raises(flipzuma.DamagedTableError, match="force=True"):
            call()
    shutil.copy(flipzuma.build(tmp_path / "small", game="zuma", max_board=4)[0], tmp_path)
    with pytest.warns(UserWarning, match="another table answered"):
        assert flipzuma.open_tablebase(tmp_path).zuma("RR", "R").steps == 1


def test_limits_are_told_apart(tables, tmp_path):
    with pytest.raises(flipzuma.LimitError) as work:
        tables.flip("+" * 260, misere=True, budget=10_000)
    with pytest.raises(flipzuma.LimitError) as memory:
        flipzuma.build(tmp_path, game="zuma", memory="1M")
    assert (work.value.limit, memory.value.limit) == ("work", "memory")
    for bad in (
        {"max_board": -1},
        {"max_hand": "5"},
        {"memory": "much"},
        {"threads": 0},
        {"game": "go"},
        {"force": "no"},
    ):
        with pytest.raises(ValueError):
            flipzuma.build(tmp_path, **bad)


def test_bulk_calls_take_the_apostrophe_of_the_command_lines_csv(tables):
    assert list(tables.flip_wins(["'++++", "'+++++"])) == [True, False]
