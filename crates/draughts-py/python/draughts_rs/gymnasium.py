"""Draughts against a built-in opponent, as a Gymnasium environment.

It needs the extra `draughts-rs[gymnasium]`. Importing it registers "draughts_rs/Draughts-v0".
"""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("draughts_rs.gymnasium needs: pip install gymnasium") from error

from ._episode import RENDER_MODES, Episode, Planes, check_render_mode, highs
from ._gymnasium_vector import DraughtsVectorEnv
from ._native import Game
from ._opponent import (
    Function,
    Illegal,
    Side,
    checked_colors,
    checked_illegal,
    checked_opponent,
    nearest_legal,
)
from .engine import Engine
from .errors import DraughtsError
from .vector import Bools

__all__ = ["DraughtsEnv", "DraughtsVectorEnv"]


class DraughtsEnv(gymnasium.Env[Planes, Any]):
    """One agent against an `opponent`: "random", a strength such as "easy", an `Engine`, or a
    function from a `Game` to a move. Within a capture, the agent acts again.

    An observation has the planes of `VectorEnv`, as float32. The mask is `info["action_mask"]`,
    and `action_masks()`. The reward is 1 for a win and -1 for a loss. An action that is not in the
    mask forfeits the game, or with `illegal="raise"` raises `ActionError`. With
    `illegal="nearest"` it stands for the legal action whose number is closest.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        variant: str = "english",
        fen: str | None = None,
        *,
        opponent: str | int | Function = "random",
        color: Side = "random",
        illegal: Illegal = "forfeit",
        max_steps: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        self._colors, self._illegal = checked_colors(color), checked_illegal(illegal)
        self._opponent = checked_opponent(opponent)
        self.render_mode = check_render_mode(render_mode)
        self._episode = Episode(variant, fen, max_steps)
        self._needs_reset = True
        self.color = self._colors[0]
        self.observation_space = spaces.Box(0, highs(self._episode.env), dtype=np.float32)
        self.action_space = spaces.Discrete(self._episode.env.num_actions)

    @property
    def game(self) -> Game:
        """A copy of the game, up to the last whole move."""
        return self._episode.game.copy()

    def action_masks(self) -> Bools:
        """Which actions are legal, under the name that maskable algorithms look for."""
        return self._episode.mask.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        """Starts a game, and lets the opponent move if it is first."""
        super().reset(seed=seed)
        self.color = self._colors[self.np_random.integers(len(self._colors))]
        if isinstance(self._opponent, Engine):
            self._opponent.new_game(int(self.np_random.integers(1 << 63)))
        self._episode.reset()
        self._answer()
        self._needs_reset = bool(self._episode.ending)
        if self._needs_reset:
            raise DraughtsError(f"the game ended before {self.color}, the agent, could act")
        return self._episode.planes(self.color), self._info()

    def step(self, action: SupportsIndex) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        """Carries out the agent's action, and the opponent's answer once it is due."""
        episode = self._episode
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("no game is going on: call reset()")
        if self._illegal == "nearest":
            action = nearest_legal(np.array([episode.number(action)]), episode.mask[None])[0]
        if episode.mask[episode.number(action)] or self._illegal == "raise":
            episode.act(action)
            self._needs_reset = True  # It stays so if the opponent raises.
            self._answer()
        else:
            episode.forfeit()
        self._needs_reset = bool(episode.ending)
        if self.render_mode == "human":
            self.render()
        is_over = bool(episode.ending) and not episode.is_truncated
        obs, reward = episode.planes(self.color), episode.reward(self.color)
        return obs, reward, is_over, episode.is_truncated, self._info()

    def render(self) -> Any:
        """The board as text or SVG, or printed, as `render_mode` says."""
        return self._episode.render(self.render_mode)

    def _answer(self) -> None:
        episode = self._episode
        while not episode.ending and episode.game.turn != self.color:
            if self._opponent is None:
                episode.act(self.np_random.choice(np.flatnonzero(episode.mask)))
            else:
                episode.play(self._opponent(self.game))

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episode.mask.astype(np.int8), "ending": self._episode.ending}


gymnasium.register(
    "draughts_rs/Draughts-v0",
    entry_point=f"{__name__}:DraughtsEnv",
    vector_entry_point=f"{__name__}:DraughtsVectorEnv",
)
