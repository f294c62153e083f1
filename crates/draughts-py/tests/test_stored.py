"""What a release pickled. Run this file with that release installed to make its pickle."""

import pickle
import sys
from pathlib import Path

import draughts_rs as d
import numpy as np
import pytest


def objects() -> list[object]:
    game, table = d.Game("frisian"), d.MatchTable("Ann", "Ben")
    game.play("32-28")
    table.win("Ann")
    builder, record = d.MoveBuilder(game), d.Record.from_game(game, White="Ann")
    builder.push(19)
    tournament, book = d.Tournament(["A", "B", "C"]), d.Book([record], "frisian")
    tournament.win("A", "B")
    mirrored = d.Game("italian+10x10")
    return [
        *(game, table, builder, record, tournament, mirrored, mirrored.position, book),
        *(game.position, game.legal_moves()[0], d.ActionSpace("thai"), d.Solver()),
        d.Engine("easy", depth=2, hash_mb=2, book=book, endgames="never", seed=3),
        *(d.Engine(depth=1, evaluation="material").search(game).lines, table.rows()[0]),
        d.Game(fen="W:W5:B1").outcome(),
        *(d.Tablebase("tables"), d.Tablebase("tables").probe(d.Game(fen="W:WK1:B21").position)),
    ]


def batch() -> d.VectorEnv:
    env = d.VectorEnv("russian", 2, 5)
    env.reset()
    for _ in range(30):
        env.step(env.random_actions())
    return env


def test_the_pickles_of_the_last_release_open_whole(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(Path(__file__).parents[3] / "tests/stored/25cb8b9")
    stored, env = pickle.loads(Path("python.pickle").read_bytes())
    for old, new in zip(stored, objects(), strict=True):
        assert old == new
    np.testing.assert_equal(env.random_actions(), batch().random_actions())


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps((objects(), batch())))
