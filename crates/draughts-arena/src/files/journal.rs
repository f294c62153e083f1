//! What is being added to a PDN file, so that it can be taken out again.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use atomic_save::{Claim, Turn};
use match_table::{Table, Tournament};
use serde::{Deserialize, Serialize};

use crate::Error;

const EXTENSION: &str = "adding";

/// The first line of the journal. The bytes that are being added follow it.
#[derive(Serialize, Deserialize)]
struct Header {
    /// The length of the PDN file before.
    offset: u64,
    /// Where each game ends in the bytes.
    ends: Vec<usize>,
    /// The table that the games go into, from the PDN file's folder.
    table: Option<PathBuf>,
    /// How many games that table has once they are in.
    played: u64,
}

/// Writes down the games that are about to be added at `offset`.
pub(super) fn write(
    pdn: &Claim,
    offset: u64,
    games: &[Vec<u8>],
    table: Option<&Path>,
    played: u64,
) -> Result<(), Error> {
    let end = |sum: &mut usize, game: &Vec<u8>| {
        *sum += game.len();
        Some(*sum)
    };
    // A table in the same folder is still found if the folder is moved.
    let near = |table: &Path| {
        let near = table.strip_prefix(folder(pdn)).unwrap_or(table);
        PathBuf::from(near.to_string_lossy().into_owned())
    };
    let ends = games.iter().scan(0, end).collect();
    let header = Header {
        offset,
        ends,
        table: table.map(near),
        played,
    };
    Ok(atomic_save::create(pdn.beside(EXTENSION), |out| {
        serde_json::to_writer(&mut *out, &header)?;
        out.write_all(b"\n")?;
        games.iter().try_for_each(|game| out.write_all(game))
    })?)
}

/// The games are in both files.
pub(super) fn close(pdn: &Claim) -> Result<(), Error> {
    let path = pdn.beside(EXTENSION);
    fs::remove_file(&path).map_err(|error| Error::unusable(&path, error))
}

/// If there is a journal, takes out of the PDN file what its table lacks, or with no table any half
/// of a game. Only bytes that are the journal's own are ever taken out, so where the file has been
/// changed since, it gives a warning in place of a guess.
pub(super) fn recover(pdn: &Claim) -> Result<Option<String>, Error> {
    let path = pdn.beside(EXTENSION);
    let journal = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| Error::unusable(&path, error))?,
    };
    let mut parts = journal.splitn(2, |&byte| byte == b'\n');
    let header = serde_json::from_slice::<Header>(parts.next().unwrap_or_default());
    let header =
        header.map_err(|error| Error::unusable(&path, format_args!("damaged: {error}")))?;
    let added = parts.next().unwrap_or_default();

    let failed = |error| Error::unusable(pdn.path(), format_args!("cannot mend it: {error}"));
    let tail = tail(pdn.path(), header.offset).map_err(failed)?;
    let alike = tail.iter().zip(added).take_while(|(a, b)| a == b).count();
    let whole = header
        .ends
        .iter()
        .copied()
        .rfind(|&end| end <= alike)
        .unwrap_or(0);
    // Where another program has added to the file since, a few bytes may be alike by chance.
    let ours = if alike == tail.len() { alike } else { whole };
    let in_table = header
        .table
        .and_then(|table| games_in(&folder(pdn).join(table)));
    let kept = if in_table.is_some_and(|games| games < header.played) {
        0
    } else {
        whole
    };

    let length = header.offset + kept as u64;
    if kept < ours && ours == tail.len() {
        let file = File::options()
            .write(true)
            .open(pdn.path())
            .map_err(failed)?;
        file.set_len(length)
            .and_then(|()| atomic_save::sync(&file))
            .map_err(failed)?;
    } else if kept < ours {
        Turn::wait(pdn.path())?.replace(|out| {
            io::copy(&mut File::open(pdn.path())?.take(length), out)?;
            out.write_all(&tail[ours..])
        })?;
    }
    let is_changed = alike < tail.len().min(added.len());
    let warning = is_changed.then(|| {
        let path = pdn.path().display();
        format!(
            "{path} was changed after a run was interrupted in writing it, and may hold part of a \
             game near byte {length}: check it with `draughts pdn check`"
        )
    });
    close(pdn).map(|()| warning)
}

fn tail(path: &Path, offset: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.exists() {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn games_in(table: &Path) -> Option<u64> {
    let series = Table::load(table).map(|table| table.standing().played());
    series
        .or_else(|_| Tournament::load(table).map(|table| table.played()))
        .ok()
}

fn folder(pdn: &Claim) -> &Path {
    pdn.path().parent().unwrap_or(pdn.path())
}
