import runpy
import sys

import pytest
from conftest import ROOT

from flipzuma import FlipPosition

find_min_step = runpy.run_path(str(ROOT / "python/bench/split_pair.py"))["find_min_step"]


def test_right_functions_pass(tables):
    judgement = tables.judge_zuma(find_min_step, cases=300, max_board=10)
    assert judgement and judgement.checked > 200 and judgement.counterexample is None
    assert tables.judge_flip(lambda board: FlipPosition(board).grundy != 0, cases=300)
    assert tables.judge_flip(lambda board: [move.board for move in FlipPosition(board).moves()], problem=293, cases=300)


def test_a_wrong_function_gets_its_counterexample(tables):
    judgement = tables.judge_zuma(lambda board, hand: tables.zuma(board, hand, solver="complete-run").steps)
    case = judgement.counterexample
    assert not judgement and (judgement.verdict, judgement.behaves_like) == ("wrong", "complete-run")
    assert case.got != case.expected == len(case.line) == find_min_step(case.position.board, case.position.hand)


@pytest.mark.parametrize("value", [None, True, "1", 1.0, 2**70])
def test_a_value_that_is_no_answer_is_unreadable(tables, value):
    judgement = tables.judge_zuma(lambda board, hand: value, cases=50)
    assert (judgement.verdict, judgement.counterexample.got) == ("unreadable", value)


def test_an_exception_is_a_crash_and_an_interrupt_is_none(tables):
    def interrupted(board, hand):
        raise KeyboardInterrupt

    judgement = tables.judge_zuma(lambda board, hand: 1 / 0, cases=50)
    assert judgement.verdict == "crashed" and isinstance(judgement.counterexample.got, ZeroDivisionError)
    assert tables.judge_flip(lambda board: sys.exit(3), cases=50).verdict == "crashed"
    with pytest.raises(KeyboardInterrupt):
        tables.judge_zuma(interrupted, cases=50)


def test_a_suite_is_the_command_lines(tables, command_line):
    expected = [(row["board"], row["hand"]) for row in command_line("suite zuma --cases 20 --seed 3")]
    cases = tables.suite_zuma(cases=20, seed=3)
    assert [(case.position.board, case.position.hand) for case in cases] == expected
    assert all(case.expected == tables.zuma(case.position).steps for case in cases)


def test_a_board_with_anything_but_cells_is_no_answer(tables):
    def spaced(board):
        return [board[:k] + "- -" + board[k + 2 :] for k in range(len(board)) if board.startswith("++", k)]

    assert tables.judge_flip(spaced, problem=293, max_len=8).verdict == "unreadable"


def test_any_integer_is_a_truth_value_and_a_bug_is_named(tables):
    assert tables.judge_flip(lambda board: FlipPosition(board).grundy, cases=300)
    judgement = tables.judge_zuma(lambda board, hand: max(tables.zuma(board, hand).steps - 1, -1), cases=300)
    assert judgement.bug == "one-step-too-few"
