import pickle

import distributed
import duckdb
import nanoarrow
import polars
import pyarrow
import pytest


def test_a_scan_has_the_rows_of_the_command_line(tables, command_line):
    scan = tables.scan_zuma(length=range(1, 7), win=True, reduced=True, grade=True, split=(8, 1, 1), seed=3)
    rows = pyarrow.table(scan).to_pylist()
    printed = command_line("export zuma --length 1..6 --win --reduced --grade --split 8,1,1 --seed 3")
    assert len(rows) == len(printed) > 500
    for row, right in zip(rows, printed, strict=True):
        sizes = {"length": len(right["board"]), "hand_size": len(right["hand"]), "colours": len(set(right["board"]))}
        assert row | {"win": True, "source": "table"} == right | sizes

    rows = polars.DataFrame(tables.scan_flip(length=6, misere=True, grade=True)).to_dicts()
    printed = command_line("export flip --length 6 --misere --grade")
    assert [row | {"source": "table"} for row in rows] == [row | {"length": 6} for row in printed]


def test_duckdb_sums_what_the_census_has_and_can_read_twice(tables):
    scan = tables.scan_zuma(length=range(1, 11), win=True)  # noqa: F841
    census = tables.zuma_census(by="steps", max_board=10)
    right = [(steps, count) for steps, count in zip(census["steps"], census["positions"], strict=True) if steps > 0]
    for _ in range(2):
        assert duckdb.sql("select steps, count(*) from scan group by steps order by steps").fetchall() == right
    assert len(duckdb.sql("select * from scan limit 3").fetchall()) == 3


def boards_in(scan):
    return [tuple(row) for row in polars.DataFrame(scan).select("board", "hand").iter_rows()]


def test_shards_on_a_dask_cluster_hold_each_match_once(tables):
    filters = {"length": range(1, 10), "win": True, "reduced": True}
    shards = [tables.scan_zuma(shard=(index, 7), **filters) for index in range(7)]
    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        pieces = client.gather(client.map(boards_in, shards))
    assert all(pieces) and [row for piece in pieces for row in piece] == boards_in(tables.scan_zuma(**filters))
    assert boards_in(pickle.loads(pickle.dumps(shards[3]))) == pieces[3]


def test_a_scan_of_nothing_has_its_columns(tables):
    table = pyarrow.table(tables.scan_zuma(length=1, steps=1))
    assert (len(table), table.column_names) == (0, ["board", "hand", "steps", "length", "hand_size", "colours"])


def test_a_bad_scan_is_refused_at_once(tables):
    for options in [
        {"shard": (8, 8)},
        {"shard": 3},
        {"split": (1,)},
        {"split": "80,20"},
        {"minimal": True, "win": False},
    ]:
        with pytest.raises(ValueError):
            tables.scan_zuma(**options)
    with pytest.raises(TypeError, match="colors is no filter"):
        tables.scan_zuma(colors="RY")


def test_the_bulk_calls_take_any_arrow_column(tables):
    boards = nanoarrow.Array(["RRWWRRBBRR", "G"], nanoarrow.string())
    hands = duckdb.sql("select unnest(['WB', 'GGGGG']) as hand")
    assert tables.zuma_steps(boards, hands).tolist() == [2, 2]
    assert tables.flip_wins(polars.Series(["++++", "+++++"], dtype=polars.Categorical)).tolist() == [True, False]
    pieces = pyarrow.chunked_array([["++"] * 20_000, ["+"] * 20_000]).slice(5)
    assert tables.flip_wins(pieces).tolist() == [True] * 19_995 + [False] * 20_000
    with pytest.raises(ValueError, match="row 0: the board"):
        tables.flip_wins(duckdb.sql("select '++' as a, '+' as b"))
