"""What `gymnasium.make_vec` makes: many games against an opponent, in one native batch."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._episode import Planes, actions_of, highs, turned
from ._native import ENDINGS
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
from .vector import Bools, VectorEnv

_CODES = np.array(ENDINGS, object)


class DraughtsVectorEnv(gymnasium.vector.VectorEnv[Planes, Any, Any]):
    """Many games as `DraughtsEnv` plays them. One that has ended starts again at the next step.

    An action outside the mask stands for the legal action whose number is closest, so a learner
    that knows no masks plays whole games. `illegal="forfeit"` or `"raise"` is as for `DraughtsEnv`.
    An `opponent` that is a function gets a game with its draw counters, and no other history.

    Attributes:
        colors: the agent's side in each game: 0 for White, and 1 for Black.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        variant: str = "english",
        fen: str | None = None,
        *,
        opponent: str | int | Function = "random",
        color: Side = "random",
        illegal: Illegal = "nearest",
        max_steps: int = 1000,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise DraughtsError("the native batch does not render: use vectorization_mode='sync'")
        self._sides = [int(it == "black") for it in checked_colors(color)]
        self._illegal, self._opponent = checked_illegal(illegal), checked_opponent(opponent)
        starts = [] if fen is None else [fen]
        self._env = VectorEnv(
            variant, num_envs, 0, starts=starts, max_steps=max_steps, auto_reset=False
        )
        self.num_envs = self._env.num_envs
        self.single_observation_space = spaces.Box(0, highs(self._env), dtype=np.float32)
        self.single_action_space = spaces.Discrete(self._env.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.colors = np.zeros(self.num_envs, np.uint8)
        # Why each game has ended, which may be for a reason that the batch does not know.
        self._endings = np.zeros(self.num_envs, np.uint8)
        self._rewards = np.zeros(self.num_envs, np.float32)
        self._obs, self._mask = self._env.observe()
        self._needs_reset = True

    def action_masks(self) -> Bools:
        """Which actions are legal in each game."""
        masks: Bools = self._mask & (self._endings == 0)[:, None]
        return masks

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        """Starts every game, or those that `options["reset_mask"]` names."""
        super().reset(seed=seed)
        chosen = (options or {}).get("reset_mask")
        if chosen is None or self._needs_reset:
            self._env.reset(int(self.np_random.integers(1 << 63)))
            if isinstance(self._opponent, Engine):
                self._opponent.new_game(int(self.np_random.integers(1 << 63)))
            chosen = np.ones(self.num_envs, np.bool_)
        self._answer(self._env._chosen(chosen))
        return self._planes(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Planes, NDArray[np.float32], Bools, Bools, dict[str, Any]]:
        """Carries out the agent's actions, and the opponent's answers where they are due."""
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("no game is going on: call reset()")
        had_ended = self._endings != 0
        numbers = self._env._checked(actions, ~had_ended).astype(np.intp)
        if self._illegal == "nearest":
            numbers = nearest_legal(numbers, self._mask)
        is_legal = self._mask[np.arange(self.num_envs), numbers] | (self._illegal == "raise")
        self._rewards = np.zeros(self.num_envs, np.float32)
        self._act(numbers, ~had_ended & is_legal)
        forfeits = ~had_ended & ~is_legal
        self._endings[forfeits], self._rewards[forfeits] = ENDINGS.index("forfeit"), -1
        self._answer(had_ended)
        is_cut = self._endings == ENDINGS.index("step-limit")
        return self._planes(), self._rewards, (self._endings != 0) & ~is_cut, is_cut, self._info()

    def _act(self, actions: NDArray[Any], chosen: Bools) -> None:
        is_ours = self._env.turn == self.colors
        self._obs, self._mask, rewards, _ = self._env.step(actions, where=chosen)
        self._rewards = self._rewards + np.where(is_ours, rewards, -rewards)
        self._endings[chosen] = self._env.ending[chosen]

    def _answer(self, restarted: Bools) -> None:
        """Starts some games again, and lets the opponent act until the agent is on turn."""
        env, self._needs_reset = self._env, True  # It stays so if the opponent raises.
        if restarted.any():
            self.colors[restarted] = self.np_random.choice(self._sides, restarted.sum())
            self._obs, self._mask = env.reset(where=restarted)
            self._endings[restarted] = 0
        plans: dict[int, list[int]] = {}
        while (due := (env.turn != self.colors) & (self._endings == 0)).any():
            actions = env.random_actions()
            if self._opponent is not None:
                for index in np.flatnonzero(due).tolist():
                    plan = plans[index] = plans.get(index) or self._plan(self._opponent, index)
                    actions[index] = plan.pop(0) if plan else 0
            self._act(actions, due & (self._endings == 0))
        if self._endings[restarted].any():
            raise DraughtsError("a game ended before the agent could act")
        self._needs_reset = False

    def _plan(self, opponent: Function, index: int) -> list[int]:
        """The actions of the opponent's answer. If it gives the game up, there are none."""
        game = self._env.game(index)
        actions, after = actions_of(game, opponent(game.copy()), self._env.action_space)
        if not actions and (outcome := after.outcome()):
            self._endings[index] = ENDINGS.index(outcome.reason)
            self._rewards[index] = outcome.winner is not None
        return actions

    def _planes(self) -> Planes:
        planes, is_theirs = self._obs.astype(np.float32), self._env.turn != self.colors
        planes[is_theirs] = turned(self._obs[is_theirs])
        return planes

    def _info(self) -> dict[str, Any]:
        values = {
            "action_mask": self.action_masks().astype(np.int8),
            "ending": _CODES[self._endings],
        }
        return values | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in values}
