//! Looking positions up in the files of a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use draughts_core::{Move, Position, Rules, Variant};

use crate::board::Board;
use crate::cache::Cache;
use crate::file::{EXTENSION, Ending};
use crate::material::Material;
use crate::rules::essence;
use crate::solver::node::sound_moves;
use crate::tables::{ByMaterial, Packed, after, code_bits};
use crate::value::{Code, Worth, at_end, earlier, from_code, without_distance};
use crate::{Error, Value};

/// The files of a folder, and their cache. Clones share them.
#[derive(Clone)]
pub(crate) struct Folder(Arc<Shared>);

struct Shared {
    folder: PathBuf,
    endings: Vec<Ending>,
    rule_sets: Vec<RuleSetFiles>,
    cache: Cache,
    fault: OnceLock<Error>,
}

/// The files of one rule set.
pub(crate) struct RuleSetFiles {
    pub(crate) board: Board,
    /// Where each table is: the place of its file among the endings, and its side in that.
    tables: ByMaterial<(u32, u8)>,
    /// No ending of up to so many pieces is missing.
    pieces: usize,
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
            path.extension() == Some(EXTENSION.as_ref()) && !name.starts_with(b".")
        });
        paths.sort();
        let mut endings = paths
            .into_iter()
            .map(Ending::open)
            .collect::<Result<Vec<_>, _>>()?;
        endings.sort_by_cached_key(|file| (essence(file.rules()).to_string(), file.material()));

        let (mut rule_sets, mut numbers) = (Vec::new(), 0..);
        for files in endings.chunk_by(|a, b| essence(a.rules()) == essence(b.rules())) {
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
            rule_sets.push(RuleSetFiles {
                pieces: (2..=most).take_while(is_whole).last().unwrap_or(0),
                board,
                tables,
            });
        }
        Ok(Self(Arc::new(Shared {
            folder: folder.into(),
            endings,
            rule_sets,
            cache: Cache::new((megabytes as u64).saturating_mul(1 << 20)),
            fault: OnceLock::new(),
        })))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.folder
    }

    pub(crate) fn endings(&self) -> impl Iterator<Item = &Ending> {
        self.0.endings.iter()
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
        self.0
            .rule_sets
            .iter()
            .find(|files| files.board.rules == rules)
    }

    pub(crate) fn rule_sets(&self) -> &[RuleSetFiles] {
        &self.0.rule_sets
    }

    pub(crate) fn file(&self, rules: Variant, material: Material) -> Option<&Ending> {
        let &(number, _) = self.files(rules)?.tables.get(material)?;
        Some(&self.0.endings[number as usize])
    }

    pub(crate) fn find(&self, position: &Position) -> Result<Found, Error> {
        let Some(files) = self.files(position.variant()) else {
            return Ok(None);
        };
        let found = self.find_on(files, position);
        found.inspect_err(|error| _ = self.0.fault.set(error.clone()))
    }

    fn find_on(&self, files: &RuleSetFiles, position: &Position) -> Result<Found, Error> {
        let (board, (material, digits)) = (&files.board, files.board.locate(position));
        let Some(&(number, side)) = files.tables.get(material) else {
            return Ok(material
                .ends_game(board.rules)
                .then(|| (at_end(position), true)));
        };
        let file = &self.0.endings[number as usize];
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
        let file = &self.0.endings[number as usize];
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
        let packed = Packed::new(codes.len() as u64, code_bits(file.has_distances()))?;
        packed.fill(0, codes.iter().copied());
        self.0.cache.put(key, packed);
        Ok(codes[within as usize])
    }
}
