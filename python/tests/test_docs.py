import doctest

from conftest import ROOT


def test_the_manuals_examples_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(ROOT / "docs/guide/python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 20 and results.failed == 0
