//! The actions that answer an overlooked capture.

use super::slot::Slot;
use crate::actions::ActionKind;
use crate::batch::state::{Lookups, Oversight, SlotState};
use crate::board::Color;
use crate::board::layout::{each_bit, turned};
use crate::movegen::{Choice, Choices};
use crate::rules::Obligation;

impl Slot {
    /// Carries out a huff or a demand. For a hop, it notes what is overlooked and returns `true`.
    #[inline(never)]
    pub(super) fn huff_or_note(&mut self, lookups: &Lookups, choice: Choice) -> bool {
        let (before, action) = (self.now, choice.action());
        match lookups.space.decode(Color::White, action) {
            Some(ActionKind::Huff(square)) => {
                let view = before.view.huffed(square);
                let clock = before.clock.after_huff(&before.view, &view);
                self.now = SlotState::new(&view.flipped_to(before.turn), clock);
                self.oversight = None;
            }
            Some(ActionKind::DemandCapture) => {
                if let Some(oversight) = &mut self.oversight {
                    (self.now, oversight.is_demanded) = (oversight.before, true);
                }
            }
            Some(ActionKind::Hop { .. }) | None => {
                let huffable = self.huffable_after(lookups, choice);
                self.oversight = (huffable != 0).then_some(Oversight {
                    before,
                    action,
                    huffable: turned(before.view.variant().board(), huffable),
                    is_demanded: false,
                });
                return true;
            }
        }
        false
    }

    /// Changes the list of hops for an oversight.
    #[inline(never)]
    pub(super) fn answer_oversight(&mut self, lookups: &Lookups, choices: &mut Choices) {
        let jumps = choices.as_slice().iter().filter(|choice| choice.is_jump());
        self.capturers = jumps.fold(0, |all, jump| {
            all | 1 << lookups.hops.get(jump.action()).from
        });
        match self.oversight {
            Some(oversight) if oversight.is_demanded => choices.keep_jumps(),
            Some(oversight) => {
                for bit in each_bit(oversight.huffable) {
                    choices.push(Choice(lookups.space.huff(bit)));
                }
                choices.push(Choice(lookups.space.demand()));
            }
            None => {}
        }
    }

    /// The mover's pieces that may be huffed once it has made this choice.
    fn huffable_after(&self, lookups: &Lookups, choice: Choice) -> u64 {
        let (hop, capturers) = (lookups.hops.get(choice.action()), self.capturers);
        let (from, to): (u64, u64) = (1 << hop.from, 1 << hop.to);
        match self.now.view.variant().obligation() {
            _ if choice.is_jump() || capturers == 0 => 0,
            Obligation::Compulsory | Obligation::Optional => 0,
            Obligation::HuffMover => to,
            Obligation::HuffCapturer if capturers & from != 0 => capturers ^ from ^ to,
            Obligation::HuffCapturer => capturers,
        }
    }
}
