"""The terms that Gymnasium's single and vector environments share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Game, Move
from .engine import Engine
from .errors import DraughtsError
from .values import Color
from .vector import Bools

Function: TypeAlias = Callable[[Game], Move | str | None]
Side: TypeAlias = Literal["white", "black", "random"]
Illegal: TypeAlias = Literal["nearest", "forfeit", "raise"]


def checked_opponent(opponent: str | int | Function) -> Function | None:
    """None stands for the random player."""
    if isinstance(opponent, str | int):
        return None if opponent == "random" else Engine(opponent)
    if not callable(opponent):
        raise TypeError(
            f"opponent must be a text, a level or callable, not {type(opponent).__name__}"
        )
    return opponent


def checked_colors(color: Side) -> list[Color]:
    if color not in ("white", "black", "random"):
        raise DraughtsError(f"color must be 'white', 'black' or 'random', not {color!r}")
    return ["white", "black"] if color == "random" else [color]


def checked_illegal(illegal: Illegal) -> Illegal:
    if illegal not in ("nearest", "forfeit", "raise"):
        raise DraughtsError(f"illegal must be 'nearest', 'forfeit' or 'raise', not {illegal!r}")
    return illegal


def nearest_legal(actions: NDArray[np.intp], mask: Bools) -> NDArray[np.intp]:
    """For each game, the legal action whose number is closest to the one that was asked for."""
    distances = np.abs(np.arange(mask.shape[1]) - actions[:, None])
    nearest: NDArray[np.intp] = np.where(mask, distances, mask.shape[1]).argmin(axis=1)
    return nearest
