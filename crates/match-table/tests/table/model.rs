//! The table against a plain list of games that recounts everything each time.

use match_table::{GameResult, Seat, Series, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Step {
    Close(Option<Seat>),
    Note(String),
    Begin,
    Undo,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Writing {
    begun: bool,
    notes: Vec<String>,
}

#[derive(Clone)]
struct Model {
    series: Series,
    paired: bool,
    winners: Vec<Option<Seat>>,
    /// One longer than `winners`.
    rows: Vec<Writing>,
}

impl Model {
    fn count(&self, winner: Option<Seat>) -> u64 {
        self.winners.iter().filter(|&&w| w == winner).count() as u64
    }

    fn is_over(&self) -> bool {
        let played = self.winners.len() as u64;
        let (a, b) = (self.count(Some(Seat::One)), self.count(Some(Seat::Two)));
        let settled = match self.series {
            Series::BestOf(n) => played == n || a > b + (n - played) || b > a + (n - played),
            Series::FirstTo(n) => (a >= n && a > b) || (b >= n && b > a),
            _ => false,
        };
        settled && !(self.paired && played % 2 == 1)
    }

    /// Whether the step is allowed.
    fn apply(&mut self, step: &Step) -> bool {
        let over = self.is_over();
        let open = self.rows.last_mut().unwrap();
        match step {
            Step::Undo if self.winners.is_empty() || *open != Writing::default() => return false,
            Step::Undo => {
                self.winners.pop();
                self.rows.pop();
            }
            _ if over => return false,
            Step::Close(winner) => {
                self.winners.push(*winner);
                self.rows.push(Writing::default());
            }
            Step::Note(note) if note.trim().is_empty() => return false,
            Step::Note(note) => open.notes.push(note.clone()),
            Step::Begin => open.begun = true,
        }
        true
    }

    fn check(&self, table: &Table, first: Seat) {
        let standing = table.standing();
        let [a, b] = Seat::BOTH.map(|seat| self.count(Some(seat)));
        assert_eq!(Seat::BOTH.map(|seat| standing.wins(seat)), [a, b]);
        assert_eq!(standing.draws(), self.count(None));
        assert_eq!(
            standing.leader(),
            (a != b).then_some(if a > b { Seat::One } else { Seat::Two })
        );
        assert_eq!(standing.is_over(), self.is_over());
        let decider = [None, Some(Seat::One), Some(Seat::Two)]
            .into_iter()
            .any(|winner| {
                let mut next = self.clone();
                next.apply(&Step::Close(winner)) && next.is_over()
            });
        assert_eq!(standing.next_game_can_decide(), decider);

        let rows: Vec<_> = table.rows().chain(table.open_row()).collect();
        assert_eq!(rows.len(), self.rows.len() - usize::from(self.is_over()));
        for (index, row) in rows.into_iter().enumerate() {
            assert_eq!(
                row.result().map(GameResult::winner),
                self.winners.get(index).copied()
            );
            assert_eq!(row.first_mover(), [first, first.other()][index % 2]);
            let notes = row.notes().map(String::from).collect();
            assert_eq!(
                Writing {
                    begun: row.has_begun(),
                    notes
                },
                self.rows[index]
            );
        }

        let mut pairs = [0; 5];
        for pair in self.winners.chunks_exact(2) {
            let won = |seat| pair.iter().filter(|&&winner| winner == Some(seat)).count();
            pairs[2 + won(Seat::One) - won(Seat::Two)] += 1;
        }
        assert_eq!(table.statistics().pairs(), self.paired.then_some(pairs));
    }
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => prop::sample::select(vec![None, Some(Seat::One), Some(Seat::Two)]).prop_map(Step::Close),
        1 => prop::collection::vec(any::<char>(), 0..6).prop_map(|text| Step::Note(String::from_iter(text))),
        1 => Just(Step::Begin),
        4 => Just(Step::Undo),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_table_agrees_with_the_model(
        (kind, length, paired, ben_starts) in (0..3usize, 1..8u64, any::<bool>(), any::<bool>()),
        steps in prop::collection::vec(step(), 0..60),
    ) {
        let games = if paired { 2 * length } else { length };
        let series = [Series::OpenEnded, Series::BestOf(games), Series::FirstTo(length)][kind];
        let first = Seat::BOTH[usize::from(ben_starts)];
        let terms = Table::builder("Alice", "Ben").with_series(series).with_paired(paired);
        let mut table = terms.with_first_mover(first).build().unwrap();
        let mut model = Model { series, paired, winners: vec![], rows: vec![Writing::default()] };
        for step in &steps {
            let done = match step {
                Step::Close(Some(seat)) => table.win(["alice", "BEN"][seat.index()]),
                Step::Close(None) => table.draw(),
                Step::Note(note) => table.note(note),
                Step::Begin => table.begin(),
                Step::Undo => table.undo().map(drop),
            };
            assert_eq!(done.is_ok(), model.apply(step), "{step:?}");
            model.check(&table, first);
        }
        assert!(!format!("{table:#}").contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!(Table::from_json(table.to_json()), Ok(table));
    }
}
