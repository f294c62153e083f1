import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from .values import (
    Bye,
    Color,
    Ending,
    Flaw,
    Item,
    Line,
    LiveMove,
    Outcome,
    Placing,
    Probe,
    Probes,
    Puzzle,
    Report,
    Results,
    Row,
    Standing,
    Statistics,
    Tally,
    Verdict,
)

_Square: TypeAlias = int | str
_Path: TypeAlias = str | os.PathLike[str]

__all__ = [
    "ENDINGS",
    "PLANES",
    "VARIANTS",
    "ActionSpace",
    "Book",
    "Game",
    "LiveGame",
    "MatchTable",
    "Move",
    "MoveBuilder",
    "Position",
    "Record",
    "Solver",
    "Tablebase",
    "Tournament",
    "Turn",
    "_Agent",
    "_Batch",
    "_Contest",
    "_Engine",
    "_Filter",
    "_PuzzleFinder",
    "_Reader",
    "_TablebaseBuild",
    "_TrainingData",
    "_TreeSearch",
    "__version__",
    "_annotate",
    "_check_problem",
    "_encode",
    "_playouts",
    "_save",
    "_serve_dxp",
    "_serve_hub",
    "_worksheet",
    "divide",
    "explore",
    "perft",
    "random_openings",
    "read_ratings",
    "three_move_openings",
]

ENDINGS: tuple[str, ...]
PLANES: int
VARIANTS: tuple[str, ...]
__version__: str

@final
class Move:
    """A start, an end and a set of victims. `str` gives a text that `Game.play` reads.

    Get one from `legal_moves` or `parse_move`. Squares are named as the rule set writes them.
    """
    @property
    def from_square(self) -> str:
        """The square that the piece starts from."""
    @property
    def to_square(self) -> str:
        """The square that it ends on."""
    @property
    def victims(self) -> list[str]:
        """The squares of the pieces that it takes."""
    @property
    def is_capture(self) -> bool:
        """Whether it takes anything."""
    @property
    def crowns(self) -> bool:
        """Whether it makes a man a king."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class LiveGame:
    """A game between two people who need not be trusted, with clocks, draw offers and take-backs.

    It goes on from a copy of `opening`. A `clock` such as "300+2" starts at `now`. Every `now` is
    in seconds from any fixed moment, as `time.time()` gives them.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls, opening: Game | Position, *, clock: str | None = None, now: float | None = None
    ) -> LiveGame: ...
    @classmethod
    def from_json(cls, json: str) -> LiveGame:
        """Reads what `to_json` wrote, and checks it by replaying its log."""
    @property
    def game(self) -> Game:
        """A copy of the game on the board."""
    @property
    def turn(self) -> Color | None:
        """The side that must act, or None once the game is over."""
    @property
    def draw_offer(self) -> Color | None:
        """The side whose offer of a draw stands."""
    @property
    def take_back_request(self) -> Color | None:
        """The side whose request for a take-back stands."""
    @property
    def deadline(self) -> float | None:
        """When the running clock's flag will fall. Call `check_flag` then."""
    def request(self, side: Color, text: str, now: float) -> None:
        """Carries out what a player has sent: a move, or a word of `allowed`. Otherwise it raises
        `Refusal`, and nothing has changed, except that a flag may have fallen.
        """
    def play(
        self,
        side: Color,
        from_square: _Square,
        to_square: _Square,
        now: float,
        *,
        path: Sequence[_Square] | None = None,
    ) -> None:
        """As `request`, for a move that is given by its squares. The `path` includes both ends, and
        is needed only where two captures have the same ends.
        """
    def allowed(self, side: Color) -> list[str]:
        """Every request but a move that a side may make now, such as "resign" or "accept-draw"."""
    def moves(self, side: Color) -> list[LiveMove]:
        """The moves that a side may play now. It has none out of its turn."""
    def last_move(self) -> LiveMove | None:
        """The latest move that stands."""
    def outcome(self) -> Outcome | None:
        """How the game ended, which is final, or None while it goes on."""
    def time_left(self, side: Color, now: float) -> float | None:
        """The seconds on a side's clock, or None in a game without clocks."""
    def check_flag(self, now: float) -> bool:
        """Ends the game if the `deadline` has come. Returns whether this call did."""
    def forfeit(self, side: Color, now: float) -> None:
        """For the server, as arbiter: gives the loss to a side, such as one that has left."""
    def adjudicate(self, winner: Color | None, now: float) -> None:
        """For the server, as arbiter: names the winner, or with None calls a draw."""
    def log(self) -> list[str]:
        """A line for everything that has been accepted: its time in milliseconds, who acted, and
        what.
        """
    def to_json(self) -> str:
        """The whole game, in the JSON form that the Rust library has."""

@final
class Turn:
    """What the other side asks of a served function on one move. What it has not set is None."""

    @property
    def time(self) -> float | None:
        """The seconds to think for: the time for a move, or a safe share of the clock."""
    @property
    def time_left(self) -> float | None:
        """The seconds on the clock at the start of the turn."""
    @property
    def depth(self) -> int | None:
        """The depth to search to."""
    @property
    def nodes(self) -> int | None:
        """The number of positions to visit."""
    def should_move(self) -> bool:
        """Whether to answer now, because the `time` has been used or the client has said `stop`."""

@final
class MoveBuilder:
    """Builds a move of a `Game` or a `Position` square by square, as a click interface does: first
    the piece, then each square that it lands on.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, game: Game | Position) -> MoveBuilder: ...
    @property
    def squares(self) -> list[str]:
        """The squares chosen so far."""
    @property
    def victims(self) -> list[str]:
        """The pieces jumped so far, in order."""
    def choices(self) -> list[str]:
        """What may be chosen next. Each leads on to a legal move."""
    def push(self, square: _Square) -> Move | None:
        """Chooses a square, and returns the move if that finishes it."""
    def pop(self) -> str | None:
        """Steps back, and returns the square that was chosen last, if any was."""
    def __eq__(self, other: object, /) -> bool: ...

@final
class Position:
    """The pieces and the side to move, under a rule set. It never changes, so it can be a key.

    Without a FEN it is the opening position. A piece is "w" or "b" for a man, and "W" or "B" for a
    king. A square is given as its number or its name, such as 22 or "c3".
    """
    def __new__(cls, variant: str = "english", fen: str | None = None) -> Position: ...
    @classmethod
    def from_pieces(
        cls, variant: str, pieces: dict[Any, str], turn: Color | None = None
    ) -> Position:
        """A position from a piece for each square. By default the rule set's first mover is to
        move.
        """
    @classmethod
    def unpack(cls, variant: str, data: bytes | bytearray | NDArray[np.uint8]) -> Position:
        """Reads what `pack` wrote under the same rules."""
    @property
    def variant(self) -> str:
        """The rules, with any house rules, in a text that loses nothing."""
    @property
    def turn(self) -> Color:
        """The side to move: "white" or "black"."""
    def fen(self) -> str:
        """The FEN, in the rule set's own notation."""
    def pack(self) -> bytes:
        """The position in 11 to 19 bytes, without its rules. The format is permanent."""
    def pieces(self) -> dict[str, str]:
        """The piece on each square that has one."""
    def piece_at(self, square: _Square) -> str | None:
        """What stands on a square."""
    def grid(self) -> list[list[str | None]]:
        """The names of the squares, row by row from Black's side, with None for one that is not in
        play.
        """
    def bitboard(self, piece: str) -> int:
        """The squares of one kind of piece, with square number n as bit n - 1."""
    def king_run(self, color: Color) -> tuple[str, int] | None:
        """The king with which a side has made its last moves, and how many, where the rules count
        them.
        """
    def legal_moves(self) -> list[Move]:
        """Every legal move, each once."""
    def parse_move(self, text: str) -> Move:
        """The legal move that a text means."""
    def after(self, move: Move | str) -> Position:
        """The position after a legal move."""
    def paths(self, move: Move | str) -> list[list[str]]:
        """Every way of making a move: its start, then each square that the piece lands on."""
    def predecessors(self) -> list[Position]:
        """The positions from which a quiet move leads here."""
    def can_capture(self) -> bool:
        """Whether the side to move has a capture."""
    def is_threatened(self) -> bool:
        """Whether the opponent would have a capture, if it were its turn."""
    def winner(self) -> Color | None:
        """Who has won on the board, if anyone has. Draws need a `Game`."""
    def flipped(self) -> Position:
        """The other side's view: the board turned half way round, with the colours and the turn
        exchanged.
        """
    def move_to_actions(self, move: Move | str) -> list[int]:
        """The actions that make a move: one for a quiet move, or one for each victim."""
    def move_from_actions(self, actions: Sequence[SupportsIndex]) -> Move:
        """The move that some actions make."""
    def legal_actions(self, begun: Sequence[SupportsIndex] = ()) -> list[int]:
        """The actions that begin a move, or go on with one that has `begun`. After its last there
        are none.
        """
    def svg(self, viewer: Color = "white") -> str:
        """A picture, with the viewer's side at the bottom."""
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    """A refereed game: it checks every move, keeps the history and applies the draw rules.

    `variant` is a rule set with any house rules, such as "russian" or "english+huffing". With
    `claim_only`, a draw waits for `claim_draw`. A game changes, so it has no hash: its `position`
    has.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls, variant: str = "english", fen: str | None = None, *, claim_only: bool = False
    ) -> Game: ...
    @classmethod
    def from_position(
        cls, position: Position, draw_clock: str = "0", earlier: Sequence[Position] = ()
    ) -> Game:
        """A game that goes on from a position. With another game's `draw_clock` and
        `repeatable_positions`, it is drawn when that one would be.
        """
    @classmethod
    def from_json(cls, json: str) -> Game:
        """Reads what `to_json` wrote, and checks it by playing it again."""
    @property
    def variant(self) -> str:
        """The rules, with any house rules, in a text that loses nothing."""
    @property
    def turn(self) -> Color:
        """The side to move: "white" or "black"."""
    @property
    def position(self) -> Position:
        """The position now."""
    @property
    def start(self) -> Position:
        """The position that the game began from."""
    @property
    def plies(self) -> int:
        """The number of moves that stand."""
    def fen(self) -> str:
        """The FEN of the position now."""
    def legal_moves(self) -> list[Move]:
        """The moves that `play` accepts: at least one until the game is over, and then none."""
    def play(self, move: Move | str) -> None:
        """Plays a `Move`, or its text. An illegal one raises `MoveError`, which names the rule, and
        changes nothing. No text is anything but a move, so a player's own may be given here.
        """
    def apply(self, action: Move | str, player: Color | None = None) -> None:
        """Carries out a move, or any word of `history`, such as "huff:14" or "adjudicate:white".
        With `player`, only what that side may do is allowed: to act on its turn, resign or claim a
        draw.
        """
    def undo(self) -> bool:
        """Takes back the last move or other action. Returns whether there was one."""
    def redo(self) -> bool:
        """Does again what `undo` took back. Returns whether there was anything."""
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
    def history(self) -> list[str]:
        """Every move and other action so far, as words that `apply` reads."""
    def last_move(self) -> Move | None:
        """The latest move that stands."""
    def huffable(self) -> list[str]:
        """The pieces of which one may be huffed, after a move that overlooked a capture."""
    def huff(self, square: _Square) -> None:
        """Removes one of the `huffable` pieces. The same side is still to move."""
    def demand_capture(self) -> None:
        """Instead of huffing, makes the opponent take the move back and capture."""
    def resign(self, color: Color | None = None) -> None:
        """Ends the game as a loss for a side, by default the one to move."""
    def lose_on_time(self, color: Color) -> None:
        """Ends the game as a loss for a side whose time has run out."""
    def forfeit(self, color: Color) -> None:
        """Ends the game as a loss for a side that has broken a rule or is not there."""
    def adjudicate(self, winner: Color | None) -> None:
        """Ends the game with the winner that an arbiter names, or with None as a draw."""
    def agree_draw(self) -> None:
        """Ends the game as a draw that both players have agreed to."""
    def claimable_draw(self) -> str | None:
        """The reason for which a claim-only game may be drawn now, if there is one."""
    def claim_draw(self) -> None:
        """Ends the game by the `claimable_draw`."""
    def plies_left(self) -> int | None:
        """The plies until a limit draws the game if nothing resets it, or None with no limit."""
    def draw_clock(self) -> str:
        """The draw counters, as a text to store beside the FEN."""
    def repeatable_positions(self) -> list[Position]:
        """The earlier positions that could come up again, newest first."""
    def pdn(self, **tags: object) -> str:
        """The game in PDN 3.0, with tags such as White="Ann"."""
    def to_json(self) -> str:
        """The whole game, with its history, in the JSON form that the Rust library has."""
    def svg(self, viewer: Color = "white") -> str:
        """A picture with the last move marked, and the viewer's side at the bottom."""
    def copy(self) -> Game:
        """A game that goes its own way from here."""
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...
    def __eq__(self, other: object, /) -> bool: ...

def perft(
    depth: int,
    variant: str = "english",
    fen: str | None = None,
    *,
    threads: int = 1,
    hash_mb: int = 0,
    routes: bool = False,
) -> int:
    """The number of positions `depth` plies ahead. Draw rules do not apply.

    `threads=0` is one for each core. With `routes`, each order of taking the same victims counts.
    """

def divide(
    depth: int,
    variant: str = "english",
    fen: str | None = None,
    *,
    threads: int = 1,
    hash_mb: int = 0,
    routes: bool = False,
) -> dict[Move, int]:
    """As `perft`, with the count below each legal move."""

def random_openings(variant: str, plies: int, count: int, seed: int = 0) -> list[Game]:
    """Up to `count` games of `plies` random moves, each in a different position and none of them
    over.
    """

def three_move_openings(
    deck: str = "tournament", seed: int | None = None, variant: str = "english"
) -> list[Game]:
    """The three-move openings of English draughts, in the order of their numbers or shuffled by a
    seed.

    The deck is "classic" (144), "tournament" (156) or "all" (174).
    """

@final
class ActionSpace:
    """The permanent numbers of a rule set's actions. `len` gives how many there are.

    An action is one step or one jump, in the mover's view. Here it is its squares: a start and an
    end, the one square of a huff, or none for the demand of a capture.
    """
    def __new__(cls, variant: str = "english") -> ActionSpace: ...
    def decode(self, action: SupportsIndex, turn: Color) -> tuple[str, ...]:
        """The squares of an action, when this side is to move."""
    def encode(self, squares: Sequence[_Square], turn: Color) -> int:
        """The action with these squares, when this side is to move."""
    def __len__(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Record:
    """One game of a PDN file: its tags, and its moves with their comments and variations.

    `str` gives its PDN, and `Record(text)` reads it. `record["White"]` gets or sets a tag. It knows
    no rules until it is replayed: those are `variant`, or else what the tags or the moves show.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, text: str) -> Record: ...
    @classmethod
    def from_game(cls, game: Game | Position, /, **tags: object) -> Record:
        """The record of a game in strict PDN 3.0, with tags such as White="Ann"."""
    @property
    def tags(self) -> Mapping[str, str]:
        """The tags in the order of the file, as a read-only mapping. A repeat gets a number, as in
        "Annotator_2".
        """
    @property
    def moves(self) -> list[str]:
        """The moves of the main line, as they are written."""
    @property
    def items(self) -> tuple[Item, ...]:
        """The main line, with its comments and variations."""
    @property
    def number(self) -> int | None:
        """The number of the game in its file, from 1."""
    @property
    def line(self) -> int | None:
        """The line of the file on which the game starts, from 1."""
    @property
    def warnings(self) -> list[str]:
        """What was skipped or repaired in reading it."""
    def to_game(self, variant: str | None = None, *, variation: Sequence[int] = ()) -> Game:
        """The game at the end of the main line, or of a variation.

        `variation` picks one of the main line, counted from 0, then one of that, and so on.
        """
    def result(self, variant: str | None = None) -> str | None:
        """ "white", "black" or "draw", whatever the rule set's scoring, or None if there is no
        result.
        """
    def check(self, variant: str | None = None) -> list[str]:
        """Plays the main line and every variation. It raises `PdnError` for the first that fails,
        and returns what had to be assumed or repaired.
        """
    def strict(self, variant: str | None = None) -> Record:
        """The record in strict PDN 3.0."""
    def add_comment(self, index: int, text: str) -> None:
        """Adds a comment after one of the `moves`."""
    def add_variation(self, index: int, moves: Sequence[Move | str]) -> None:
        """Adds a line that could have been played in place of one of the `moves`."""
    def promote_variation(self, variation: Sequence[int]) -> None:
        """Exchanges a variation, picked as in `to_game`, with the moves that it replaces."""
    def delete_from(self, index: int, *, variation: Sequence[int] = ()) -> None:
        """Deletes a move, counted from 0, and the rest of its line. Its first variation takes its
        place.
        """
    def set_comment(self, index: int | None, text: str, *, variation: Sequence[int] = ()) -> None:
        """Replaces the comment on a move, or with None the one before the line's first move."""
    def set_clock(self, index: int, seconds: float) -> None:
        """Notes the seconds that a player's clock showed after one of the `moves`."""
    def __getitem__(self, name: str, /) -> str: ...
    def __setitem__(self, name: str, value: str, /) -> None: ...
    def __delitem__(self, name: str, /) -> None: ...
    def __contains__(self, name: str, /) -> bool: ...
    def __copy__(self) -> Record: ...
    def __deepcopy__(self, memo: object, /) -> Record: ...
    def __eq__(self, other: object, /) -> bool: ...

def explore(
    records: Iterable[Record],
    fen: str | None = None,
    moves: str = "",
    *,
    variant: str | None = None,
    player: str | None = None,
) -> dict[Move, Results]:
    """What was played from a position in some records, by any order of moves, most played first.

    The position is the one after `moves`, from `fen` or else from the opening. With a part of a
    `player`'s name, only that player's own moves are counted. With a `variant`, the games of other
    rules are left out.
    """

@final
class Book:
    """An opening book: the first plies of those records that have these rules. Give it to an
    `Engine`.
    """
    def __new__(cls, records: Iterable[Record], variant: str, plies: int = 12) -> Book: ...
    def choose(self, game: Game | Position, seed: int = 0) -> Move | None:
        """A move for a game, drawn by lot, or None if the book has none there."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Solver:
    """Solves endings of up to four pieces in memory, or three on the Turkish board, and those that
    a `tablebase` has.

    It keeps what it has worked out, so only the first question about some material takes time.
    """
    def __new__(cls, tablebase: Tablebase | None = None) -> Solver: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def solve(self, game: Game | Position, *, draw_rules: bool = True) -> Line:
        """The exact result for the side to move, and best play. A game's draw rules and counters
        apply, unless `draw_rules` is false.
        """

@final
class _TablebaseBuild:
    def __new__(
        cls, folder: _Path, variant: str, pieces: int, distances: bool, threads: int
    ) -> _TablebaseBuild: ...
    def parts(self) -> list[tuple[str, list[str], int, int]]: ...
    def run(self, name: str) -> None: ...

@final
class Tablebase:
    """The endgame tables in a folder, of one rule set or of many.

    Give it to an `Engine` or a `Solver`. It compares and pickles as its folder.
    """
    def __new__(cls, folder: _Path, cache_mb: int = 256) -> Tablebase: ...
    @classmethod
    def build(
        cls,
        folder: _Path,
        variant: str,
        pieces: int,
        *,
        distances: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
    ) -> Tablebase:
        """Builds every ending of up to so many pieces that the folder lacks, and opens it.

        `distances` adds the plies to the end of the game. `threads=0` is one for each core.
        `progress` is called with the work that is done and its total. Ctrl-C keeps the finished
        files.
        """
    @property
    def folder(self) -> Path:
        """The folder."""
    def pieces(self, variant: str) -> int:
        """Under these rules, it has every ending of up to so many pieces."""
    def endings(self) -> list[Ending]:
        """Each ending that it has, with each side to move."""
    def probe(self, position: Game | Position, *, draw_rules: bool = True) -> Probe | None:
        """The result for the side to move, or None if the tables cannot tell. A game's draw rules
        and counters apply, unless `draw_rules` is false, which is always quick.
        """
    def probe_many(
        self, positions: Iterable[Game | Position], *, draw_rules: bool = True, threads: int = 0
    ) -> Probes:
        """`probe` for many positions, as arrays. `threads=0` is one for each core. No answer
        depends on the other positions or on their order.
        """
    def line(self, position: Game | Position, *, draw_rules: bool = True) -> list[Move] | None:
        """Best play for the result of `probe`: to the end of the game if its distance is known, and
        otherwise one move that keeps it.
        """
    def check(
        self, *, threads: int = 0, progress: Callable[[int, int], object] | None = None
    ) -> int:
        """Verifies every checksum and every value, and returns the number of positions."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class MatchTable:
    """A series between two named players: who won which game. It prints as a table.

    It is open-ended unless it is `best_of` so many games, or `first_to` so many wins. With
    `paired`, games go in pairs. `one` has the first move in game 1, unless a `toss` is made with
    this seed.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        one: str,
        two: str,
        *,
        best_of: int | None = None,
        first_to: int | None = None,
        paired: bool = False,
        toss: int | None = None,
    ) -> MatchTable: ...
    @classmethod
    def load(cls, path: _Path) -> MatchTable:
        """Reads a table file."""
    @classmethod
    def update(cls, path: _Path, change: Callable[[MatchTable], object]) -> MatchTable:
        """Reads a table file, lets `change` change the table, saves it and returns it. Other
        writers wait meanwhile. If `change` raises, the file stays as it was.
        """
    @classmethod
    def from_json(cls, json: str) -> MatchTable:
        """Reads what `to_json` wrote."""
    def save(self, path: _Path, *, overwrite: bool = True) -> None:
        """Writes the table to a file, atomically. Without `overwrite`, the file must be new."""
    def to_json(self) -> str:
        """The contents of a table file."""
    @property
    def names(self) -> tuple[str, str]:
        """The two players' names."""
    @property
    def terms(self) -> dict[str, str]:
        """The conditions that its games are played under, such as the rules."""
    def set_term(self, name: str, value: str) -> None:
        """Sets one of the `terms`, or checks it if it is set already."""
    def win(self, name: str, ending: str | None = None, *, forfeit: bool = False) -> None:
        """Closes the open game as a win for the player with this name. A `forfeit` was not played,
        and is left out of the statistics.
        """
    def draw(self, ending: str | None = None) -> None:
        """Closes the open game as a draw."""
    def undo(self) -> None:
        """Takes back the last result."""
    def begin(self) -> None:
        """Marks that play has begun in the open game."""
    def note(self, note: str) -> None:
        """Adds a note to the open game."""
    def set_opening(self, opening: str) -> None:
        """Sets the opening that was drawn for the open game."""
    def rows(self) -> list[Row]:
        """The closed games, in order."""
    def open_row(self) -> Row | None:
        """The game to be played next, or None when the series is over."""
    def standing(self) -> Standing:
        """The games won and drawn, who leads, and whether the series is over."""
    def statistics(self) -> Statistics | None:
        """How much stronger the first player is, or None with no results."""
    def set_test(self, elo0: float, elo1: float, alpha: float = 0.05, beta: float = 0.05) -> None:
        """Gives the table a sequential test of whether the first player is `elo1` stronger, or only
        `elo0`.
        """
    def decision(self) -> str | None:
        """What its test says: "accept", "reject" or "continue". None if it has no test."""
    def __eq__(self, other: object, /) -> bool: ...

@final
class Tournament:
    """A round robin between named players, a `gauntlet` of the first against the rest, or so many
    `swiss` rounds. Each pair plays two games by default, or one in a Swiss tournament. It prints as
    a cross table.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        names: Sequence[str],
        games_per_pair: int | None = None,
        *,
        gauntlet: bool = False,
        swiss: int | None = None,
    ) -> Tournament: ...
    @classmethod
    def update(cls, path: _Path, change: Callable[[Tournament], object]) -> Tournament:
        """Changes a tournament file under its lock, as `MatchTable.update` does."""
    @classmethod
    def load(cls, path: _Path) -> Tournament:
        """Reads a tournament file."""
    @classmethod
    def from_json(cls, json: str) -> Tournament:
        """Reads what `to_json` wrote."""
    def save(self, path: _Path, *, overwrite: bool = True) -> None:
        """Writes it to a file, atomically. Without `overwrite`, the file must be new."""
    def to_json(self) -> str:
        """The contents of a tournament file."""
    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in the order that they were given."""
    @property
    def terms(self) -> dict[str, str]:
        """The conditions that its games are played under, such as the rules."""
    @property
    def rounds(self) -> int:
        """How many rounds there are to be. It can be set in a Swiss tournament."""
    @rounds.setter
    def rounds(self, value: int) -> None: ...
    @property
    def rounds_paired(self) -> int:
        """How many rounds have been paired."""
    @property
    def scoring(self) -> str:
        """The points for a win, a draw and a loss: "1-0.5-0" or "2-1-0"."""
    @scoring.setter
    def scoring(self, value: str) -> None: ...
    @property
    def tie_breaks(self) -> tuple[str, ...]:
        """The tie-breaks in order, such as "buchholz-cut-1" and "direct"."""
    @tie_breaks.setter
    def tie_breaks(self, value: Sequence[str]) -> None: ...
    @property
    def k_factor(self) -> int:
        """The most that one game can change a rating by."""
    @k_factor.setter
    def k_factor(self, value: int) -> None: ...
    def set_rating(self, name: str, rating: float | None) -> None:
        """Sets or removes a player's starting rating."""
    def load_ratings(self, path: _Path) -> None:
        """Gives their starting ratings to the players whom a CSV file rates."""
    def is_over(self) -> bool:
        """Whether every round has been paired, and every game has its result."""
    def add(self, name: str) -> None:
        """Enters a late player in a Swiss tournament, or brings back one who has withdrawn."""
    def withdraw(self, name: str) -> None:
        """Takes a player out of the Swiss rounds to come. In any other tournament, the player
        forfeits every open game.
        """
    def request_bye(self, name: str, round: int | None = None, *, half: bool = False) -> None:
        """Leaves a player out of a Swiss round, by default the next. It gives no points, or with
        `half` those of a draw.
        """
    def cancel_bye(self, name: str, round: int | None = None) -> None:
        """Takes back a requested bye, by default for the next round."""
    def pair(self, *games: tuple[str, str], force: bool = False) -> list[Row]:
        """Pairs the next Swiss round, and returns its games. Any `games` are paired by hand, each
        with its first mover first, and change the round in play if there is one. With `force`, the
        pairing rules are broken where they cannot be kept.
        """
    def unpair(self) -> None:
        """Takes back the pairing of the last Swiss round, unless it has a result."""
    def win(
        self, winner: str, loser: str, ending: str | None = None, *, forfeit: bool = False
    ) -> None:
        """Records a win in the first open game between two players. A `forfeit` gives the points
        and no rating.
        """
    def draw(self, one: str, two: str, ending: str | None = None) -> None:
        """Records a draw in the first open game between two players."""
    def double_forfeit(self, one: str, two: str, ending: str | None = None) -> None:
        """Records that neither of two players came to their first open game."""
    def correct(
        self, game: int, winner: str | None, ending: str | None = None, *, forfeit: bool = False
    ) -> None:
        """Changes the result of any game, and no pairing. With None for the `winner` it is a draw,
        or with `forfeit` a double forfeit.
        """
    def undo(self) -> None:
        """Takes back the result that was recorded last."""
    def rows(self, round: int | None = None) -> list[Row]:
        """The games of one round or of all, played or not."""
    def byes(self, round: int | None = None) -> list[Bye]:
        """The byes of one round or of all."""
    def standings(self) -> list[Placing]:
        """The players, best first."""
    def pairings_text(self, round: int | None = None) -> str:
        """The games and byes of one round or of all, with a line for each."""
    def pairings_csv(self, round: int | None = None) -> str:
        """The same for a spreadsheet."""
    def to_csv(self) -> str:
        """The cross table for a spreadsheet."""
    def to_html(self, title: str = "Tournament") -> str:
        """A page to print, with the cross table and the pairings."""
    def __eq__(self, other: object, /) -> bool: ...

def read_ratings(path: _Path) -> dict[str, float | None]:
    """Each player's rating in a spreadsheet's CSV file. An unrated player's is None."""

# What follows is wrapped by the package's own modules.

_Network: TypeAlias = Callable[
    [int, NDArray[np.uint8], NDArray[np.uint8]], tuple[NDArray[np.float32], NDArray[np.float32]]
]
_Seen: TypeAlias = tuple[int, int, NDArray[np.uint8], NDArray[np.uint8]]

@final
class _Agent:
    def __new__(cls, search: _TreeSearch, network: _Network, description: str) -> _Agent: ...
    def choose(self, game: Game | Position) -> Move | str | None: ...

@final
class _Batch:
    def __new__(
        cls,
        variant: str,
        num_envs: int,
        seed: int,
        max_steps: int,
        first_game: int,
        starts: list[Position],
        auto_reset: bool,
    ) -> _Batch: ...
    def reset(self, seed: int | None) -> None: ...
    def reset_some(self, chosen: NDArray[np.bool_]) -> None: ...
    def copy_games(
        self, source: _Batch | None, sources: NDArray[np.uintp], targets: NDArray[np.uintp]
    ) -> None: ...
    def random_actions(self, actions: NDArray[np.uint16]) -> None: ...
    def step(
        self,
        actions: NDArray[np.uint16] | None,
        chosen: NDArray[np.bool_] | None,
        obs: NDArray[np.uint8],
        mask: NDArray[np.uint8],
        reward: NDArray[np.float32],
        turn: NDArray[np.uint8],
        ending: NDArray[np.uint8],
        final_obs: NDArray[np.uint8] | None,
    ) -> None: ...
    def game(self, index: int) -> Game: ...
    def begun(self, index: int) -> list[int]: ...
    def set_game(self, index: int, game: Game | Position) -> None: ...
    def __deepcopy__(self, memo: object, /) -> _Batch: ...

@final
class _Contest:
    def __new__(
        cls,
        players: Sequence[tuple[str | None, object]],
        options: object,
        warn: Callable[[str], None],
        progress: Callable[[Any], object] | None,
    ) -> _Contest: ...
    def play_match(self, games: int, sprt: tuple[float, float] | None) -> MatchTable: ...
    def play_tournament(
        self, games_per_pair: int, gauntlet: bool, swiss: int | None
    ) -> Tournament: ...

@final
class _Engine:
    def __new__(cls, settings: object) -> _Engine: ...
    def new_game(self, seed: int) -> None: ...
    def search(
        self,
        game: Game | Position,
        depth: int | None,
        nodes: int | None,
        time: float | None,
        on_report: Callable[[Report], object] | None,
    ) -> Report | None: ...
    def choose(self, game: Game | Position) -> Move | str | None: ...
    def label(
        self, games: Iterable[Game | Position], threads: int
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]: ...
    def evaluate(self, games: Iterable[Game | Position]) -> NDArray[np.float32]: ...
    def accepts_draw(self, game: Game | Position, color: Color) -> bool: ...

@final
class _Filter:
    def __new__(
        cls,
        players: list[str],
        white: str | None,
        black: str | None,
        winner: str | None,
        event: str | None,
        date: str | None,
        result: str | None,
        variant: str | None,
        fen: str | None,
        moves: str,
        pattern: str | None,
        material: str | None,
        unique: bool,
    ) -> _Filter: ...
    def accepts(self, record: Record) -> bool: ...
    def finish(self) -> str | None: ...

@final
class _Reader:
    def __new__(cls, read: Callable[[], bytes], encoding: str | None) -> _Reader: ...
    def next(self) -> Record | None: ...

@final
class _TrainingData:
    def __new__(cls, variant: str | None, unfinished: str) -> _TrainingData: ...
    def add(self, number: int, item: Record | Game) -> int | None: ...
    def take(self) -> tuple[_Seen, NDArray[np.uint16], NDArray[np.float32]]: ...

@final
class _TreeSearch:
    def __new__(cls, settings: object, runs: int) -> _TreeSearch: ...
    @property
    def runs(self) -> int: ...
    def run(
        self, games: _Batch, network: _Network
    ) -> tuple[NDArray[np.uint16], NDArray[np.float32], NDArray[np.float32]]: ...

@final
class _PuzzleFinder:
    def __new__(cls, threads: int) -> _PuzzleFinder: ...
    def add(self, engine: _Engine, record: Record, variant: str | None) -> bool: ...
    def find(self, engine: _Engine) -> list[Puzzle]: ...

def _annotate(
    engine: _Engine, record: Record, variant: str | None
) -> tuple[Record, str, list[Verdict]]: ...
def _check_problem(engine: _Engine, record: Record, variant: str | None) -> Flaw | None: ...
def _worksheet(records: list[Record]) -> str: ...
def _encode(games: Iterable[Game | Position]) -> _Seen: ...
def _playouts(
    roots: list[Game | Position], games: int, seed: int, max_plies: int, refereed: bool
) -> list[Tally]: ...
def _save(path: _Path, text: str, encoding: str) -> None: ...
def _serve_dxp(
    player: object, variant: str, name: str, with_turn: bool, address: str, connect: bool
) -> None: ...
def _serve_hub(player: object, variant: str, name: str, with_turn: bool) -> None: ...
