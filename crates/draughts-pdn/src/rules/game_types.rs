//! The games that PDN has a number for.

use draughts_core::{Goal, KingRange, Variant};

pub(crate) struct GameType {
    pub(super) number: u32,
    pub(super) name: &'static str,
    /// The rules, if we play them.
    pub(super) variant: Option<Variant>,
}

const fn played(number: u32, name: &'static str, rules: Variant) -> GameType {
    GameType {
        number,
        name,
        variant: Some(rules),
    }
}

const fn other(number: u32, name: &'static str) -> GameType {
    GameType {
        variant: None,
        ..played(number, name, Variant::ENGLISH)
    }
}

/// The numbers from here on are lidraughts', which the standard does not know.
const FIRST_UNOFFICIAL: u32 = 96;

/// lidraughts' number for a game from a set-up. The FEN tag says as much, so it is not written.
const FROM_POSITION: u32 = 99;

const ANTIDRAUGHTS: Variant = Variant::INTERNATIONAL.with_goal(Goal::Giveaway);

/// The four that any rule set can be written as come first. Of two with the same rules, the first
/// is written. The second names of English and Breakthrough are PlayStrategy's.
pub(super) const GAME_TYPES: &[GameType] = &[
    played(20, "International", Variant::INTERNATIONAL),
    played(21, "English", Variant::ENGLISH),
    played(25, "Russian", Variant::RUSSIAN),
    played(30, "Turkish", Variant::TURKISH),
    played(21, "American/English", Variant::ENGLISH),
    played(21, "American", Variant::ENGLISH),
    played(22, "Italian", Variant::ITALIAN),
    played(23, "Pool", Variant::POOL),
    played(23, "American pool", Variant::POOL),
    played(24, "Spanish", Variant::SPANISH),
    played(26, "Brazilian", Variant::BRAZILIAN),
    played(28, "Portuguese", Variant::SPANISH),
    played(29, "Czech", Variant::CZECH),
    played(31, "Thai", Variant::THAI),
    played(40, "Frisian", Variant::FRISIAN),
    played(96, "Breakthrough", Variant::BREAKTHROUGH),
    played(96, "BRKTHRU", Variant::BREAKTHROUGH),
    played(97, "Frysk!", Variant::FRYSK),
    played(98, "Antidraughts", ANTIDRAUGHTS),
    played(FROM_POSITION, "International", Variant::INTERNATIONAL),
    other(0, "chess"),
    other(1, "Chinese chess"),
    other(27, "Canadian"),
    other(41, "Spantsiretti"),
    other(50, "Othello"),
];

impl GameType {
    /// The game type to write for some rules: one with their moves and goal if there is any, since
    /// lidraughts goes by the number alone. It has the first mover of the [`nearest`](Self::nearest).
    pub(super) fn to_write(variant: Variant) -> &'static Self {
        let (nearest, standard) = Self::nearest(variant);
        let is_alike = |known: &&Self| {
            (known.variant).is_some_and(|rules| {
                rules.plays_like(variant) && rules.first_mover() == standard.first_mover()
            })
        };
        let alike = GAME_TYPES.iter().filter(is_alike);
        alike
            .min_by_key(|known| known.rules().start() != variant.start())
            .unwrap_or(nearest)
    }

    /// The game type whose custom says what `1-0` means under some rules, and the rules that it names.
    ///
    /// Beyond the first four, one is taken only with its own draw rules. So adding a game type never
    /// changes what the `1-0` of a stored game means.
    pub(super) fn nearest(variant: Variant) -> (&'static Self, Variant) {
        let [international, english, russian, turkish, later @ ..] = GAME_TYPES else {
            unreachable!("the table has more than four rows");
        };
        let is_first_rulebook = [international, english, russian, turkish]
            .iter()
            .any(|first| first.rules().draw_rules() == variant.draw_rules());
        let is_near = |known: &&Self| {
            let key = |rules: Variant| (rules.draw_rules(), rules.geometry(), rules.start());
            known.variant.map(key) == Some(key(variant))
        };
        let geometry = variant.geometry();
        let nearest = match (!is_first_rulebook).then(|| later.iter().find(is_near)) {
            Some(Some(known)) => known,
            _ if geometry.size() == international.rules().geometry().size() => international,
            _ if !geometry.is_diagonal() => turkish,
            _ if variant.king_range() == KingRange::Short => english,
            _ => russian,
        };
        (nearest, nearest.rules())
    }

    pub(super) fn rules(&self) -> Variant {
        self.variant.unwrap_or_default()
    }

    pub(super) fn numbered(number: &str) -> Option<&'static Self> {
        let number: u32 = number.parse().ok()?;
        GAME_TYPES.iter().find(|known| known.number == number)
    }

    pub(super) fn is_official(&self) -> bool {
        self.number < FIRST_UNOFFICIAL
    }

    /// Whether a record of these rules that came with this number keeps it.
    pub(super) fn is_kept_for(&self, variant: Variant) -> bool {
        let fitting = [variant, Self::to_write(variant).rules()].map(Some);
        self.number != FROM_POSITION && fitting.contains(&self.variant)
    }

    pub(super) fn playable(&self) -> Result<Option<Variant>, String> {
        let refusal = || format!("is {}, a game that this library does not play", self.name);
        self.variant.map(Some).ok_or_else(refusal)
    }
}
