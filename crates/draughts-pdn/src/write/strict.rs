//! A replayed record, rewritten as the standard wants it.

use std::collections::HashSet;

use draughts_core::{Move, Position, Variant};

use crate::record::fen;
use crate::replay::{Action, Branch, Dialect, Line, Visit};
use crate::text::{COMMENT_BYTES, excerpt};
use crate::warning::Warnings;
use crate::{Item, MoveText, Record, Replay, StatedResult, Tag, WarningKind, rules};

impl Replay<'_> {
    /// The record in strict PDN 3.0, ready to be displayed.
    ///
    /// Its tags name the rules, and its FENs, moves and result are in their notation. Comments,
    /// annotations, variations and the other tags stay as they are, and a tag that is overruled
    /// moves to one such as `OriginalVariant`. What the standard cannot
    /// express, such as the moves from an unknown or illegal one on, is kept as a comment. The new
    /// record's [`warnings`](Record::warnings) list those places.
    ///
    /// ```
    /// use draughts_pdn::Record;
    ///
    /// let record: Record = "1.cd4 fe5! 2.d4xf6 1:0".parse()?;
    /// assert_eq!(
    ///     record.replay(None)?.to_strict().to_string(),
    ///     "[Result \"1-0\"]\n[GameType \"25\"]\n\n1. c3-d4 f6-e5! 2. d4:f6 *\n"
    /// );
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    pub fn to_strict(&self) -> Record {
        let (record, variant) = (self.record, self.variant());
        let mut strict = Record {
            tags: record.tags.clone(),
            number: record.number,
            moves_before: fen(record).map_or(0, |_| record.moves_before),
            line: record.line,
            ..Record::default()
        };
        strict.items = strict_items(&self.main, &mut strict.warnings);

        // The result is turned round if it was read against the rule set's custom and the tags
        // cannot say so.
        let first = match self.first_player == variant.first_mover() {
            true => self.first_player,
            false => rules::first_player(variant),
        };
        let result = match self.winner() {
            Some(winner) => Some(StatedResult::from_scorers(winner == first, winner != first)),
            None => record.result(),
        };
        rules::declare(&mut strict, variant, first);
        // A record in the standard's colours keeps them, unless it has a set-up to rewrite.
        let is_set_up = |item: &Item| matches!(item, Item::Setup(_));
        let keeps_colours = self.recoloured
            && fen(record).is_none()
            && !strict.items.iter().any(is_set_up)
            && self.main.dialect == Dialect::STANDARD;
        if keeps_colours {
            strict.set_tag("GameType", record.tag("GameType").unwrap_or_default());
        }
        match fen(record) {
            Some(_) => strict.set_tag("FEN", self.main.start.position.fen()),
            None => strict.remove_tag("FEN"),
        }
        // A ResultFormat tag lets a tournament use its own scoring.
        if let Some(stated) = record.tag("Result")
            && record.tag("ResultFormat").is_none()
        {
            strict.set_tag("Result", result_text(result, variant));
            if result.is_none() && !StatedResult::is_blank(stated) {
                let stated = excerpt(stated);
                let message = format!("`{stated}` is not a PDN result; moved it to OriginalResult");
                (strict.warnings).push(WarningKind::Repaired, record.tag_line("Result"), message);
            }
        }
        self.keep_overruled_tags(&mut strict);
        if self.recoloured && !keeps_colours {
            strict.swap_colours();
        }
        strict
    }

    /// Adds each value that `strict` has lost, unless it only spells that in another way.
    fn keep_overruled_tags(&self, strict: &mut Record) {
        let is_in_our_squares = self.main.dialect == Dialect::STANDARD;
        for name in ["GameType", "Variant", "FEN", "Result"] {
            let now = strict.tag(name).unwrap_or_default().to_owned();
            let is_respelt = |old: &str| match name {
                "GameType" => is_in_our_squares && rules::is_same_number(old, &now),
                "FEN" => is_in_our_squares && Some(old) == self.record.tag(name),
                "Result" => StatedResult::from_tag(old)
                    .is_some_and(|old| Some(old) == StatedResult::from_tag(&now)),
                _ => false,
            };
            let values = |record: &'_ Record| {
                let named = record.tags.iter().filter(|tag| tag.name == name);
                Vec::from_iter(named.map(|tag| tag.value.clone()))
            };
            let mut kept = HashSet::<_>::from_iter(values(strict));
            for value in values(self.record) {
                if !StatedResult::is_blank(&value)
                    && !is_respelt(&value)
                    && kept.insert(value.clone())
                {
                    let name = format!("Original{name}").into();
                    strict.tags.push(Tag { name, value });
                }
            }
        }
    }
}

impl Record {
    /// The record with `x` in place of the `:` of Russian captures, for programs that read only that.
    ///
    /// ```
    /// let record: draughts_pdn::Record = "1. c3-d4 f6-e5 2. d4:f6! *".parse()?;
    /// assert_eq!(record.with_x_captures().to_string(), "1. c3-d4 f6-e5 2. d4xf6! *\n");
    /// # Ok::<(), draughts_pdn::Error>(())
    /// ```
    #[must_use]
    pub fn with_x_captures(mut self) -> Self {
        fn rewrite(items: &mut [Item]) {
            for item in items {
                match item {
                    Item::Move(written) => written.write_x(),
                    Item::Variation(items) => rewrite(items),
                    _ => {}
                }
            }
        }
        rewrite(&mut self.items);
        self
    }
}

pub(super) fn result_text(result: Option<StatedResult>, variant: Variant) -> &'static str {
    StatedResult::text(result, rules::scores_two(variant))
}

pub(crate) fn move_text(position: &Position, mv: Move) -> MoveText {
    MoveText::new(position.move_text(mv).into(), 0)
}

/// A line that is being rewritten.
struct Rewriting<'a> {
    items: Vec<Item>,
    /// Its variations that are still empty, each with its place among the items, the last first.
    branches: Vec<(usize, Box<Branch<'a>>)>,
    /// Its own place in the line that it is a variation of.
    place: usize,
}

/// Rewrites a line and all its variations, without recursion, as a thread may have little room.
fn strict_items(main: &Line<'_>, warnings: &mut Warnings) -> Vec<Item> {
    let (mut line, mut outer) = (strict_line(main, Vec::new(), 0, warnings), Vec::new());
    loop {
        if let Some((place, branch)) = line.branches.pop() {
            let repeated = (branch.follows.iter())
                .map(|(before, mv)| Item::Move(move_text(&before.position, *mv)));
            let inner = strict_line(&branch.line, repeated.collect(), place, warnings);
            outer.push(std::mem::replace(&mut line, inner));
        } else if let Some(parent) = outer.pop() {
            let done = std::mem::replace(&mut line, parent);
            line.items[done.place] = Item::Variation(done.items);
        } else {
            return line.items;
        }
    }
}

fn strict_line<'a>(
    line: &Line<'a>,
    mut out: Vec<Item>,
    place: usize,
    warnings: &mut Warnings,
) -> Rewriting<'a> {
    let variant = line.start.position.variant();
    let (mut last_move, mut branches) = (0, Vec::new());
    for visit in line.visits() {
        match visit {
            Visit::Action(item, action, before) => {
                match *action {
                    Action::Move(mv) => {
                        last_move = out.len();
                        out.push(Item::Move(move_text(&before.position, mv)));
                    }
                    Action::Jump => {}
                    Action::Huff(square) => {
                        out.push(Item::Huff(variant.square_name(square).to_string()));
                    }
                    Action::Demand(mv) => out.push(Item::Demand(before.position.move_text(mv))),
                    Action::Setup(ref position) => out.push(Item::Setup(position.fen())),
                }
                if let (Item::Move(old), Some(Item::Move(new))) = (item, out.get_mut(last_move)) {
                    new.add_strength(old.strength());
                }
            }
            Visit::Note(note) => out.push(note.clone()),
            Visit::Variation(branch) => {
                branches.push((out.len(), branch));
                out.push(Item::Variation(Vec::new()));
            }
            Visit::Unplayed(rest) => {
                let (at, cause) = match &line.error {
                    Some(error) => (error.line().unwrap_or(0), error.message()),
                    None => (line.file_line, "a move is not recorded".into()),
                };
                let message = format!("{cause}; kept the line from there on as a comment");
                warnings.push(WarningKind::Incomplete, at, message);
                out.extend(as_comments(rest));
            }
        }
    }
    branches.reverse();
    Rewriting {
        items: out,
        branches,
        place,
    }
}

/// What cannot be played, in words.
fn as_comments(items: &[Item]) -> impl Iterator<Item = Item> {
    let (mut comments, mut lines) = (Vec::<String>::new(), vec![items.iter()]);
    while let Some(line) = lines.last_mut() {
        let word = match line.next() {
            Some(Item::Move(written)) => written.to_string(),
            Some(Item::UnknownMove) => "-".into(),
            Some(Item::Huff(square)) => format!("huff {square}"),
            Some(Item::Demand(taken_back)) => format!("{taken_back} taken back"),
            Some(Item::Setup(fen)) => format!("FEN {fen}"),
            Some(Item::Comment(text)) => format!("\"{}\"", text.trim()),
            Some(Item::Nag(glyph)) => format!("${glyph}"),
            Some(Item::Variation(items)) => {
                lines.push(items.iter());
                "(".into()
            }
            None if lines.pop().is_some() && lines.is_empty() => break,
            None => ")".into(),
        };
        match comments.last_mut() {
            Some(last) if last.len() + word.len() < COMMENT_BYTES => *last += &format!(" {word}"),
            _ => comments.push(word),
        }
    }
    comments.into_iter().map(Item::Comment)
}
