use super::Vector;
use super::choices::Choices;
use super::rows::Row;

/// The most vectors in one visit.
pub(super) const MOST_VISITED: usize = 16;

/// What is done with the moves of a batch. Each position's moves arrive in exactly one call.
pub(super) trait Visitor<V: Vector, const TAGS: usize> {
    /// Whether the number of moves is all that it wants, which [`Self::add`] then gives.
    const ONLY_COUNTS: bool = false;
    /// Whether it picks a move by its number. A position's moves then come in the same order
    /// whatever the other lanes hold, and several vectors come at once.
    const PICKS: bool = false;

    #[inline(always)]
    fn add(&mut self, _counts: V) {}

    fn visit<C: Choices<V>>(&mut self, vectors: &[([V; TAGS], C)]);

    /// A position that has a capture, and whose moves are left to the capture search.
    fn visit_hard(&mut self, cpu: V::Cpu, row: Row<V::Word, TAGS>);
}
