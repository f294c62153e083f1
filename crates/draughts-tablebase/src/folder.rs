//! Looking positions up in the files of a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use draughts_core::{Move, Position, Rules, Variant, raw};

use crate::board::Board;
use crate::cache::Cache;
use crate::file::{EXTENSIONS, Ending};
use crate::material::Material;
use crate::rules::{essence, has_limits, with_draws};
use crate::solver::node::sound_moves;
use crate::tables::{ByMaterial, Packed, after};
use crate::value::{
    Code, Contents, SPOILED, WIN, Worth, at_end, earlier, from_code, without_distance,
};
use crate::{Error, Value};

/// The files of a folder, and their cache. Clones share them.
#[derive(Clone)]
pub(crate) struct Folder(Arc<Shared>);

struct Shared {
    folder: PathBuf,
    files: Vec<Ending>,
    /// The files of results, and those of limits.
    rule_sets: [Vec<RuleSetFiles>; 2],
    cache: Cache,
    fault: OnceLock<Error>,
}

/// The files of results of one rule set, or its files of limits.
pub(crate) struct RuleSetFiles {
    pub(crate) board: Board,
    /// Where each table is: the place of its file among all the files, and its side in that.
    tables: ByMaterial<(u32, u8)>,
    /// No ending of up to so many pieces is missing.
    pub(crate) pieces: usize,
}

/// A worth, and whether its distance is known.
type Found = Option<(Worth, bool)>;

impl Folder {
    pub(crate) fn open(folder: &Path, megabytes: usize) -> Result<Self, Error> {
        let listed = fs::read_dir(folder).and_then(|entries| {
            (entries.map(|entry| Ok(entry?.path()))).collect::<Result<Vec<_>, _>>()
        });
        let mut paths = listed.map_err(|source| Error::io("read", folder, &source))?;
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            let has_extension = |extension: &&str| path.extension() == Some(extension.as_ref());
            EXTENSIONS.iter().any(has_extension) && !name.starts_with(b".")
        });
        paths.sort();
        let mut all = paths
            .into_iter()
            .map(Ending::open)
            .collect::<Result<Vec<_>, _>>()?;
        let kind = |file: &Ending| {
            let rules = file.contents().kinship()(file.rules());
            (file.contents() == Contents::Limits, rules)
        };
        all.sort_by_cached_key(|file| (kind(file).0, kind(file).1.to_string(), file.material()));

        let (mut rule_sets, mut numbers) = ([Vec::new(), Vec::new()], 0..);
        for files in all.chunk_by(|a, b| kind(a) == kind(b)) {
            let (board, most) = (
                Board::new(files[0].rules()),
                files[files.len() - 1].pieces(),
            );
            let mut tables = ByMaterial::new(most);
            for (file, number) in files.iter().zip(&mut numbers) {
                for (material, side) in file.material().turns().zip(0..) {
                    tables.set(material, Some((number, side)));
                }
            }
            let is_whole = |&pieces: &usize| {
                Material::endings(board.rules, pieces as u8).all(|each| tables.get(each).is_some())
            };
            rule_sets[usize::from(kind(&files[0]).0)].push(RuleSetFiles {
                pieces: (2..=most).take_while(is_whole).last().unwrap_or(0),
                board,
                tables,
            });
        }
        Ok(Self(Arc::new(Shared {
            folder: folder.into(),
            files: all,
            rule_sets,
            cache: Cache::new((megabytes as u64).saturating_mul(1 << 20)),
            fault: OnceLock::new(),
        })))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.folder
    }

    /// The files of results, and then those of limits.
    pub(crate) fn all_files(&self) -> &[Ending] {
        &self.0.files
    }

    /// The files of results.
    pub(crate) fn endings(&self) -> impl Iterator<Item = &Ending> {
        (self.0.files.iter()).take_while(|file| file.contents() != Contents::Limits)
    }

    pub(crate) fn pieces(&self, rules: impl Rules) -> usize {
        self.files(rules.variant()).map_or(0, |files| files.pieces)
    }

    #[inline]
    pub(crate) fn probe_ignoring_draw_rules<R: Rules>(
        &self,
        position: &Position<R>,
    ) -> Result<Option<Value>, Error> {
        let found = self.find(&position.to_dynamic())?;
        Ok(found.map(|(worth, has_distance)| Value::of(worth, has_distance)))
    }

    pub(crate) fn fault(&self) -> Option<&Error> {
        self.0.fault.get()
    }

    /// Each move that can be best, with its worth.
    pub(crate) fn rated_moves(&self, from: &Position) -> Result<Option<Vec<(Move, Worth)>>, Error> {
        if self.files(from.variant()).is_none() {
            return Ok(None);
        }
        let rate = |&mv: &Move| {
            let found = self.find(&after(from, mv))?;
            Ok(found.map(|(worth, has_distance)| (mv, earlier(worth, has_distance))))
        };
        sound_moves(from).iter().map(rate).collect()
    }

    #[inline]
    pub(crate) fn files(&self, rules: Variant) -> Option<&RuleSetFiles> {
        let rules = essence(rules);
        (self.0.rule_sets[0].iter()).find(|files| files.board.rules == rules)
    }

    #[inline]
    pub(crate) fn limits(&self, rules: Variant) -> Option<&RuleSetFiles> {
        let rules = with_draws(rules);
        (self.0.rule_sets[1].iter()).find(|files| files.board.drawn == rules)
    }

    /// Those that have files of results, and those that have files of limits.
    pub(crate) fn rule_sets(&self) -> &[Vec<RuleSetFiles>; 2] {
        &self.0.rule_sets
    }

    /// The file of an ending that has at least these contents.
    pub(crate) fn file(
        &self,
        rules: Variant,
        ending: Material,
        contents: Contents,
    ) -> Option<&Ending> {
        let files = match contents {
            Contents::Limits => self.limits(rules),
            _ => self.files(rules),
        };
        let file = &self.0.files[files?.tables.get(ending)?.0 as usize];
        (contents != Contents::Distances || file.has_distances()).then_some(file)
    }

    /// Whether the position's ending has its file of limits, or its rules need none.
    pub(crate) fn has_limits(&self, position: &Position) -> bool {
        self.longest_to_restart(position).is_some()
    }

    /// No win of the position's ending that stands needs more plies to its next restart. It is zero
    /// where the rules have no limit.
    #[inline]
    pub(crate) fn longest_to_restart(&self, position: &Position) -> Option<u32> {
        let (rules, material) = (position.variant(), Material::of(raw::words(position)));
        if !has_limits(rules) {
            return Some(0);
        }
        let &(number, side) = self.limits(rules)?.tables.get(material)?;
        let [loss, win] = self.0.files[number as usize].sides()[usize::from(side)]
            .counts
            .longest;
        Some(loss.max(win).into())
    }

    /// The worth of a game that starts from a position, with no plies: it may be spoiled.
    pub(crate) fn find_under_limits(&self, position: &Position) -> Result<Option<Worth>, Error> {
        match self.find(position)? {
            Some((worth, _)) => self.under_limits(position, worth),
            None => Ok(None),
        }
    }

    /// As [`find_under_limits`](Self::find_under_limits), for a position whose worth has been found.
    pub(crate) fn under_limits(
        &self,
        position: &Position,
        worth: Worth,
    ) -> Result<Option<Worth>, Error> {
        let (rules, plain) = (position.variant(), without_distance(worth));
        let material = Material::of(raw::words(position));
        if worth == 0 || !has_limits(rules) || material.ends_game(rules) {
            return Ok(Some(plain));
        }
        let limits = self.limits(rules);
        let Some((limits, &(number, side))) =
            limits.and_then(|it| Some((it, it.tables.get(material)?)))
        else {
            return Ok(None);
        };
        let (file, side) = (&self.0.files[number as usize], usize::from(side));
        if file.is_blank(side) {
            return Ok(Some(plain));
        }
        if limits.board.must_capture() && !file.has_captures() && position.can_capture() {
            let mut best = -WIN;
            for &mv in &sound_moves(position) {
                let Some(worth) = self.find_under_limits(&after(position, mv))? else {
                    return Ok(None);
                };
                best = best.max(-worth);
            }
            return Ok(Some(best));
        }
        let entry = file.shape(side).index(limits.board.locate(position).1);
        let code = self.noted(self.code(number, side, entry))?;
        Ok(Some(if code == 0 {
            plain
        } else {
            worth.signum() * SPOILED
        }))
    }

    /// Keeps the first error.
    fn noted<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.inspect_err(|error| _ = self.0.fault.set(error.clone()))
    }

    pub(crate) fn find(&self, position: &Position) -> Result<Found, Error> {
        let Some(files) = self.files(position.variant()) else {
            return Ok(None);
        };
        self.noted(self.find_on(files, position))
    }

    fn find_on(&self, files: &RuleSetFiles, position: &Position) -> Result<Found, Error> {
        let (board, (material, digits)) = (&files.board, files.board.locate(position));
        let Some(&(number, side)) = files.tables.get(material) else {
            return Ok(material
                .ends_game(board.rules)
                .then(|| (at_end(position), true)));
        };
        let file = &self.0.files[number as usize];
        if !(board.must_capture() && position.can_capture()) {
            let shape = file.shape(side.into());
            let entry = shape.index(digits);
            // Only an illegal move, played unchecked, leads outside a table.
            let code = (entry < shape.entries()).then(|| self.code(number, side.into(), entry));
            return Ok(code
                .transpose()?
                .map(|code| (from_code(code), file.has_distances())));
        }
        let (mut best, mut has_distance) = (Worth::MIN, file.has_distances());
        for &mv in position.legal_moves().iter().filter(|mv| mv.is_capture()) {
            let Some((worth, is_known)) = self.find_on(files, &after(position, mv))? else {
                return Ok(None);
            };
            (best, has_distance) = (best.max(earlier(worth, true)), has_distance && is_known);
            if best > 0 && !has_distance {
                break;
            }
        }
        Ok(Some(match has_distance {
            true => (best, true),
            false => (without_distance(best), false),
        }))
    }

    #[inline]
    fn code(&self, number: u32, side: usize, entry: u64) -> Result<Code, Error> {
        let file = &self.0.files[number as usize];
        let (block, within) = (entry >> file.block_bits(), entry % (1 << file.block_bits()));
        // A file has eight bytes for each block, so none has this many.
        let key = block | (2 * u64::from(number) + side as u64) << 44;
        if let Some(code) = file
            .sole_code(side, block)?
            .or_else(|| self.0.cache.get(key, within))
        {
            return Ok(code);
        }
        let codes = file.block(side, block)?;
        let bits = if file.has_distances() { 16 } else { 2 };
        let packed = Packed::new(codes.len() as u64, bits)?;
        packed.fill(0, &codes);
        self.0.cache.put(key, packed);
        Ok(codes[within as usize])
    }
}
