import pickle

import pytest

from flipzuma import FlipPosition, LimitError, ZumaPosition


def test_positions_are_values():
    position = ZumaPosition("rrwwRRBBRR", "wb")
    assert (position.board, position.hand) == ("RRWWRRBBRR", "WB")
    twins = {position, ZumaPosition("RRWWRRBBRR", "BW"), pickle.loads(pickle.dumps(position))}
    assert len(twins) == 1
    assert position != ZumaPosition("RRWWRRBBRR", "WW")
    assert len({FlipPosition("++"), pickle.loads(pickle.dumps(FlipPosition("++"))), FlipPosition("+-")}) == 2
    with pytest.raises(AttributeError):
        position.board = "R"


def test_moves_are_played():
    position = ZumaPosition("RRWWRRBBRR", "WB")
    assert position.play("W9").play("B6") == ZumaPosition("", "")
    assert all(position.play(move).board == move.board for move in position.moves())
    assert [move.board for move in FlipPosition("++++").moves()] == ["--++", "+--+", "++--"]
    assert FlipPosition("++++").play(1) == FlipPosition("+--+")
    assert FlipPosition("++++").grundy == 2
    assert ZumaPosition("GGW", "WB").symmetry_class == ZumaPosition("YRR", "GY").symmetry_class


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ZumaPosition("RRR", "R"), "run of three"),
        (lambda: ZumaPosition("RX", "R"), "'X'"),
        (lambda: ZumaPosition("R", None), "hand must be a string"),
        (lambda: ZumaPosition("RR", "R").play("Y0"), "no Y left"),
        (lambda: ZumaPosition("RR", "R").play("R3"), "gaps run from 0 to 2"),
        (lambda: ZumaPosition("R\ud800", "R"), "board"),
        (lambda: FlipPosition("+-+").play(0), "no two pluses"),
        (lambda: FlipPosition("++").play(-1), "no move"),
        (lambda: FlipPosition(float("nan")), "board must be a string"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_limit_keeps_its_kind_between_processes():
    with pytest.raises(LimitError) as raised:
        ZumaPosition("RY" * 101, "R")
    assert pickle.loads(pickle.dumps(raised.value)).limit == "size"
    assert pickle.loads(pickle.dumps(LimitError("spent", "work"))).limit == "work"
