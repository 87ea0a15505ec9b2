//! Reads the outline of a module's file. It looks inside no section, so the host may do it.

const MAGIC: &[u8] = b"\0asm";
const CORE_MODULE: [u8; 4] = [1, 0, 0, 0];
const COMPONENT_LAYER: [u8; 2] = [1, 0];
const CUSTOM_SECTION: u8 = 0;
const CODE_SECTION: u8 = 10;
const LAST_SECTION: u8 = 13;

/// Compiling takes about two seconds for each MiB.
pub const MOST_CODE_BYTES: usize = 8 << 20;
/// Code and data together.
pub const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it is empty; it may still be being written")]
    Empty,
    #[error("it is cut short; it may still be being written")]
    CutShort,
    #[error("it is a text file, not a compiled WebAssembly module")]
    Text,
    #[error("it is not a WebAssembly module; build it for `wasm32-wasip1`")]
    NotAModule,
    #[error("it is a WebAssembly component, not a module; build it for `wasm32-wasip1`")]
    Component,
    #[error("it is in a version of WebAssembly that this Agon does not know")]
    UnknownVersion,
    #[error("it is damaged at byte {0}")]
    Damaged(usize),
    #[error("its code is over the limit of {} MiB; build it for release", MOST_CODE_BYTES >> 20)]
    TooMuchCode,
    #[error("its code and data are over the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
}

/// The module without its custom sections. They hold names and debug information, which are most
/// of a debug build, and change nothing in how it plays.
pub fn strip(file: &[u8]) -> Result<Vec<u8>, Flaw> {
    let mut rest = after_header(file)?;
    let mut kept = [MAGIC, &CORE_MODULE].concat();
    while let Some((&id, after_id)) = rest.split_first() {
        let damaged = Flaw::Damaged(file.len() - rest.len());
        if id > LAST_SECTION {
            return Err(damaged);
        }
        let (len, body) = take_length(after_id, damaged)?;
        let after = body.get(len..).ok_or(Flaw::CutShort)?;
        if id == CODE_SECTION && len > MOST_CODE_BYTES {
            return Err(Flaw::TooMuchCode);
        }
        if id != CUSTOM_SECTION {
            let section = &rest[..rest.len() - after.len()];
            if kept.len() + section.len() > MOST_BYTES {
                return Err(Flaw::TooLarge);
            }
            kept.extend_from_slice(section);
        }
        rest = after;
    }
    Ok(kept)
}

fn after_header(file: &[u8]) -> Result<&[u8], Flaw> {
    let Some(after_magic) = file.strip_prefix(MAGIC) else {
        let head = &file[..file.len().min(1024)];
        return Err(match head {
            [] => Flaw::Empty,
            _ if MAGIC.starts_with(head) => Flaw::CutShort,
            _ if agon_base::text_file::decode(head).is_ok() => Flaw::Text,
            _ => Flaw::NotAModule,
        });
    };
    match after_magic.split_first_chunk() {
        None => Err(Flaw::CutShort),
        Some((&CORE_MODULE, rest)) => Ok(rest),
        Some((version, _)) if version.ends_with(&COMPONENT_LAYER) => Err(Flaw::Component),
        Some(_) => Err(Flaw::UnknownVersion),
    }
}

/// A length has seven bits in each of up to five bytes, and the top bit says that more follow.
fn take_length(bytes: &[u8], damaged: Flaw) -> Result<(usize, &[u8]), Flaw> {
    let mut length = 0u64;
    for place in 0..5 {
        let byte = *bytes.get(place).ok_or(Flaw::CutShort)?;
        length |= u64::from(byte & 0x7f) << (7 * place);
        if byte & 0x80 == 0 {
            let length = u32::try_from(length).map_err(|_| damaged)?;
            return Ok((length as usize, &bytes[place + 1..]));
        }
    }
    Err(damaged)
}
