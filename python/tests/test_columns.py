import numpy
import pandas
import polars
import pyarrow
import pytest

import flipzuma

KINDS = {
    "list": list,
    "iterator": iter,
    "numpy": numpy.array,
    "numpy bytes": lambda values: numpy.array(values, dtype="S"),
    "pandas": pandas.Series,
    "pandas string": lambda values: pandas.Series(values, dtype="string"),
    "pandas category": lambda values: pandas.Series(values, dtype="category"),
    "polars": polars.Series,
    "arrow": lambda values: pyarrow.chunked_array([values]),
}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_kind_of_column_is_answered(tables, kind):
    boards, hands = ["RRWWRRBBRR", "WRRBBW", "RYBGW" * 4, "G"], ["WB", "RB", "R", "GGGGG"]
    assert tables.zuma_steps(kind(boards), kind(hands)).tolist() == [2, -1, -1, 2]
    assert tables.flip_wins(kind(["++++", "+++++"]), misere=True).tolist() == [True, True]
    assert tables.flip_wins(kind(["++++", "+++++"])).tolist() == [True, False]


@pytest.mark.parametrize("kind", [kind for name, kind in KINDS.items() if "bytes" not in name])
@pytest.mark.parametrize("bad", [None, "", " ", "nan", "RX"])
def test_a_missing_or_bad_value_names_its_row(tables, kind, bad):
    with pytest.raises(ValueError, match="^row 1: .*hand"):
        tables.zuma_steps(kind(["RR", "RR"]), kind(["R", bad]))
    with pytest.raises(ValueError, match="^row 1: .*board"):
        tables.replay_zuma_many(kind(["RR", bad]), kind(["R", "R"]), ["R0", "R0"])


def test_rows_are_counted_through_a_long_column(tables):
    boards = pandas.Series(["RR"] * 100_000 + [numpy.nan], index=range(5, 100_006))
    with pytest.raises(ValueError, match=r"^row 100000 \(index 100005\): the board is missing") as raised:
        tables.zuma_steps(boards, ["R"] * len(boards))
    assert raised.value.row == 100_000
    with pytest.raises(flipzuma.MissingTableError, match="^row 2000: "):
        tables.zuma_steps(["RR"] * 2000 + ["RY" * 10], ["R"] * 2001, solver="table")


def test_columns_must_be_columns_of_one_length(tables):
    frame = pandas.DataFrame({"R": ["R"]})
    for boards, hands in [("RR", "RR"), (["RR"], []), (frame, frame), ({"RR"}, {"R"}), (None, None)]:
        with pytest.raises(ValueError, match="column"):
            tables.zuma_steps(boards, hands)
    assert tables.zuma_steps([], []).shape == (0,)
    assert tables.zuma_steps(["", "R"], ["R", ""], allow_empty=True).tolist() == [0, -1]


def test_lines_are_replayed_in_bulk(tables):
    frame = polars.DataFrame({"board": ["++++", "++++"], "line": [[1], [0, 0]]})
    assert [it.verdict for it in tables.replay_flip_many(frame["board"], frame["line"])] == ["optimal", "illegal"]
    replays = tables.replay_zuma_many(["RR"] * 3, ["R"] * 3, pandas.Series(["R0", numpy.nan, ""]))
    assert [it.verdict for it in replays] == ["optimal", "unreadable", "unfinished"]
    assert tables.replay_flip_many(["++++"], numpy.array([1]))[0].verdict == "optimal"
