//! The replay file. `docs/files.md` describes the format.

use std::io::{Read, Write};
use std::path::Path;

use agon_games::wire;
use agon_referee::{Cursor, MatchSpec, Note, Outcome, Replay, Tape, text};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, text_file};

pub const EXTENSION: &str = "agon";
const MAGIC: &[u8] = b"AGONPLAY";
const FORMAT_VERSION: u32 = 1;

/// Limits on the unpacked parts: the header, the actions and the debug output.
const MOST_BYTES: [usize; 3] = [32 << 20, 256 << 20, 256 << 20];
const MOST_FILE_BYTES: u64 = 256 << 20;
const MOST_NOTES: u32 = 4_000_000;

#[derive(Serialize, Deserialize)]
struct Header {
    spec: MatchSpec,
    outcome: Outcome,
}

pub fn save(path: &Path, replay: &Replay) -> Result<()> {
    text_file::write(path, &encode(replay).map_err(|why| Error::file(path, why))?)
}

pub fn open(path: &Path) -> Result<Replay> {
    let bytes = text_file::read_bytes(path, MOST_FILE_BYTES);
    bytes.and_then(|bytes| decode(&bytes)).map_err(|why| Error::file(path, why))
}

/// Whether a file starts like a replay, whatever its name.
pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == MAGIC
}

pub fn encode(replay: &Replay) -> std::io::Result<Vec<u8>> {
    let header = Header { spec: replay.spec.clone(), outcome: replay.outcome.clone() };
    let parts =
        [&serde_json::to_vec(&header)?, replay.tape.as_bytes(), &wire::encode(&replay.notes)];
    let mut packer = zstd::Encoder::new([MAGIC, &FORMAT_VERSION.to_le_bytes()].concat(), 3)?;
    packer.include_checksum(true)?;
    packer.set_pledged_src_size(Some(parts.iter().map(|part| 4 + part.len() as u64).sum()))?;
    for (part, most) in parts.into_iter().zip(MOST_BYTES) {
        if part.len() > most {
            return Err(std::io::Error::other("the match is too long for a replay file"));
        }
        packer.write_all(&(part.len() as u32).to_le_bytes())?;
        packer.write_all(part)?;
    }
    packer.finish()
}

/// The error is the cause alone.
pub fn decode(bytes: &[u8]) -> Result<Replay, String> {
    let rest = bytes.strip_prefix(MAGIC).ok_or("it is not an Agon replay")?;
    let (version, packed) = rest.split_first_chunk().ok_or("it is cut short")?;
    let version = u32::from_le_bytes(*version);
    if version > FORMAT_VERSION {
        return Err(format!(
            "it is from a newer Agon (replay format {version}; this one reads up to {FORMAT_VERSION})"
        ));
    }
    let [header, tape, notes] =
        unpack(packed).map_err(|why| format!("it is damaged or cut short: {why}"))?;
    let Header { spec, outcome } = serde_json::from_slice(&header).map_err(|why| {
        format!("its header is damaged: {}", text::one_line(&why.to_string(), 200))
    })?;
    let notes = read_notes(&notes).ok_or("its debug output is damaged")?;
    accept(Replay { spec, tape: Tape::from_bytes(tape), notes, outcome })
}

/// Checks a replay that this process did not record.
pub(crate) fn accept(mut replay: Replay) -> Result<Replay, String> {
    check(&replay)?;
    make_harmless(&mut replay);
    Ok(replay)
}

fn unpack(packed: &[u8]) -> std::io::Result<[Vec<u8>; 3]> {
    let mut unpacker = zstd::Decoder::new(packed)?.single_frame();
    let mut parts: [Vec<u8>; 3] = Default::default();
    for (part, most) in parts.iter_mut().zip(MOST_BYTES) {
        let mut len = [0; 4];
        unpacker.read_exact(&mut len)?;
        let len = u32::from_le_bytes(len) as usize;
        if len > most {
            return Err(std::io::Error::other(format!("a part is over {} MiB", most >> 20)));
        }
        if unpacker.by_ref().take(len as u64).read_to_end(part)? < len {
            return Err(std::io::ErrorKind::UnexpectedEof.into());
        }
    }
    // Reading to the end is what checks the checksum.
    match unpacker.read(&mut [0])? {
        0 => Ok(parts),
        _ => Err(std::io::Error::other("there is data after its end")),
    }
}

fn read_notes(bytes: &[u8]) -> Option<Vec<Note>> {
    // The list starts with its length, which is checked before anything is built.
    let count: u32 = agon_abi::record::decode(bytes)?;
    if count > MOST_NOTES { None } else { wire::decode(bytes) }
}

fn check(replay: &Replay) -> Result<(), String> {
    let rules = replay.spec.rules().map_err(|why| format!("it may be from a newer Agon: {why}"))?;
    Cursor::start(rules, replay).map_err(|why| format!("its match cannot be played: {why}"))?;
    let (seats, outcome) = (replay.spec.seats.len(), &replay.outcome);
    let sound = outcome.seats.len() == seats
        && outcome.is_final()
        && outcome.seats.iter().all(|seat| seat.score.is_finite())
        && outcome.turns as usize <= replay.tape.as_bytes().len()
        && replay.notes.is_sorted_by_key(|note| note.turn)
        && replay.notes.iter().all(|note| usize::from(note.seat) < seats);
    if sound { Ok(()) } else { Err("its parts do not agree with each other".to_owned()) }
}

/// A stranger's file may hold any text. What the referee wrote passes through unchanged.
fn make_harmless(replay: &mut Replay) {
    let clean = |line: &mut String| *line = text::one_line(line, 2000);
    replay.spec.seats.iter_mut().for_each(|seat| clean(&mut seat.label));
    clean(&mut replay.outcome.digest);
    for seat in &mut replay.outcome.seats {
        seat.warnings.truncate(100);
        seat.warnings.iter_mut().for_each(|warning| clean(&mut warning.message));
        seat.fault.iter_mut().for_each(|fault| clean(&mut fault.message));
    }
}
