//! A replayed record, rewritten as the standard wants it.

use draughts_core::{Move, Position, Variant};

use crate::replay::{Action, Line, Visit, fen};
use crate::text::excerpt;
use crate::warning::Warnings;
use crate::{Item, MoveText, Record, Replay, StatedResult, WarningKind, rules};

impl Replay<'_> {
    /// The record in strict PDN 3.0, ready to be displayed.
    ///
    /// Its tags name the rules, and its FENs, moves and result are in their notation. Comments,
    /// annotations, variations and the other tags stay as they are. What the standard cannot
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
            line: record.line,
            ..Record::default()
        };
        strict.items = strict_line(&self.main, Vec::new(), &mut strict.warnings);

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
        let has_set_up = fen(record).is_some()
            || strict
                .items
                .iter()
                .any(|item| matches!(item, Item::Setup(_)));
        if self.recoloured && has_set_up {
            strict.swap_colours();
        } else if self.recoloured {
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
            if result != record.result() {
                strict.set_tag("OriginalResult", stated);
            } else if result.is_none() && !StatedResult::is_blank(stated) {
                strict.set_tag("OriginalResult", stated);
                let stated = excerpt(stated);
                let message = format!("`{stated}` is not a PDN result; moved it to OriginalResult");
                (strict.warnings).push(WarningKind::Repaired, record.tag_line("Result"), message);
            }
        }
        strict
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

fn strict_line(line: &Line<'_>, mut out: Vec<Item>, warnings: &mut Warnings) -> Vec<Item> {
    let variant = line.start.position.variant();
    let mut last_move = 0;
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
                let repeated = (branch.follows.iter())
                    .map(|(before, mv)| Item::Move(move_text(&before.position, *mv)));
                let items = strict_line(&branch.line, repeated.collect(), warnings);
                out.push(Item::Variation(items));
            }
            Visit::Unplayed(rest) => {
                let (at, cause) = match &line.error {
                    Some(error) => (error.line().unwrap_or(0), error.message()),
                    None => (line.file_line, "a move is not recorded".into()),
                };
                let message = format!("{cause}; kept the line from there on as a comment");
                warnings.push(WarningKind::Incomplete, at, message);
                let mut words = Vec::new();
                as_words(rest, &mut words);
                out.push(Item::Comment(words.join(" ")));
            }
        }
    }
    out
}

fn as_words(items: &[Item], words: &mut Vec<String>) {
    for item in items {
        match item {
            Item::Move(written) => words.push(written.to_string()),
            Item::UnknownMove => words.push("-".into()),
            Item::Huff(square) => words.push(format!("huff {square}")),
            Item::Demand(taken_back) => words.push(format!("{taken_back} taken back")),
            Item::Setup(fen) => words.push(format!("FEN {fen}")),
            Item::Comment(text) => words.push(format!("\"{}\"", text.trim())),
            Item::Nag(glyph) => words.push(format!("${glyph}")),
            Item::Variation(items) => {
                words.push("(".into());
                as_words(items, words);
                words.push(")".into());
            }
        }
    }
}
