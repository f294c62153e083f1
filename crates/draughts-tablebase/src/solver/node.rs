//! A position as a search or a proof carries it, with what the draw rules need to know.

use draughts_core::{DrawClock, Game, Move, MoveList, Position, raw};

/// A position on a line of play from some game.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The pieces and the side to move.
    pub position: Position,
    /// The position's [hash](Position::hash64).
    pub hash: u64,
    /// The draw counters.
    pub clock: DrawClock,
    /// Plies from the root.
    pub ply: usize,
    /// Whether the side to move has a capture, which a search asks of nearly every node.
    pub can_capture: bool,
    /// Whether the position has a winner.
    pub is_decided: bool,
}

impl Node {
    /// Where a game stands.
    pub fn root(game: &Game) -> Self {
        Self {
            position: *game.position(),
            hash: game.position().hash64(),
            clock: game.draw_clock(),
            ply: 0,
            can_capture: game.position().can_capture(),
            is_decided: game.position().winner().is_some(),
        }
    }

    /// The node after a legal move.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let mut node = *self;
        node.play(mv, |_| {});
        node
    }

    /// Plays a legal move. `on_hash` hears the new hash before the rest is worked out, which is the
    /// time to ask memory for what is stored under it.
    #[inline(always)]
    pub fn play(&mut self, mv: Move, on_hash: impl FnOnce(u64)) {
        let before = self.position;
        self.position.play_unchecked(mv);
        self.hash = self.position.hash64();
        on_hash(self.hash);
        (self.can_capture, self.is_decided) = raw::capture_and_end(&self.position);
        self.clock = self.clock.after(&before, mv, &self.position);
        self.ply += 1;
    }

    /// The plies until a counter that is running now draws the game. A win on the last one stands.
    #[inline]
    pub fn plies_left(&self) -> u32 {
        self.clock.plies_left(&self.position).unwrap_or(u32::MAX)
    }
}

/// The positions that draw the game if they occur once more.
///
/// Nothing else in a game's history bears on its result: a side that can force a win can do so
/// without coming to any position twice.
#[derive(Clone, Debug, Default)]
pub struct Repeats {
    hashes: Vec<u64>,
    key: u64,
}

impl Repeats {
    /// Those of a game.
    pub fn of(game: &Game) -> Self {
        let Some(draws_at) = game.variant().repetitions() else {
            return Self::default();
        };
        let seen = game.repeatable_positions().chain([game.position()]);
        let mut seen = Vec::from_iter(seen.map(Position::hash64));
        seen.sort_unstable();
        let groups = seen.chunk_by(u64::eq);
        let due = groups.filter(|same| same.len() + 1 >= draws_at as usize);
        let hashes = Vec::from_iter(due.map(|same| same[0]));
        // Turned, so that it cannot cancel a position's own hash.
        let key = hashes.iter().fold(0, |key, hash| key ^ hash.rotate_left(7));
        Self { hashes, key }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.hashes.is_empty()
    }

    /// Whether the position with this hash is one of them.
    #[inline]
    pub fn contains(&self, hash: u64) -> bool {
        self.hashes.binary_search(&hash).is_ok()
    }

    /// What to join to a node's hash, so that a result stored for it is not used with another
    /// history. It is zero once a move has cut the node off from the past.
    #[inline]
    pub fn key(&self, node: &Node) -> u64 {
        if node.clock.reversible_plies() >= node.ply {
            self.key
        } else {
            0
        }
    }
}

/// The legal moves, less those that overlook a capture under huffing rules.
///
/// The opponent can always have such a move taken back and demand the capture, so it never gains
/// anything. With best play a game with huffing is therefore the game with compulsory capture.
#[inline(always)]
pub fn sound_moves(position: &Position) -> MoveList {
    // Returned straight from the generator, the list is not copied.
    if !position.variant().has_huffing() {
        return position.legal_moves();
    }
    let mut moves = position.legal_moves();
    if moves.iter().any(|mv| mv.is_capture()) {
        moves.retain(|mv| mv.is_capture());
    }
    moves
}

/// Whether a win in so many plies ends before any limit could, whatever is captured on the way.
#[inline]
pub fn ends_in_time(node: &Node, plies: Option<u32>) -> bool {
    let rules = node.position.variant();
    let limits = [
        node.clock.plies_left(&node.position),
        rules.move_limit(),
        rules.shortest_ending_limit(),
    ];
    (limits.into_iter().flatten()).all(|limit| plies.is_some_and(|plies| plies <= limit))
}

/// How many pieces both sides have.
#[inline]
pub fn piece_count(position: &Position) -> usize {
    let [a, b, c, d] = raw::words(position);
    (a | b | c | d).count_ones() as usize
}
