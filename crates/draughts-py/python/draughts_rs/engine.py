"""The engine, and random playouts."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import partial
from numbers import Integral, Real
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from ._native import Book, Game, Move, Position, Tablebase, _Engine, _playouts
from .errors import MoveError
from .values import Color, Report, Tally

_TYPES: dict[str, Any] = {
    **dict.fromkeys(["depth", "nodes", "hash_mb", "threads", "lines", "seed"], Integral),
    "strength": (str, Integral),
    "endgames": str,
    "time": Real,
    "evaluation": (str, Callable),
    "weights": (str, os.PathLike),
}


@dataclass(frozen=True, repr=False)
class Engine:
    """A searching player for any rule set. Call it with a game to get its move.

    `strength` is a level from 1 to 16, or "beginner", "easy", "medium", "hard" or "expert". A
    search ends at the first of `depth`, `nodes` and `time` (in seconds); with no strength and no
    limit, at 100,000 nodes.
    `lines` is how many of the best moves a report has. `evaluation` may be your own function, which
    gives a position's worth to the side to move, in men. `weights` is a file from `draughts-train`.
    `endgames` says which endings go to the solver.

    Engines compare, hash, copy and pickle by these settings, without what they have searched.
    """

    strength: int | str | None = None
    _: KW_ONLY
    depth: int | None = None
    nodes: int | None = None
    time: float | None = None
    hash_mb: int = 16
    threads: int = 1
    lines: int = 1
    evaluation: Literal["standard", "material"] | Callable[[Position], float] = "standard"
    weights: str | os.PathLike[str] | None = None
    endgames: Literal["never", "quick", "all"] | None = None
    tablebase: Tablebase | None = None
    book: Book | None = None
    seed: int = 0
    _searcher: _Engine = field(init=False, compare=False)

    def __post_init__(self) -> None:
        for name, value in self._settings().items():
            if not isinstance(value, _TYPES.get(name, object)):
                raise TypeError(f"an engine's {name} cannot be {value!r}")
        object.__setattr__(self, "_searcher", _Engine(self))

    def search(
        self,
        game: Game | Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        on_report: Callable[[Report], object] | None = None,
    ) -> Report:
        """Finds the best move. Limits that are given here take the place of the engine's.

        `on_report` hears of each depth, and ends the search by returning true. If the game is
        over, this raises `MoveError`.
        """
        report = self._searcher.search(game, depth, nodes, time, on_report)
        if report is None:
            raise MoveError("the game is over, so there is nothing to search", "game-over")
        return report

    def __call__(self, game: Game | Position) -> Move | str:
        """What it does on its turn, for `Game.play`: a move, or the word for a huff or a claim."""
        action = self._searcher.choose(game)
        if action is None:
            raise MoveError("the game is over, so there is nothing to play", "game-over")
        return action

    def label(
        self, positions: Iterable[Game | Position], *, threads: int = 0
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """Searches each position afresh, and returns `scores, actions`.

        A score is in men, for the side to move; a win counts 100, less a hundredth for each ply.
        An action is the first of the best move, or a huff or a demand, or -1 if the game is over.
        `threads=0` is one for each core. Without a time limit, no label depends on the other
        positions or their order.
        """
        return self._searcher.label(positions, threads)

    @overload
    def evaluate(self, positions: Game | Position) -> float: ...
    @overload
    def evaluate(self, positions: Iterable[Game | Position]) -> NDArray[np.float32]: ...
    def evaluate(
        self, positions: Game | Position | Iterable[Game | Position]
    ) -> float | NDArray[np.float32]:
        """The plain evaluation of one position or of many, in men, for the side to move.

        There is no search, so it sees neither a capture that is due nor that the game is over.
        """
        if isinstance(positions, Game | Position):
            return round(float(self._searcher.evaluate([positions])[0]), 2)
        return self._searcher.evaluate(positions)

    def accepts_draw(self, game: Game | Position, color: Color) -> bool:
        """Whether it would take a draw as this side."""
        return self._searcher.accepts_draw(game, color)

    def new_game(self, seed: int = 0) -> None:
        """Forgets earlier searches. The seed varies a book's moves and a weak strength's play."""
        self._searcher.new_game(seed)

    def _settings(self) -> dict[str, Any]:
        values = ((it, getattr(self, it.name)) for it in fields(self) if it.init)
        return {it.name: value for it, value in values if value != it.default}

    def __reduce__(self) -> tuple[Callable[[], Engine], tuple[()]]:
        return partial(type(self), **self._settings()), ()

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._settings().items())
        return f"Engine({', '.join(settings)})"


@overload
def playouts(
    roots: Game | Position,
    games: int,
    seed: int = 0,
    *,
    max_plies: int = 300,
    draw_rules: bool = True,
) -> Tally: ...
@overload
def playouts(
    roots: Iterable[Game | Position],
    games: int,
    seed: int = 0,
    *,
    max_plies: int = 300,
    draw_rules: bool = True,
) -> list[Tally]: ...
def playouts(
    roots: Game | Position | Iterable[Game | Position],
    games: int,
    seed: int = 0,
    *,
    max_plies: int = 300,
    draw_rules: bool = True,
) -> Tally | list[Tally]:
    """Plays so many uniformly random games from one root, or from each of several.

    A game's draw counters and repetitions go on. Without `draw_rules`, play is faster, and ends
    only when a side has no move or at `max_plies`.
    """
    if isinstance(roots, Game | Position):
        return _playouts([roots], games, seed, max_plies, draw_rules)[0]
    return _playouts(list(roots), games, seed, max_plies, draw_rules)
