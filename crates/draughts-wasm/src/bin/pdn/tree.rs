//! A record's items, grouped so that each move owns the notes and variations that follow it.

use draughts_pdn::{Item, MoveText, Record};
use draughts_wasm::Result;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Line {
    /// Those before the first step.
    comments: Vec<String>,
    steps: Vec<Step>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    /// A move, `huff:SQUARE`, `demand` or `setup:FEN`.
    action: String,
    mark: String,
    nags: Vec<u32>,
    comments: Vec<String>,
    /// Lines that could have been played in its place.
    variations: Vec<Line>,
}

impl Line {
    /// Groups the items of a strict record.
    pub(crate) fn of(items: &[Item]) -> Self {
        let mut line = Self::default();
        // A variation replaces the latest move. Where there is none, it goes with the next step.
        let (mut latest, mut early) = (None, Vec::new());
        for item in items {
            let next = line.steps.len();
            match item {
                Item::Move(written) => {
                    latest = Some(next);
                    line.push(written.text()).mark = written.strength().into();
                }
                Item::Huff(square) => {
                    line.push(&format!("huff:{square}"));
                }
                Item::Demand(taken_back) => {
                    line.push(taken_back);
                    line.push("demand");
                }
                Item::Setup(fen) => {
                    latest = None;
                    line.push(&format!("setup:{fen}"));
                }
                Item::Comment(text) => line.comment(text.clone()),
                Item::Nag(glyph) => match line.steps.last_mut() {
                    Some(step) => step.nags.push(*glyph),
                    None => line.comment(format!("${glyph}")),
                },
                Item::Variation(items) => match latest {
                    Some(index) => line.steps[index].variations.push(Self::of(items)),
                    None => early.push((next, items)),
                },
                _ => {}
            }
        }
        for (index, variation) in early {
            match line.steps.get_mut(index) {
                Some(step) => step.variations.push(Self::of(variation)),
                // It has no move to stand beside, and was not played.
                None => line.comment(text_of(variation)),
            }
        }
        line
    }

    fn push(&mut self, action: &str) -> &mut Step {
        let index = self.steps.len();
        self.steps.push(Step {
            action: action.into(),
            ..Step::default()
        });
        &mut self.steps[index]
    }

    fn comment(&mut self, text: String) {
        let last = self.steps.last_mut();
        (last.map_or(&mut self.comments, |step| &mut step.comments)).push(text);
    }

    /// Reads JSON whose depth the caller has checked.
    pub(crate) fn read(json: &str) -> Result<Self> {
        let mut reader = serde_json::Deserializer::from_str(json);
        reader.disable_recursion_limit();
        Self::deserialize(&mut reader)
            .map_err(|error| JsError::new(&format!("not a line of a game: {error}")))
    }

    pub(crate) fn into_items(self) -> Result<Vec<Item>> {
        let mut items = Vec::from_iter(self.comments.into_iter().map(Item::Comment));
        let mut steps = self.steps.into_iter().peekable();
        while let Some(mut step) = steps.next() {
            let item = if let Some(square) = step.action.strip_prefix("huff:") {
                Item::Huff(square.into())
            } else if let Some(fen) = step.action.strip_prefix("setup:") {
                Item::Setup(fen.into())
            } else if let Some(demand) = steps.next_if(|next| next.action == "demand") {
                step.comments.extend(demand.comments);
                step.variations.extend(demand.variations);
                Item::Demand(step.action)
            } else {
                Item::Move((step.action + &step.mark).parse::<MoveText>()?)
            };
            items.push(item);
            items.extend(step.nags.into_iter().map(Item::Nag));
            items.extend(step.comments.into_iter().map(Item::Comment));
            for variation in step.variations {
                items.push(Item::Variation(variation.into_items()?));
            }
        }
        Ok(items)
    }
}

fn text_of(variation: &[Item]) -> String {
    let mut record = Record::new();
    record.items_mut().extend_from_slice(variation);
    record
        .to_string()
        .trim_end()
        .trim_end_matches('*')
        .trim_end()
        .to_owned()
}
