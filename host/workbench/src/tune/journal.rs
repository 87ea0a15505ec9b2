//! The trials of one tuning so far, as lines of JSON. A tuning is a pure function of its request,
//! its seed and its trials, so to resume is to run it again and take the first trials from here.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use agon_base::{Error, Result};
use agon_engine::{hash_of, random_seed};
use agon_games::{Seed, Values};
use serde::{Deserialize, Serialize};

use super::trials::Trial;

const VERSION: u64 = 1;
const LONGEST_LINE: u64 = 4096;
const CHECK_DIGITS: usize = 12;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    seed: Seed,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    trial: Trial,
    /// Of the trial with its values and seed, so that neither damage nor another's trial is believed.
    check: String,
}

pub(super) struct Journal {
    pub seed: Seed,
    path: PathBuf,
    file: BufReader<File>,
    /// How many bytes have been believed. `None` once it is being written.
    read_up_to: Option<u64>,
}

impl Journal {
    /// Goes on with the journal at `path`, unless it is to start over. With no `seed`, it has
    /// the journal's, or a random one.
    pub fn open(path: &Path, seed: Option<Seed>, start_over: bool) -> Result<Self> {
        let new_seed = seed.unwrap_or_else(random_seed);
        let file = BufReader::new(open_alone(path)?);
        let mut journal = Self { seed: new_seed, path: path.to_owned(), file, read_up_to: Some(0) };
        let line = journal.read_line()?;
        let version = serde_json::from_slice::<serde_json::Value>(&line)
            .ok()
            .and_then(|header| header.get("version")?.as_u64());
        if version.is_some_and(|version| version > VERSION) {
            return Err(Error::file(
                path,
                "a newer Agon wrote this tuning; use that, or delete it",
            ));
        }
        match serde_json::from_slice::<Header>(&line) {
            Ok(header) if !start_over && seed.is_none_or(|wanted| wanted == header.seed) => {
                (journal.seed, journal.read_up_to) = (header.seed, Some(line.len() as u64));
            }
            _ => {
                journal.drop_the_rest()?;
                journal.write_line(&Header { version: VERSION, seed: new_seed })?;
            }
        }
        Ok(journal)
    }

    /// The next trial, if it is here and sound. If not, all from here on will be played again.
    pub fn recall(&mut self, values: &Values, seed: Seed) -> Result<Option<Trial>> {
        let Some(believed) = self.read_up_to else { return Ok(None) };
        let line = self.read_line()?;
        match serde_json::from_slice::<Entry>(&line) {
            Ok(entry) if entry.check == check_of(values, seed, &entry.trial)? => {
                self.read_up_to = Some(believed + line.len() as u64);
                Ok(Some(entry.trial))
            }
            _ => self.drop_the_rest().map(|()| None),
        }
    }

    pub fn append(&mut self, values: &Values, seed: Seed, trial: &Trial) -> Result<()> {
        self.write_line(&Entry { trial: trial.clone(), check: check_of(values, seed, trial)? })
    }

    /// A line that a kill has cut short comes back empty.
    fn read_line(&mut self) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        let read = (&mut self.file).take(LONGEST_LINE).read_until(b'\n', &mut line);
        read.map_err(|why| cannot_keep(&self.path, why))?;
        Ok(if line.ends_with(b"\n") { line } else { Vec::new() })
    }

    fn drop_the_rest(&mut self) -> Result<()> {
        let Some(end) = self.read_up_to.take() else { return Ok(()) };
        let file = self.file.get_mut();
        let cut = file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end)));
        cut.map(drop).map_err(|why| cannot_keep(&self.path, why))
    }

    fn write_line(&mut self, record: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(record).map_err(Error::host)?;
        line.push(b'\n');
        self.file.get_mut().write_all(&line).map_err(|why| cannot_keep(&self.path, why))
    }
}

fn check_of(values: &Values, seed: Seed, trial: &Trial) -> Result<String> {
    let bytes = serde_json::to_vec(&(values, seed, trial)).map_err(Error::host)?;
    Ok(hash_of(&bytes)[..CHECK_DIGITS].to_owned())
}

fn open_alone(path: &Path) -> Result<File> {
    let opened = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| {
        File::options().read(true).write(true).create(true).truncate(false).open(path)
    });
    let file = opened.map_err(|why| cannot_keep(path, why))?;
    // A run that has just been stopped may take a moment to let go.
    for _ in 0..100 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            Err(TryLockError::Error(why)) => return Err(cannot_keep(path, why)),
        }
    }
    Err(Error::Invalid("this very tuning is running elsewhere; stop it there first".to_owned()))
}

fn cannot_keep(path: &Path, why: std::io::Error) -> Error {
    Error::file(path, format!("the tuning's progress cannot be kept here: {why}"))
}
