import itertools

import pandas
import pytest

import flipzuma


@pytest.mark.parametrize(
    ("words", "count", "filters"),
    [
        ("zuma --win --sample 300 --seed 7", 300, {"win": True, "seed": 7}),
        ("zuma --length 8..10 --beats own-colour --sample 9", 9, {"length": range(8, 11), "beats": "own-colour"}),
        ("zuma --near-miss --colours RYB --sample 9", 9, {"near_miss": True, "colours": "RYB"}),
        ("zuma --needs absent-colour --sample 3 --each length", 3, {"needs": "absent-colour", "each": "length"}),
        (
            "zuma --max-board 4 --hand-size 3 --steps 2 --reduced",
            None,
            dict(max_board=4, hand_size=3, steps=2, reduced=True),
        ),
        ("flip --lost --misere --length 60 --sample 40", 40, {"win": False, "misere": True, "length": 60}),
        ("flip --max-len 9 --sample 2 --each steps", 2, {"max_len": 9, "each": "steps"}),
    ],
)
def test_samples_have_the_command_lines_rows(tables, command_line, words, count, filters):
    rows = command_line(f"export {words}")
    sample = getattr(tables, f"sample_{words[:4]}")(count, **filters)
    assert rows and [{name: getattr(answer, name) for name in rows[0]} for answer in sample] == rows


def test_a_list_is_lazy_and_a_bad_filter_is_refused_at_once(tables):
    assert len(list(itertools.islice(tables.sample_flip(None), 100))) == 100
    for bad in ({"win": False, "steps": 2}, {"length": (3, 5)}, {"length": range(9, 3)}, {"beats": "all"}):
        with pytest.raises(ValueError):
            tables.sample_zuma(1, **bad)


def test_the_census_sums_exactly(tables, command_line):
    frame = pandas.DataFrame(tables.flip_census())
    normal = frame[frame["rule"] == "normal"]
    assert normal[normal["length"] == 64]["boards"].sum() == 2**64
    assert normal.groupby("length")["boards"].sum()[64] == 2**64
    expected = [row | {"positions": int(row["positions"])} for row in command_line("stats zuma --max-board 9")]
    assert pandas.DataFrame(tables.zuma_census(max_board=9)).to_dict("records") == expected


def test_an_audit_gives_real_failures(tables, command_line):
    [row], audit = command_line("audit complete-run --max-board 10"), tables.audit("complete-run", max_board=10)
    assert audit.missed_wins == row["missed_wins"] == sum(audit.by_length["missed_wins"]) > 0
    for example in audit.examples:
        assert tables.zuma(example.position, solver="complete-run").steps == example.rule_steps != example.steps


def test_tables_are_described_verified_and_reported_on(tables, command_line, tmp_path):
    assert [vars(info) for info in tables.info()] == command_line("info")
    heard = {}
    assert tables.verify(progress=heard.__setitem__)[0].published
    assert heard == {"flip-64.fzt": 1, "misere-200.fzt": 1, "zuma-12x5.fzt": 1}
    flipzuma.build(tmp_path / "small", game="zuma", max_board=9)
    small = flipzuma.open_tablebase(tmp_path / "small")
    [zuma] = small.verify(exhaustive=True)
    assert zuma.checks and all(check.checked == check.entries for check in zuma.checks)
    report = small.report("zuma", max_hand=3)
    report.write(tmp_path / "report")
    assert (tmp_path / "report/report.html").read_text(encoding="utf-8") == report.html


def test_a_report_overwrites_no_file_of_the_users(tables, tmp_path):
    report, own = tables.report("flip", max_len=12), tmp_path / "README.md"
    own.write_text("mine")
    with pytest.raises(FileExistsError):
        report.write(tmp_path)
    assert own.read_text() == "mine"
    report.write(tmp_path, force=True)
    assert own.read_text(encoding="utf-8") != "mine"


def test_verify_reads_the_file_that_is_there_now(tmp_path):
    flipzuma.build(tmp_path, game="zuma", max_board=8)
    table, damaged = tmp_path / "zuma-8x5.fzt", tmp_path / "damaged"
    with flipzuma.open_tablebase(tmp_path) as tables:
        tables.verify()
        content = bytearray(table.read_bytes())
        content[len(content) // 2] ^= 1
        damaged.write_bytes(content)
        damaged.replace(table)
        with pytest.raises(flipzuma.DamagedTableError):
            tables.verify()
