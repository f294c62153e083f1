//! A tournament between many entrants.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use draughts_core::Game;
use draughts_engine::{MatchGame, Stop};
use match_table::{Format, Seat, Tournament};

use crate::contest::{self, TICK};
use crate::entrant::AnyPlayer;
use crate::files::Ledger;
use crate::{Contest, Entrant, Error, Event};

/// A game to be played.
#[derive(Clone, Copy)]
struct Fixture {
    number: u64,
    round: u64,
    /// The first mover, then the other.
    players: [usize; 2],
    opening: usize,
}

/// Who plays, in the order of the table.
struct Field {
    entrants: Vec<Entrant>,
    names: Vec<String>,
    /// Players between games, the longest idle first.
    idle: Mutex<Vec<(usize, AnyPlayer)>>,
    most_idle: usize,
}

impl Contest {
    /// Plays the games of a tournament that its table still lacks. Every pair plays the same
    /// openings, each from both sides.
    ///
    /// # Errors
    /// As [`play_match`](Self::play_match), or if there are too few openings.
    pub fn play_tournament(
        &self,
        entrants: &[Entrant],
        format: Format,
        games_per_pair: u64,
        mut tell: impl FnMut(Event<'_, Tournament>),
    ) -> Result<Tournament, Error> {
        if entrants.len() > Tournament::MOST_PLAYERS {
            return Err(match_table::Error::TournamentSize.into());
        }
        let new = Tournament::new(contest::names(entrants), format, games_per_pair)?;
        let mut ledger = Ledger::open(new.clone(), self.table.as_deref())?;
        let threads = self.threads(entrants);
        let field = Field {
            entrants: self.seated(entrants, &new, &ledger.sheet)?,
            names: ledger.sheet.names().map(String::from).collect(),
            idle: Mutex::default(),
            most_idle: 2 * threads + 2,
        };
        let agree =
            |table: &mut Tournament| self.agree(table.terms_mut(), &field.entrants, &field.names);
        agree(&mut ledger.sheet)?;
        let openings = self.openings_for(&ledger.sheet)?;
        self.tell_of_files(
            ledger.open_pdn(self.pdn.as_deref(), &field.names)?,
            &mut tell,
        );
        if self.stop.is_stopped() {
            return Ok(ledger.sheet);
        }
        if !ledger.sheet.is_over() {
            for (index, (entrant, name)) in field.entrants.iter().zip(&field.names).enumerate() {
                field.put_back(index, self.start(entrant, name, &mut tell)?);
            }
        }
        ledger.begin(agree)?;

        let at_start = ledger.sheet.clone();
        let fixtures = Mutex::new(at_start.open_pairings().map(|game| Fixture {
            number: game.number(),
            round: game.round(),
            players: Seat::BOTH.map(|seat| game.player(seat)),
            opening: (game.cycle() as usize - 1) / 2,
        }));
        let (called_off, (sender, finished)) = (Stop::new(), mpsc::sync_channel(16 * threads));
        let recorded = thread::scope(|scope| {
            for sender in vec![sender; threads] {
                let next = || {
                    fixtures
                        .lock()
                        .ok()?
                        .next()
                        .filter(|_| !called_off.is_stopped())
                };
                let play = |fixture: Fixture| {
                    self.play(fixture, &openings[fixture.opening], &field, &called_off)
                };
                scope.spawn(move || -> Option<()> {
                    loop {
                        let fixture = next()?;
                        sender.send((fixture, play(fixture)?)).ok()?;
                    }
                });
            }
            let recorded = self.record_results(finished, &mut ledger, &field, &mut tell);
            called_off.stop();
            recorded.and(ledger.save())
        });
        recorded?;
        let failure = called_off.failure().cloned().map(Error::Stopped);
        failure.map_or(Ok(ledger.sheet), Err)
    }

    /// The entrants in the order of a table that may have been begun with another.
    fn seated(
        &self,
        entrants: &[Entrant],
        new: &Tournament,
        held: &Tournament,
    ) -> Result<Vec<Entrant>, Error> {
        let shape = |table: &Tournament| {
            let kind = match table.format() {
                Format::Gauntlet => format!("a gauntlet for {}", table.name(0)),
                _ => "a round robin".to_owned(),
            };
            let (players, games) = (table.names().len(), table.games_per_pair());
            format!("{kind} with {players} players and {games} games for each pair")
        };
        if let Some(path) = self.table.as_deref().filter(|_| shape(new) != shape(held)) {
            let reason = format!(
                "it holds {}, and cannot go on as {}",
                shape(held),
                shape(new)
            );
            return Err(Error::wrong(path, reason));
        }
        let mut seated = entrants.to_vec();
        for (entrant, name) in entrants.iter().zip(new.names()) {
            seated[held.player(name)?] = entrant.clone();
        }
        Ok(seated)
    }

    /// One opening for every two cycles. Those that the table's games were played from must be these.
    fn openings_for(&self, table: &Tournament) -> Result<Vec<Game>, Error> {
        let (needed, mut seen) = (table.games_per_pair().div_ceil(2) as usize, HashSet::new());
        let unused = |game: &Game| game.outcome().is_none() && seen.insert(*game.position());
        let drawn = self.openings().take_while(|_| !self.stop.is_stopped());
        let openings = Vec::from_iter(drawn.filter(unused).take(needed));
        if self.stop.is_stopped() {
            return Ok(openings);
        }
        if openings.len() < needed {
            let found = openings.len();
            return Err(Error::TooFewOpenings { needed, found });
        }
        let other = table.closed_pairings().find(|game| {
            let played = game
                .opening()
                .map(|text| draughts_engine::read_opening(self.rules, text));
            let due = openings[(game.cycle() as usize - 1) / 2].position();
            played.is_some_and(|played| played.is_none_or(|played| played.position() != due))
        });
        match other.zip(self.table.as_deref()) {
            Some((game, path)) => {
                let number = game.number();
                let reason = format!(
                    "game {number} had another opening: give the seed or the openings that it was begun with"
                );
                Err(Error::wrong(path, reason))
            }
            None => Ok(openings),
        }
    }

    fn play(
        &self,
        fixture: Fixture,
        opening: &Game,
        field: &Field,
        called_off: &Stop,
    ) -> Option<MatchGame> {
        let [mut one, mut two] = fixture.players.map(|index| {
            let entrant = &field.entrants[index];
            let new = || entrant.player(self.clock_of(entrant).is_some());
            field.take(index).unwrap_or_else(new)
        });
        let seed = self.seed.rotate_left(32) ^ (2 * fixture.number);
        one.new_game(seed);
        two.new_game(seed ^ 1);
        let referee = self.referee(fixture.players.map(|index| &field.entrants[index]));
        let game = referee.play(opening.clone(), Seat::One, [&mut one, &mut two], called_off);
        field.put_back(fixture.players[0], one);
        field.put_back(fixture.players[1], two);
        game
    }

    fn record_results(
        &self,
        finished: Receiver<(Fixture, MatchGame)>,
        ledger: &mut Ledger<Tournament>,
        field: &Field,
        tell: &mut impl FnMut(Event<'_, Tournament>),
    ) -> Result<(), Error> {
        tell(Event::Standing(&ledger.sheet));
        while !self.stop.is_stopped() {
            match finished.recv_timeout(TICK) {
                Ok((
                    Fixture {
                        number,
                        round,
                        players,
                        ..
                    },
                    game,
                )) => {
                    let seats = players.map(|index| (&field.entrants[index], &*field.names[index]));
                    ledger.add(number, game.report(), || self.record(&game, round, seats))?;
                    if let Some(text) = contest::mishap(&game, number, seats.map(|seat| seat.1)) {
                        tell(Event::Warning(&text));
                    }
                    tell(Event::Standing(&ledger.sheet));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            ledger.save_if_due()?;
        }
        Ok(())
    }
}

impl Field {
    fn take(&self, index: usize) -> Option<AnyPlayer> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let place = idle.iter().rposition(|(own, _)| *own == index)?;
        Some(idle.remove(place).1)
    }

    /// An engine may hold much memory, so only a few are kept idle. A connection always is.
    fn put_back(&self, index: usize, player: AnyPlayer) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push((index, player));
        let can_go = |(own, _): &(usize, _)| self.entrants[*own].endpoint().is_none();
        let oldest = idle
            .iter()
            .position(can_go)
            .filter(|_| idle.len() > self.most_idle);
        let spare = oldest.map(|place| idle.remove(place));
        // Ending a process takes a moment, in which the others need not wait.
        drop(idle);
        drop(spare);
    }
}
