//! Actions as small integers, for learning agents.

mod moves;

use crate::board::{Color, Square, layout};
use crate::rules::family::takes_eight_ways;
use crate::rules::{KingRange, Rules, Variant};

/// The numbers of a rule set's actions. One action is one step or one jump, so a capture takes an
/// action for each victim.
///
/// Each board has one numbering, which is permanent. It is in the mover's view: for Black, the
/// board is [turned half way round](crate::Geometry::flip). It lists, in this order:
///
/// 1. Each start and end on a line that kings move along, sorted by length, then start, then end.
///    Squares are in reading order, from the top left.
/// 2. On a diagonal board, each start and end on a rank or a file with a square in play between
///    them, sorted likewise.
/// 3. A huff on each square, in reading order, and last the demand for a capture.
///
/// A rule set has the first [`count`](Self::count) of them, which are as many as it needs.
///
/// | Board | Short kings | Flying kings | Eight ways | Huffing |
/// |---|---|---|---|---|
/// | 8x8, mirrored or not | 170 | 280 | 376 | 409 |
/// | 10x10 | 290 | 570 | 810 | 861 |
/// | orthogonal | 416 | 896 | | 961 |
///
/// ```
/// use draughts_core::{ActionKind, ActionSpace, Color, English};
///
/// let space = ActionSpace::new(English);
/// let step = ActionKind::Hop { from: "c3".parse()?, to: "d4".parse()? };
/// assert_eq!(space.count(), 170);
/// assert_eq!(space.encode(Color::White, step), Some(66));
/// assert_eq!(space.decode(Color::White, 66), Some(step));
/// # Ok::<(), draughts_core::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionSpace(Variant);

/// What an action of an [`ActionSpace`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActionKind {
    /// A piece steps or flies, or jumps the one opposing piece on its way.
    Hop {
        /// Where it starts.
        from: Square,
        /// Where it lands.
        to: Square,
    },
    /// As [`Game::huff`](crate::Game::huff).
    Huff(Square),
    /// As [`Game::demand_capture`](crate::Game::demand_capture).
    DemandCapture,
}

impl ActionSpace {
    /// The actions of a rule set.
    pub fn new(rules: impl Rules) -> Self {
        Self(rules.variant())
    }

    /// How many actions there are, which is the length of a mask.
    pub fn count(self) -> usize {
        let hops = self.0.geometry().hops();
        usize::from(match self.0.king_range() {
            _ if self.has_huffs() => self.demand() + 1,
            _ if takes_eight_ways(self.0.family()) => hops.all,
            KingRange::Flying => hops.flying,
            KingRange::Short => hops.short,
        })
    }

    /// What an action does when this side is to move. `None` if there is no such action.
    pub fn decode(self, turn: Color, action: u16) -> Option<ActionKind> {
        let (geometry, hops) = (self.0.geometry(), self.0.geometry().hops());
        let square = |index| self.seen_by(turn, layout::square(geometry, index));
        if usize::from(action) >= self.count() {
            None
        } else if action < hops.all {
            let (from, to) = (square(hops.get(action).from)?, square(hops.get(action).to)?);
            Some(ActionKind::Hop { from, to })
        } else if action < self.demand() {
            let huffed = geometry.squares().iter().nth((action - hops.all).into())?;
            self.seen_by(turn, huffed).map(ActionKind::Huff)
        } else {
            Some(ActionKind::DemandCapture)
        }
    }

    /// The number of an action of this side. `None` if the rule set has none like it.
    pub fn encode(self, turn: Color, kind: ActionKind) -> Option<u16> {
        let geometry = self.0.geometry();
        let index = |square| Some(layout::index(geometry, self.seen_by(turn, square)?).into());
        let action = match kind {
            ActionKind::Hop { from, to } => geometry.hops().number(index(from)?, index(to)?),
            ActionKind::Huff(square) => self.huff(1 << index(square)?),
            ActionKind::DemandCapture => self.demand(),
        };
        (self.decode(turn, action) == Some(kind)).then_some(action)
    }

    pub(crate) fn has_huffs(self) -> bool {
        self.0.has_huffing()
    }

    /// The huff on a bit of the mover's view.
    pub(crate) fn huff(self, bit: u64) -> u16 {
        self.0.geometry().hops().all + (self.0.board() & (bit - 1)).count_ones() as u16
    }

    pub(crate) fn demand(self) -> u16 {
        self.0.geometry().hops().all + u16::from(self.0.geometry().square_count())
    }

    /// From the board to a side's view, or back. `None` if the square is not in play.
    fn seen_by(self, side: Color, square: Square) -> Option<Square> {
        let flipped = self.0.geometry().flip(square)?;
        Some(match side {
            Color::White => square,
            Color::Black => flipped,
        })
    }
}
