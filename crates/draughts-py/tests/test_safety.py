"""With no options, nothing is lost, misreported or guessed in silence."""

import gc
import io
import pickle
import threading
import weakref
from pathlib import Path

import draughts_rs as d
import numpy as np
import pytest
from draughts_rs.gymnasium import DraughtsEnv
from draughts_rs.pettingzoo import raw_env
from gymnasium.spaces import Box


@pytest.mark.parametrize(
    "text", ["adjudicate:black", "draw", "resign:white", "resign", "time:white"]
)
def test_a_players_text_is_only_ever_a_move(text: str) -> None:
    game = d.Game()
    with pytest.raises(d.MoveError):
        game.play(text)
    assert game.outcome() is None
    game.apply(text)
    assert game.outcome() is not None


def test_a_player_may_only_do_what_is_theirs() -> None:
    with pytest.raises(d.MoveError):
        d.Game().apply("resign:white", player="black")
    env = DraughtsEnv(opponent=lambda game: "adjudicate:black", color="white")
    with pytest.raises(d.MoveError):
        env.reset()


def test_an_engines_huff_is_played_and_the_same_text_is_not() -> None:
    game = d.Game("english+huffing", "B:W18,30:B14")
    game.play("14-17")
    decision = d.Engine("easy")(game)
    with pytest.raises(d.MoveError):
        game.play("".join(str(decision)))
    game.play(decision)
    assert game.history()[-1] == "huff:17"


def test_a_probe_gives_the_games_result(tmp_path: Path) -> None:
    tables = d.Tablebase.build(tmp_path, "english", 3, distances=True)
    game = d.Game("english+limit=20", "B:WK32:BK1,K2")
    assert tables.probe(game) == d.Probe("draw", None)
    assert tables.probe(game, draw_rules=False) == d.Probe("win", 33)


def test_an_observation_is_not_taken_for_a_picture() -> None:
    env, zoo = DraughtsEnv("frisian"), raw_env("frisian")
    zoo.reset()
    for space, seen in [
        (env.observation_space, env.reset(seed=1)[0]),
        (zoo.observation_space("player_0")["observation"], zoo.observe("player_1")["observation"]),
    ]:
        assert isinstance(space, Box)
        assert space.dtype == seen.dtype == np.float32
        assert space.contains(seen)
        assert space.high[0].max() == seen[0].max() == 1


def test_a_guess_is_shown_and_survives_a_pickle() -> None:
    records = list(d.read_pdn(io.StringIO("1. 21-18 12-16 *\n1. 22-19 11-15 2. 23-20 15x22 *")))
    for record in [records[0], pickle.loads(pickle.dumps(records[0]))]:
        with pytest.warns(d.DraughtsWarning, match="assumed italian"):
            assert record.to_game().variant == "italian"
    with pytest.warns(d.DraughtsWarning, match="read as a king"):
        d.Game("english", "W:W2:B12")


def test_rewriting_a_file_keeps_its_notes_and_spares_other_files(tmp_path: Path) -> None:
    games, notes = tmp_path / "games.pdn", tmp_path / "notes.txt"
    games.write_text('Lesson 1\n[GameType "20"]\n1. 32-28 *\nWell played\n')
    notes.write_text("my notes")
    d.write_pdn(games, d.read_pdn(games))
    assert "Lesson 1" in games.read_text()
    assert "Well played" in games.read_text()
    with pytest.raises(OSError, match="not a PDN file"):
        d.write_pdn(notes, [d.Game()])
    assert notes.read_text() == "my notes"


@pytest.mark.parametrize("tags", [{"Event": "x" * 300_000}, {"GameType": "20"}])
def test_what_could_not_be_read_back_is_refused(tags: dict[str, str]) -> None:
    with pytest.raises(d.PdnError):
        d.Game().pdn(**tags)


def test_explore_counts_a_players_own_moves() -> None:
    text = '[GameType "21"][Black "Ann"] 1. 9-13 *\n[GameType "21"][White "Ann"] 1. 11-15 *'
    played = d.explore(d.read_pdn(io.StringIO(text)), player="ann")
    assert [str(move) for move in played] == ["9-13"]


def test_explore_leaves_out_the_games_of_other_rules() -> None:
    text = '[GameType "25"] 1. c3-d4 *\n[GameType "26"] 1. a3-b4 *'
    played = d.explore(d.read_pdn(io.StringIO(text)), variant="russian")
    assert [str(move) for move in played] == ["c3-d4"]


def test_a_game_that_is_only_part_of_its_record_is_not_given_in_silence() -> None:
    with pytest.warns(d.DraughtsWarning):
        d.Record('[GameType "20"] 1. 32-28 - 2. 37-32 *').to_game()


@pytest.mark.parametrize("encoding", ["utf-16le", "utf-16be"])
def test_utf_16_reads_back(tmp_path: Path, encoding: str) -> None:
    record = d.Record('[GameType "20"] [White "Zoë"] 1. 32-28 *')
    d.write_pdn(tmp_path / "games.pdn", [record], encoding=encoding)
    assert list(d.read_pdn(tmp_path / "games.pdn")) == [record]


def test_an_engine_in_a_cycle_is_collected() -> None:
    class Bot:
        def __init__(self) -> None:
            self.engine = d.Engine(depth=1, evaluation=self.value)

        def value(self, position: d.Position) -> float:
            return 0.0

    bot = Bot()
    bot.engine(d.Game())
    alive = weakref.ref(bot)
    del bot
    gc.collect()
    assert alive() is None


def test_a_save_within_an_update_raises(tmp_path: Path) -> None:
    path = tmp_path / "club.json"
    d.MatchTable("Ann", "Ben").save(path)
    with pytest.raises(d.TableError, match="middle of an update"):
        d.MatchTable.update(path, lambda table: table.save(path))
    assert d.MatchTable.update(path, lambda table: table.draw()).standing().played == 1


def test_the_deepest_variations_need_little_stack() -> None:
    record = d.Record('[GameType "20"] 1. 32-28 ' + "(1. 32-28 " * 200 + ")" * 200 + " *")
    answers: list[object] = []
    before = threading.stack_size(128 << 10)
    thread = threading.Thread(target=lambda: answers.append((record.check(), len(record.items))))
    thread.start()
    threading.stack_size(before)
    thread.join()
    assert answers == [([], 2)]


def test_a_table_is_not_continued_by_other_engines_of_the_same_names(tmp_path: Path) -> None:
    def play(new: int, old: int) -> d.MatchTable:
        engines = d.Engine(depth=new), d.Engine(depth=old)
        return d.play_match(*engines, games=2, names=("new", "old"), table=tmp_path / "t.json")

    play(1, 2)
    assert len(play(1, 2).rows()) >= 4
    with pytest.raises(d.TableError, match="depth=3"):
        play(3, 1)
