//! Scores, marks and better lines, from an engine that the caller brings.

mod analysis;
mod graph;
mod notes;

use draughts_core::{Color, Game, Move};

pub use analysis::Analysis;
pub use graph::ScoreGraph;

use crate::replay::Action;
use crate::{Eval, Record, Replay};

/// The marks, each with the least of the mover's expected points that such a move gives away.
/// In a level position these are about four fifths, two fifths and a quarter of a man.
const MARKS: [(&str, f64); 3] = [("??", 0.22), ("?", 0.12), ("?!", 0.07)];

/// A game with an engine's notes.
#[derive(Clone, Debug)]
pub struct Annotated {
    record: Record,
    /// White's and Black's names.
    players: [String; 2],
    verdicts: Vec<Verdict>,
}

/// What the engine makes of one move.
#[derive(Clone, Debug)]
struct Verdict {
    /// The score after it.
    eval: Option<Eval>,
    /// The mark of a mistake, and what was better.
    mistake: Option<(&'static str, Analysis)>,
}

impl Annotated {
    /// The record in strict PDN 3.0, with the notes.
    pub fn record(&self) -> &Record {
        &self.record
    }
}

impl Replay<'_> {
    /// Gives each move of the main line its score, and each mistake a mark and the better line.
    ///
    /// An analyst says what a game's position is worth and what to play, or `None` if it cannot.
    /// Each runs on a thread of its own. The author's marks, comments and variations stay, and the
    /// notes of an earlier call are replaced.
    ///
    /// ```
    /// use draughts_core::{Color, Game};
    /// use draughts_pdn::{Analysis, Eval, Record};
    ///
    /// let count_pieces = |game: &Game| {
    ///     let pieces = |color| game.position().pieces(color).len() as i32;
    ///     let eval = Eval::Estimate(100 * (pieces(Color::White) - pieces(Color::Black)));
    ///     Some(Analysis::new(eval, &game.legal_moves()[..1]))
    /// };
    /// let record: Record = "1. 32-28 *".parse()?;
    /// let annotated = record.replay(None)?.annotate(&mut [count_pieces]);
    /// assert!(annotated.record().to_string().ends_with("1. 32-28 {[%eval +0.00]} *\n"));
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    pub fn annotate<A>(&self, analysts: &mut [A]) -> Annotated
    where
        A: FnMut(&Game) -> Option<Analysis> + Send,
    {
        let line = analysis::Walk::new(&self.main);
        let found = line.analyse_all(analysts);

        // A search one ply on may see a loss that no move would have stopped. So a suspect is
        // also measured against the position after the better move, which is searched as deep.
        let suspect = |(step, mover, played): (usize, Color, Move)| {
            let (before, after) = (found[step].as_ref()?, found[step + 1].as_ref()?);
            let better = *before.line.first().filter(|&&better| better != played)?;
            mark(mover, before.eval, after.eval).map(|_| (step, Some(better)))
        };
        let suspects: Vec<_> = line.moves().filter_map(suspect).collect();
        let checked = line.analyse(&suspects, analysts);

        let judge = |(step, mover, _): (usize, Color, Move)| {
            let eval = found[step + 1].as_ref().map(|after| after.eval);
            let mistake = || {
                let index = suspects.binary_search_by_key(&step, |job| job.0).ok()?;
                let (mut better, check) = (found[step].clone()?, checked[index].as_ref()?.eval);
                if points(mover, check) < points(mover, better.eval) {
                    better.eval = check;
                }
                Some((mark(mover, better.eval, eval?)?, better))
            };
            let mistake = mistake();
            Verdict { eval, mistake }
        };
        let verdicts: Vec<_> = line.moves().map(judge).collect();

        let mut record = self.to_strict();
        let before = self.main.visits().filter_map(|visit| match visit {
            crate::replay::Visit::Action(_, Action::Move(_), before) => Some(before.position),
            _ => None,
        });
        notes::write(&mut record.items, before.zip(&verdicts));
        let name = |color| self.player(color).unwrap_or("?").to_owned();
        Annotated {
            record,
            players: [Color::White, Color::Black].map(name),
            verdicts,
        }
    }
}

/// What a side may expect, from 0 to 1. A man matters less the more one side is ahead.
fn points(side: Color, eval: Eval) -> f64 {
    let white = match eval {
        Eval::Estimate(hundredths) => 1.0 / (1.0 + (-0.012 * f64::from(hundredths)).exp()),
        Eval::Win(winner, _) => f64::from(winner == Color::White),
    };
    match side {
        Color::White => white,
        Color::Black => 1.0 - white,
    }
}

fn mark(mover: Color, best: Eval, played: Eval) -> Option<&'static str> {
    let lost = points(mover, best) - points(mover, played);
    let mark = MARKS.iter().find(|&&(_, least)| lost >= least);
    mark.map(|&(mark, _)| mark)
}
