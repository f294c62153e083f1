//! The rules of games that name none. They are guessed once, from all such games of a file.

use std::cmp::Reverse;

use draughts_core::{Color, FenError, Goal, MoveError, MoveErrorKind, SetupError, Variant};

use super::attempt::{has_algebraic_moves, under, under_from};
use super::line::{Build, Line};
use crate::record::fen;
use crate::record::guess::{Choice, Guess};
use crate::text::fold;
use crate::warning::Warnings;
use crate::{Error, ErrorKind, Record, StatedResult, rules};

/// The rule sets that a record could be mistaken between, with the common game first. A game of one
/// family cannot even begin in another, so a file may hold several.
const FAMILIES: [&[Variant]; 4] = {
    use Variant as V;
    [
        &[
            V::ENGLISH,
            WHITE_STARTS,
            V::ITALIAN,
            V::POOL,
            V::SPANISH,
            V::THAI,
            V::RUSSIAN,
            V::BRAZILIAN,
        ],
        &[
            V::INTERNATIONAL,
            V::FRISIAN,
            V::KILLER,
            V::BREAKTHROUGH,
            V::FRYSK,
        ],
        &[
            V::RUSSIAN,
            V::BRAZILIAN,
            V::CZECH,
            V::ENGLISH,
            V::POOL,
            V::SPANISH,
            V::ITALIAN,
        ],
        &[V::TURKISH],
    ]
};

/// Many programs let White start in English.
const WHITE_STARTS: Variant = Variant::ENGLISH.with_first_mover(Color::White);

/// A rule set that is this many games behind in its family is not tried any more.
const HOPELESS: u64 = 1000;

/// So many of a file's tagged games vote too. A mistyped game or two among them is then an error, and
/// not a game of other rules, while a whole archive that was joined to them keeps its own.
const MOST_TAGGED_VOTES: u64 = 2;

/// The families that are written as a record is: the first two in numbers, and the others in letters.
fn families_of(record: &Record) -> &'static [usize] {
    let has_letters = |fen: &str| fen.contains(|c| b"acdeg".contains(&fold(c)));
    match (has_algebraic_moves(record), fen(record).map(has_letters)) {
        (Some(false), _) => &[0, 1],
        (Some(true), _) | (None, Some(true)) => &[2, 3],
        (None, Some(false)) => &[0, 1, 2],
        (None, None) => &[0, 1, 2, 3],
    }
}

/// What a file's untagged games say of one rule set.
#[derive(Clone, Copy, Default)]
struct Votes {
    /// The games with moves that replay.
    games: u64,
    /// Their moves.
    plies: usize,
    /// The records without moves whose set-up fits.
    set_ups: u64,
    /// Of those games: the ones that state a winner,
    decisive: u64,
    /// that this side has won on the board,
    won: u64,
    /// and that it has lost on the board, as in a giveaway game.
    lost: u64,
}

impl Votes {
    /// The games that replay with a result that the board does not contradict.
    fn score(self, goal: Goal) -> u64 {
        match goal {
            Goal::Normal => self.games - self.lost,
            // Most giveaway games are played out, and one mistyped result must not turn an archive.
            _ if self.lost > 0 && self.lost * 4 < self.decisive => 0,
            _ => self.games - self.won,
        }
    }

    fn add(&mut self, record: &Record, line: &Line<'_>) {
        (self.games, self.plies) = (self.games + 1, self.plies + line.actions.len());
        let first = line.start.position.variant().first_mover();
        // In a game that Black starts, `2-0` may give White's points first.
        let is_sure = first == Color::White || !matches!(record.tag("Result"), Some("2-0" | "0-2"));
        let stated = match record.result().filter(|_| is_sure) {
            Some(StatedResult::FirstPlayerWins) => first,
            Some(StatedResult::SecondPlayerWins) => !first,
            _ => return,
        };
        let winner = line.last_position().winner();
        self.decisive += 1;
        self.won += u64::from(winner == Some(stated));
        self.lost += u64::from(winner == Some(!stated));
    }
}

/// The evidence, as it is collected.
#[derive(Default)]
pub(crate) struct Survey {
    votes: [[Votes; 8]; FAMILIES.len()],
    /// The untagged games with moves.
    games: u64,
    /// The rules of the latest game that names them, and the tags that do.
    named: Option<(Variant, [String; 2])>,
    /// How many games in a row have named those, and the families that they are written as.
    tagged: (u64, &'static [usize]),
}

impl Survey {
    /// Counts a record, and says whether it leaves its rules open.
    pub(crate) fn add(&mut self, record: &Record) -> bool {
        let tags = ["GameType", "Variant"].map(|name| record.tag(name).unwrap_or_default());
        if self.named.as_ref().is_some_and(|(_, known)| *known == tags) {
            self.tagged.0 += 1;
            return false;
        }
        match rules::declared(record, &mut Warnings::default()) {
            Ok(None) => self.vote(record),
            Ok(Some(rules)) => {
                self.named = Some((rules, tags.map(String::from)));
                self.tagged = (1, families_of(record));
            }
            Err(_) => return false,
        }
        self.named.as_ref().is_none_or(|(_, known)| *known != tags)
    }

    fn vote(&mut self, record: &Record) {
        let has_moves = record.moves().next().is_some();
        self.games += u64::from(has_moves);
        let mut families = families_of(record).to_vec();
        families.sort_by_key(|&family| Reverse(self.most_games(family)));
        for family in families {
            let most = self.most_games(family);
            let mut has_fit = false;
            for (&rules, votes) in FAMILIES[family].iter().zip(&mut self.votes[family]) {
                if votes.games + HOPELESS < most {
                    continue;
                }
                let Ok(line) = under_from(record, fen(record), rules, Build::Never) else {
                    continue;
                };
                match has_moves {
                    true => votes.add(record, &line),
                    false => votes.set_ups += 1,
                }
                has_fit = true;
            }
            // No two families have a first move in common.
            if has_fit && has_moves && fen(record).is_none() {
                return;
            }
        }
    }

    fn most_games(&self, family: usize) -> u64 {
        self.votes[family]
            .iter()
            .map(|votes| votes.games)
            .max()
            .unwrap_or(0)
    }

    pub(crate) fn guess(&self) -> Guess {
        let mut choices = Vec::from_iter((0..FAMILIES.len()).map(|family| self.choose(family)));
        choices.sort_by_key(|choice| Reverse(choice.support));
        Guess(choices)
    }

    fn choose(&self, family: usize) -> Choice {
        let named = self.named.as_ref().map(|&(rules, _)| rules);
        let scored = [Goal::Normal, Goal::Giveaway].into_iter().flat_map(|goal| {
            // One mistyped move is legal under some rules or other, so it speaks for no uncommon game.
            let is_common = |rules: Variant| rules == FAMILIES[family][0] || rules == WHITE_STARTS;
            let all = FAMILIES[family].iter().zip(self.votes[family]);
            let all = all.filter(move |&(&rules, votes)| {
                is_common(rules) || votes.plies != 1 || self.votes[family][0].games > 0
            });
            all.map(move |(rules, votes)| (rules.with_goal(goal), votes.score(goal), votes))
        });
        let merit = |&(rules, score, _): &(Variant, u64, Votes)| {
            let is_alike = |named: Variant| {
                named
                    .with_goal(rules.goal())
                    .with_first_mover(rules.first_mover())
                    == rules
            };
            let is_named = self.tagged.1.contains(&family) && named.is_some_and(is_alike);
            let votes = self.tagged.0.min(MOST_TAGGED_VOTES) * u64::from(is_named);
            Reverse((score + votes, Some(rules) == named))
        };
        let (rules, score, votes) = scored
            .clone()
            .min_by_key(merit)
            .expect("no family is empty");

        let mut message = format!("no tag names the rules; assumed {rules}");
        if self.games > 1 {
            message += &format!(", which fits {score} of the {} untagged games", self.games);
        }
        let ties = scored.filter(|&(other, theirs, _)| {
            let is_twin = other.with_goal(rules.goal()) == rules;
            theirs == score
                && score > 0
                && other != rules
                && (is_twin || other.goal() == rules.goal())
        });
        let ties = Vec::from_iter(ties.map(|(other, ..)| other.to_string())).join(", ");
        if !ties.is_empty() {
            let reason = if Some(rules) == named {
                "the file's other games"
            } else {
                "the common game"
            };
            message += &format!(". It ties with {ties}, so the guess goes by {reason}");
        }
        Choice {
            family,
            rules,
            support: (votes.games, Some(rules) == named, votes.set_ups),
            message,
        }
    }
}

impl Guess {
    /// The guess for a record that stands alone, whatever its tags say.
    pub(super) fn for_one(record: &Record) -> Self {
        let mut survey = Survey::default();
        survey.vote(record);
        survey.guess()
    }

    /// A guess that has been made before.
    pub(super) fn of_rules(record: &Record, rules: Variant) -> Self {
        Self(vec![Choice {
            family: families_of(record)[0],
            rules,
            support: (1, false, 0),
            message: format!("no tag names the rules; assumed {rules}"),
        }])
    }

    /// Plays a record's main line, and gives the warning that names the rules.
    pub(super) fn play<'a>(
        &self,
        record: &'a Record,
        build: Build,
    ) -> Result<(Line<'a>, &str), Error> {
        let families = families_of(record);
        let choices = Vec::from_iter(
            self.0
                .iter()
                .filter(|choice| families.contains(&choice.family)),
        );
        let mut failures = Vec::new();
        for equals in choices.chunk_by(|one, other| one.support == other.support) {
            let mut fits = Vec::new();
            for choice in equals {
                match under_from(record, fen(record), choice.rules, build) {
                    Ok(line) => fits.push((line, choice.message.as_str())),
                    Err(error) => failures.push((error, *choice)),
                }
            }
            if fits.len() > 1 {
                let name = |(line, _): &(Line<'_>, _)| line.start.position.variant().to_string();
                let names = Vec::from_iter(fits.iter().map(name)).join(" or ");
                let reason =
                    format!("no tag names the rules and it could be {names}; name the variant");
                return Err(Error::new(ErrorKind::UnknownRules, reason).on_line(record.line));
            }
            if let Some(fit) = fits.pop() {
                return Ok(fit);
            }
            let cannot_begin = |error: &Error| {
                is_off_the_board(error) || fen(record).is_none() && error.ply() <= Some(1)
            };
            if !failures.iter().all(|(error, _)| cannot_begin(error)) {
                break;
            }
        }
        let progress = |(error, _): &(Error, _)| {
            let is_ambiguous = error.kind() == ErrorKind::AmbiguousMove;
            Reverse((error.ply(), is_ambiguous, !is_off_the_board(error)))
        };
        match failures.into_iter().min_by_key(progress) {
            Some((error, choice)) => Err(explain(record, error, choice)),
            // The record has been changed since the guess was made.
            None => Self::for_one(record)
                .play(record, build)
                .map(|(line, _)| (line, "no tag names the rules")),
        }
    }
}

/// Says which rules a record was refused under, and whether others would fit it.
fn explain(record: &Record, error: Error, choice: &Choice) -> Error {
    let is_no_fen = matches!(
        error.cause(),
        Some(FenError::Unexpected { .. } | FenError::Side { .. })
    ) || matches!(
        error.cause(),
        Some(FenError::Setup(SetupError::GivenTwice { .. }))
    );
    // Naming the rules would mend neither of these.
    if is_no_fen || error.kind() == ErrorKind::AmbiguousMove {
        return error;
    }
    let mut fitting = Vec::new();
    let (mut error, mut rules) = (error, choice.rules);
    let is_unsupported = choice.support.0 == 0;
    let may_look_further = is_unsupported && error.ply() <= Some(1);
    for &other in families_of(record)
        .iter()
        .flat_map(|&family| FAMILIES[family])
    {
        match under(record, other) {
            Ok(_) => fitting.push(other.to_string()),
            Err(further) if may_look_further && further.ply() > error.ply().max(Some(2)) => {
                (error, rules) = (further, other)
            }
            Err(_) => {}
        }
    }
    let basis = match is_unsupported {
        true => format!("that is as {rules}"),
        false => format!("that is as {rules}, like the file's other games"),
    };
    let reason = match fitting.join(" or ").as_str() {
        "" if is_unsupported => format!(
            "{}; no rule set fits, and {basis}: name the variant if it is another",
            error.reason()
        ),
        "" => format!("{}; {basis}", error.reason()),
        others => format!(
            "{}; {basis}, and it replays as {others}: name the variant if so",
            error.reason()
        ),
    };
    let kind = if is_unsupported || !fitting.is_empty() {
        ErrorKind::UnknownRules
    } else {
        error.kind()
    };
    error.reworded(kind, reason)
}

/// Whether an error only shows that the game is for another board.
fn is_off_the_board(error: &Error) -> bool {
    matches!(error.cause(), Some(FenError::Square(_)))
        || error.ply() <= Some(1)
            && error.cause().map(MoveError::kind) == Some(MoveErrorKind::Unreadable)
}
