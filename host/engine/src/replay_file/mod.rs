//! The replay file. `docs/files.md` describes the format.

mod vet;

use std::io::{Read, Write};
use std::path::Path;

use agon_base::{Error, Result, text, text_file};
use agon_games::wire;
use agon_referee::{CpuTime, MatchSpec, Note, Outcome, Replay, Tape, Transcript};
use serde::{Deserialize, Serialize};

use crate::{Catalog, MissingRules};
pub(crate) use vet::accept;

pub const EXTENSION: &str = "agon";
const MAGIC: &[u8] = b"AGONPLAY";
/// A replay is written in the oldest format that holds it. Teams came with 2, and packaged games,
/// which have a fourth part, with 3.
const FORMAT_VERSION: u32 = 3;

/// The limit on a file, and on its parts together once they are unpacked.
const MOST_BYTES: usize = 256 << 20;
/// Each part's name, and its own limit.
const PARTS: [(&str, usize); 4] = [
    ("header", 32 << 20),
    ("record of actions", MOST_BYTES),
    ("debug output", 160 << 20),
    ("record of the game", 160 << 20),
];
/// A value of a few bytes can take a hundred in memory. A header has under 6,000.
const MOST_HEADER_VALUES: usize = 20_000;
/// zstd may hold 2 to this power of bytes while it unpacks.
const LARGEST_WINDOW_LOG: u32 = 23;

#[derive(Serialize, Deserialize)]
struct Header {
    spec: MatchSpec,
    outcome: Outcome,
    /// The first release wrote none, and passes over it.
    #[serde(default)]
    cpu: Vec<Option<CpuTime>>,
}

pub fn save(path: &Path, replay: &Replay) -> Result<()> {
    text_file::write(path, &encode(replay).map_err(|why| Error::file(path, why))?)
}

pub fn open(catalog: &Catalog, path: &Path) -> Result<Replay> {
    let bytes = text_file::read_bytes(path, MOST_BYTES as u64).map_err(|why| why.at(path))?;
    let parts = unpack(&bytes);
    // The packed bytes need not be in memory beside the decoded parts.
    drop(bytes);
    parts.and_then(|parts| assemble(catalog, parts)).map_err(|why| Error::file(path, why))
}

/// Whether a file starts like a replay, whatever its name. A pipe is left unread.
pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC
}

/// Fails with `FileTooLarge` for a match that is past the limits, since its file would not open.
pub fn encode(replay: &Replay) -> std::io::Result<Vec<u8>> {
    let too_long = |why| {
        let why = format!("the match is too long to save: {why}");
        std::io::Error::new(std::io::ErrorKind::FileTooLarge, why)
    };
    vet::check_turns(replay).map_err(too_long)?;
    let header = Header {
        spec: replay.spec.clone(),
        outcome: replay.outcome.clone(),
        cpu: replay.cpu.clone(),
    };
    let (header, notes) = (serde_json::to_vec(&header)?, wire::encode(&replay.notes));
    let version = match &replay.spec {
        MatchSpec { package: Some(_), .. } => 3,
        MatchSpec { teams, .. } if !teams.is_empty() => 2,
        _ => 1,
    };
    let parts = [&header, replay.tape.as_bytes(), &notes, replay.transcript.as_bytes()];
    let parts = &parts[..parts_in(version)];
    let mut packer = zstd::Encoder::new([MAGIC, &version.to_le_bytes()].concat(), 3)?;
    packer.include_checksum(true)?;
    packer.set_pledged_src_size(Some(parts.iter().map(|part| 4 + part.len() as u64).sum()))?;
    let mut total = 0;
    for (bytes, part) in parts.iter().zip(PARTS) {
        count_part(part, bytes.len(), &mut total).map_err(too_long)?;
        packer.write_all(&(bytes.len() as u32).to_le_bytes())?;
        packer.write_all(bytes)?;
    }
    let file = packer.finish()?;
    if file.len() > MOST_BYTES { Err(too_long(over("file", MOST_BYTES))) } else { Ok(file) }
}

/// The error is the cause alone.
pub fn decode(catalog: &Catalog, bytes: &[u8]) -> Result<Replay, String> {
    assemble(catalog, unpack(bytes)?)
}

fn parts_in(version: u32) -> usize {
    if version < 3 { 3 } else { 4 }
}

fn count_part((name, most): (&str, usize), len: usize, total: &mut usize) -> Result<(), String> {
    if len > most {
        return Err(over(name, most));
    }
    *total += len;
    if *total > MOST_BYTES { Err(over("unpacked size", MOST_BYTES)) } else { Ok(()) }
}

fn over(what: &str, most: usize) -> String {
    format!("its {what} is over the limit of {} MiB", most >> 20)
}

fn unpack(bytes: &[u8]) -> Result<[Vec<u8>; 4], String> {
    let rest = bytes.strip_prefix(MAGIC).ok_or("it is not an Agon replay")?;
    let (version, packed) = rest.split_first_chunk().ok_or("it is cut short")?;
    let version = u32::from_le_bytes(*version);
    match version {
        0 => return Err("it is damaged: there is no replay format 0".to_owned()),
        1..=FORMAT_VERSION => {}
        newer => {
            return Err(format!(
                "it is from a newer Agon (replay format {newer}; this one reads up to {FORMAT_VERSION})"
            ));
        }
    }
    let damaged = |why: std::io::Error| format!("it is damaged or cut short: {why}");
    let mut unpacker = zstd::Decoder::with_buffer(packed).map_err(damaged)?.single_frame();
    unpacker.window_log_max(LARGEST_WINDOW_LOG).map_err(damaged)?;
    let (mut parts, mut total) = (<[Vec<u8>; 4]>::default(), 0);
    for (bytes, part) in parts.iter_mut().zip(PARTS).take(parts_in(version)) {
        let mut len = [0; 4];
        unpacker.read_exact(&mut len).map_err(damaged)?;
        let len = u32::from_le_bytes(len) as usize;
        count_part(part, len, &mut total)?;
        *bytes = vec![0; len];
        unpacker.read_exact(bytes).map_err(damaged)?;
    }
    // Reading to the end is what checks the checksum.
    if unpacker.read(&mut [0]).map_err(damaged)? > 0 || !unpacker.finish().is_empty() {
        return Err("it is damaged: there is data after its end".to_owned());
    }
    Ok(parts)
}

fn assemble(catalog: &Catalog, parts: [Vec<u8>; 4]) -> Result<Replay, String> {
    let [header, tape, notes, transcript] = parts;
    let Header { spec, outcome, mut cpu } = read_header(header)?;
    cpu.resize(spec.seats.len(), None);
    let notes = Note::read_list(&notes).map_err(|why| format!("its debug output {why}"))?;
    let rules = catalog.rules_of(&spec).map_err(|missing| match missing {
        MissingRules::Older { .. } => missing.to_string(),
        _ => format!("it may be from a newer Agon: {missing}"),
    })?;
    let transcript = Transcript::from_bytes(transcript);
    let transcript = transcript.map_err(|why| format!("its record of the game {why}"))?;
    accept(&rules, Replay { spec, tape: Tape::from_bytes(tape), notes, outcome, cpu, transcript })
}

fn read_header(json: Vec<u8>) -> Result<Header, String> {
    if commas_between_values(&json) >= MOST_HEADER_VALUES {
        let most = text::count(MOST_HEADER_VALUES as u64, "value");
        return Err(format!("its header is over the limit of {most}"));
    }
    serde_json::from_slice(&json)
        .map_err(|why| format!("its header is damaged: {}", text::one_line(&why.to_string(), 200)))
}

fn commas_between_values(json: &[u8]) -> usize {
    let (mut commas, mut in_string, mut is_escaped) = (0, false, false);
    for &byte in json {
        commas += usize::from(byte == b',' && !in_string);
        in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
    }
    commas
}
