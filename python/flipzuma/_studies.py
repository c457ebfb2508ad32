"""The results of questions about whole tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _arguments, _native
from ._positions import Row, ZumaPosition

if TYPE_CHECKING:
    from numpy.typing import NDArray


def census_columns(rows: Sequence[Row], counts: str) -> dict[str, NDArray[Any]]:
    """The column `counts` holds Python's integers: sums of them pass 2**64."""
    import numpy as np

    columns = {name: np.array([row[name] for row in rows]) for name in rows[0] if name != counts}
    return columns | {counts: np.array([int(row[counts]) for row in rows], dtype=object)}


@dataclass(frozen=True)
class TableInfo:
    """A description of one table."""

    file: str
    game: str
    limits: str
    entries: int
    bytes: int
    format_version: int
    sha256: str


@dataclass(frozen=True)
class Check:
    """What holds, and on how many of a table's entries that was checked."""

    check: str
    checked: int
    entries: int


@dataclass(frozen=True)
class Verification:
    """What was checked of a table that passed."""

    file: str
    published: bool
    """Whether it is a default table, and so was compared with its published SHA-256."""
    checks: tuple[Check, ...]
    resumed: int
    """The entries that an interrupted proof had checked before."""
    version: str
    """That of the flipzuma which checked it."""
    sha256: str


def verification_in(row: Row) -> Verification:
    checks = tuple(Check(**it) for it in row["checks"])
    return Verification(row["file"], row["published"], checks, row["resumed"], row["version"], row["sha256"])


@dataclass(frozen=True)
class RuleFailure:
    """A position with its right `steps`, and those that a pruning rule finds, or -1."""

    position: ZumaPosition
    steps: int
    rule_steps: int


@dataclass(frozen=True)
class Audit:
    """Where a pruning rule is wrong, among all positions within `limits`."""

    rule: str
    limits: str
    missed_wins: int
    extra_steps: int
    examples: tuple[RuleFailure, ...] = field(repr=False)
    """Shortest board first."""
    by_length: dict[str, list[int]] = field(repr=False)
    """The columns `length`, `missed_wins` and `extra_steps`."""
    version: str = field(repr=False)
    sha256: str = field(repr=False)
    """The table's checksum. With the `version` of flipzuma, it is what the audit is cited by."""


def audit_in(row: Row) -> Audit:
    examples = (
        RuleFailure(ZumaPosition(it["board"], it["hand"]), it["steps"], it["rule_steps"]) for it in row["examples"]
    )
    by_length = {name: [it[name] for it in row["by_length"]] for name in ("length", "missed_wins", "extra_steps")}
    counts = row["missed_wins"], row["extra_steps"]
    return Audit(row["rule"], row["limits"], *counts, tuple(examples), by_length, row["version"], row["sha256"])


class Report:
    """The research report."""

    def __init__(self, report: _native.Report) -> None:
        self._report = report

    @property
    def html(self) -> str:
        """One page that stands alone."""
        return self._report.html()

    def write(self, folder: str | PathLike[str], *, force: bool = False) -> None:
        """Writes the page, and Markdown with SVG charts and a CSV for each chart and table.

        They replace an earlier report. Any other file in their way raises `FileExistsError`, unless `force` is true.
        """
        self._report.write(Path(folder), _arguments.flag("force", force))

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="The report" style="width:100%;height:40em;border:0" srcdoc="{escape(self.html)}"></iframe>'
        )
