//! Tells from its headers alone why a file cannot be a plugin here.

use object::elf::{ET_DYN, FileHeader64, PT_INTERP, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{Endianness, elf};

const CUT_SHORT: &str = "it is cut short; it may still be being written";

/// How much of the file the system's loader reads.
pub(super) fn loaded_len(bytes: &[u8]) -> Result<usize, String> {
    let native = if cfg!(target_vendor = "apple") { "macOS" } else { "Linux" };
    match system_of(bytes) {
        None => Err(what_else(bytes).to_owned()),
        Some(system) if system != native => {
            Err(format!("it is a {system} library; rebuild it on {native}"))
        }
        // Its signature covers the whole file, and the loader explains whatever else is wrong.
        Some("macOS") => Ok(bytes.len()),
        Some(_) => elf_loaded_len(bytes),
    }
}

fn system_of(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        _ if bytes.starts_with(&elf::ELFMAG) => Some("Linux"),
        [b'M', b'Z', ..] => Some("Windows"),
        [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some("macOS"),
        _ => None,
    }
}

fn elf_loaded_len(bytes: &[u8]) -> Result<usize, String> {
    let this_machine = std::env::consts::ARCH;
    if bytes.get(4) == Some(&1) {
        return Err(format!("it is a 32-bit library; rebuild it for {this_machine}"));
    }
    let header = FileHeader64::<Endianness>::parse(bytes).map_err(|_| CUT_SHORT)?;
    let endian = header.endian().map_err(|_| "its header is damaged")?;
    let built_for = match header.e_machine(endian) {
        elf::EM_X86_64 => "x86_64",
        elf::EM_AARCH64 => "aarch64",
        elf::EM_RISCV => "riscv64",
        _ => "another kind of processor",
    };
    if built_for != this_machine {
        return Err(format!("it was built for {built_for}; rebuild it for {this_machine}"));
    }
    let segments = header.program_headers(endian, bytes).map_err(|_| CUT_SHORT)?;
    let is_program = segments.iter().any(|segment| segment.p_type(endian) == PT_INTERP);
    if header.e_type(endian) != ET_DYN || is_program {
        return Err("it is a program or object file, not a shared library; build it with \
                    `crate-type = [\"cdylib\"]` or `-shared`"
            .to_owned());
    }

    // The section table comes last, so it shows whether the whole file is there.
    header.section_headers(endian, bytes).map_err(|_| CUT_SHORT)?;
    let loaded = segments.iter().filter(|segment| segment.p_type(endian) == PT_LOAD);
    let ends = loaded.map(|it| it.p_offset(endian).saturating_add(it.p_filesz(endian)));
    let table_end = header.e_phoff(endian) + size_of_val(segments) as u64;
    let end = ends.fold(table_end, u64::max);
    if end > bytes.len() as u64 { Err(CUT_SHORT.to_owned()) } else { Ok(end as usize) }
}

fn what_else(bytes: &[u8]) -> &'static str {
    let head = &bytes[..bytes.len().min(1024)];
    match head {
        [] => "it is empty; it may still be being written",
        _ if elf::ELFMAG.starts_with(head) => CUT_SHORT,
        [b'P', b'K', 3, 4, ..] => "it is a zip archive; unpack it first",
        _ if head.starts_with(b"!<arch>") => {
            "it is a static library; build it with `crate-type = [\"cdylib\"]` or `-shared`"
        }
        _ if agon_base::text_file::decode(head).is_ok() => {
            "it is a text file, not a compiled library"
        }
        _ => "it is not a shared library",
    }
}
