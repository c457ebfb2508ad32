"""Zuma as a Gymnasium environment, in which the true value of every action is known.

It needs the extra `gym`. Importing this module registers the environment as `flipzuma/Zuma-v0`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _arguments
from ._positions import ZumaPosition
from ._tablebase import Tablebase, open_tablebase

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._sampling import ZumaFilters

COLOURS = "RYBGW"
_STARTS_A_SAMPLE = 256

Observation = dict[str, Any]
Info = dict[str, Any]


class ZumaEnv(gymnasium.Env[Observation, np.int64]):
    """Each episode is a win that is drawn with the filters of `Tablebase.sample_zuma`.

    Action `5 * gap + colour` puts a ball into a gap, and the colours count from 0 in the order R, Y, B, G, W. The
    observation's `board` has a colour plus one for each ball, then zeros, and its `hand` a count for each colour.
    Clearing the board earns 1. An empty hand ends the episode with 0, and so does an illegal action.

    The info has the `position`, its `steps`, the `action_mask`, and `action_steps`: for each action the fewest moves
    that clear the board, that one counted, or -1 if it loses or is illegal.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        tables: Tablebase | str | None = None,
        render_mode: str | None = None,
        keep: Callable[[ZumaPosition], bool] | None = None,
        **filters: Unpack[ZumaFilters],
    ) -> None:
        """`tables` may be a folder. `keep` chooses among the starts, as `lambda it: it.split() == "train"` does."""
        self.render_mode, self._keep, self._filters = render_mode, keep, filters
        self._tables = tables if isinstance(tables, Tablebase) else open_tablebase(tables)
        super().reset(seed=filters.get("seed"))
        self._filters.setdefault("win", True)
        self._starts: list[ZumaPosition] = []
        self._position, self._is_over = ZumaPosition("", ""), True
        self._max_board = self._most("length", filters.get("length"), filters.get("max_board"))
        self._max_hand = self._most("hand_size", filters.get("hand_size"), filters.get("max_hand"))
        # A move that removes nothing makes the board longer.
        places = self._max_board + self._max_hand
        self.action_space = gymnasium.spaces.Discrete(len(COLOURS) * places)
        self.observation_space = gymnasium.spaces.Dict(
            board=gymnasium.spaces.MultiDiscrete([len(COLOURS) + 1] * places),
            hand=gymnasium.spaces.MultiDiscrete([self._max_hand + 1] * len(COLOURS)),
        )

    def _most(self, column: str, wanted: int | range | None, limit: int | None) -> int:
        if span := _arguments.span(column, wanted):
            return span[1]
        return limit or int(self._tables.zuma_census(by=column)[column].max())

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """`options={"position": ZumaPosition(...)}` starts from a position of your own."""
        super().reset(seed=seed)
        if seed is not None:
            self._starts = []
        position = (options or {}).get("position") or self._next_start()
        if not isinstance(position, ZumaPosition):
            raise ValueError(f"the position must be a ZumaPosition, not {position!r:.40}")
        if len(position.board) > self._max_board or len(position.hand) > self._max_hand:
            raise ValueError(f"{position} is larger than this environment's {self._max_board}x{self._max_hand}")
        self._position, self._is_over = position, not (position.board and position.hand)
        return self._observation(), self._info()

    def _next_start(self) -> ZumaPosition:
        if not self._starts:
            self._filters["seed"] = int(self.np_random.integers(2**63))
            drawn = (answer.position for answer in self._tables.sample_zuma(_STARTS_A_SAMPLE, **self._filters))
            self._starts = list(filter(self._keep, drawn))
        if not self._starts:
            raise ValueError("no position was found that matches the environment's filters")
        return self._starts.pop()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        action = _arguments.whole("action", np.asarray(action).item(), most=len(self.action_masks()) - 1)
        is_legal = bool(self.action_masks()[action])
        if is_legal:
            self._position = self._after(action)
        is_cleared = is_legal and not self._position.board
        self._is_over = not (is_legal and self._position.board and self._position.hand)
        return self._observation(), float(is_cleared), self._is_over, False, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, and 0 for the others."""
        board, hand = self._position.board, self._position.hand
        mask = np.zeros((self._max_board + self._max_hand, len(COLOURS)), np.int8)
        mask[: len(board) + 1] = [not self._is_over and colour in hand for colour in COLOURS]
        return mask.ravel()

    def render(self) -> Any:
        return str(self._position) if self.render_mode == "ansi" else None

    def _after(self, action: int) -> ZumaPosition:
        gap, colour = divmod(action, len(COLOURS))
        return self._position.play(f"{COLOURS[colour]}{gap}")

    def _observation(self) -> Observation:
        board = np.zeros(self._max_board + self._max_hand, np.int64)
        board[: len(self._position.board)] = [COLOURS.index(ball) + 1 for ball in self._position.board]
        return {"board": board, "hand": np.array([self._position.hand.count(it) for it in COLOURS], np.int64)}

    def _info(self) -> Info:
        mask = self.action_masks()
        after = [self._after(action) for action in np.flatnonzero(mask).tolist()]
        left = self._tables.zuma_steps([it.board for it in after], [it.hand for it in after], allow_empty=True)
        action_steps = np.full(len(mask), -1, np.int64)
        action_steps[mask == 1] = np.where(left < 0, -1, left + 1)
        steps = self._tables.zuma(self._position).steps
        return {"position": self._position, "steps": steps, "action_mask": mask, "action_steps": action_steps}


gymnasium.register("flipzuma/Zuma-v0", entry_point="flipzuma.gym:ZumaEnv")
