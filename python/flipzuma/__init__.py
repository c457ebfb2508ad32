"""Complete win and fewest-steps tables for Flip (LeetCode 293 and 294) and Zuma (LeetCode 488).

    >>> with flipzuma.open_tablebase() as tables:
    ...     tables.zuma("RRWWRRBBRR", "WB").steps
    2

A position that no table covers is solved exactly, or refused: no answer is a guess.
"""

from ._answers import FlipAnswer, Grade, Replay, ZumaAnswer
from ._building import build
from ._judging import Case, Counterexample, Judgement
from ._native import VERSION
from ._positions import FlipMove, FlipPosition, Line, ZumaMove, ZumaPosition
from ._scan import Scan
from ._studies import Audit, Check, Report, RuleFailure, TableInfo, Verification
from ._tablebase import Tablebase, open_tablebase
from .errors import DamagedTableError, LimitError, MissingTableError, TableError

__version__ = VERSION

__all__ = [
    "Audit",
    "Case",
    "Check",
    "Counterexample",
    "DamagedTableError",
    "FlipAnswer",
    "FlipMove",
    "FlipPosition",
    "Grade",
    "Judgement",
    "LimitError",
    "Line",
    "MissingTableError",
    "Replay",
    "Report",
    "RuleFailure",
    "Scan",
    "TableError",
    "TableInfo",
    "Tablebase",
    "Verification",
    "ZumaAnswer",
    "ZumaMove",
    "ZumaPosition",
    "build",
    "open_tablebase",
]
