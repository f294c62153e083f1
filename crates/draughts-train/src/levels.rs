//! Measures the ladder of levels: each against the one below, and the first against a novice.

use std::io::Write;

use draughts_core::{Action, Game, Variant};
use draughts_engine::tuning::set_skill;
use draughts_engine::{Contestant, Engine, Fault, Match, Player, Reply, Strength, Turn, openings};
use match_table::{Seat, Table};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Result;

#[derive(Debug, clap::Args)]
pub(crate) struct Levels {
    /// The first level to measure
    #[arg(long, value_name = "LEVEL", default_value = "1")]
    from: Strength,
    /// The last
    #[arg(long, value_name = "LEVEL", default_value = "12")]
    to: Strength,
    /// How many openings each level plays, each from both sides
    #[arg(long, value_name = "N", default_value_t = 100)]
    pairs: u32,
    /// Points of skill to try in place of the built-in ones, from level 1 on
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    skills: Vec<u8>,
}

/// It takes the largest capture, and otherwise moves at random.
struct Novice(Xoshiro256PlusPlus);

impl Player for Novice {
    fn new_game(&mut self, seed: u64) {
        self.0 = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    fn act(&mut self, game: &Game, _: &Turn) -> std::result::Result<Reply, Fault> {
        let mut moves = game.legal_moves();
        let most = moves.iter().map(|mv| mv.victims().len()).max();
        moves.retain(|mv| Some(mv.victims().len()) == most);
        Ok(Reply::new(
            moves.choose(&mut self.0).map(|&mv| Action::Move(mv)),
        ))
    }
}

impl Levels {
    /// A line for each level. No game is adjudicated by its scores.
    pub(crate) fn run(&self, variant: Variant, seed: u64, output: &mut impl Write) -> Result {
        for level in self.from.level()..=self.to.level() {
            let mut table = Table::builder("upper", "lower").with_paired(true).build()?;
            let terms = Match::new(variant, 2 * u64::from(self.pairs)).with_seed(seed);
            let sides = [level, level - 1].map(|level| self.player(level));
            for game in terms.play_from(openings(variant, seed), &table, sides) {
                game.record(&mut table)?;
            }
            let [won, lost] = Seat::BOTH.map(|seat| table.standing().wins(seat));
            let (drawn, statistics) = (table.standing().draws(), table.statistics());
            writeln!(
                output,
                "level {level}: +{won} ={drawn} -{lost}, {statistics}"
            )?;
        }
        Ok(())
    }

    /// Level 0 is the novice.
    fn player(&self, level: u8) -> Contestant {
        let Some(strength) = Strength::new(level) else {
            return Contestant::new(|| Novice(Xoshiro256PlusPlus::seed_from_u64(0)));
        };
        let mut engine = Engine::with_strength(strength);
        if let Some(&points) = self.skills.get(usize::from(level - 1)) {
            set_skill(&mut engine, strength, points);
        }
        Contestant::new(move || engine.clone())
    }
}
