//! Tells from its headers alone why a file cannot be a plugin here.

use object::elf::{ET_DYN, FileHeader64, PT_INTERP, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use object::read::macho::MachHeader;
use object::read::pe::PeFile64;
use object::{Endianness, FileKind, LittleEndian, Object, ObjectKind, elf, macho, pe};

const CUT_SHORT: &str = "it is cut short; it may still be being written";
const NOT_A_LIBRARY: &str = "it is a program or object file, not a shared library; build it with \
                             `crate-type = [\"cdylib\"]` or `-shared`";
const PORTABLE: &str = "or make one file for every machine with `agon pack --target wasm`";
const OTHER_PROCESSOR: &str = "another kind of processor";

#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    Linux,
    Windows,
    Mac,
}

impl System {
    const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_vendor = "apple") {
        Self::Mac
    } else {
        Self::Linux
    };

    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if bytes.starts_with(&elf::ELFMAG) => Some(Self::Linux),
            [b'M', b'Z', ..] => Some(Self::Windows),
            [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Self::Mac),
            _ => None,
        }
    }

    fn title(self) -> &'static str {
        ["Linux", "Windows", "macOS"][self as usize]
    }
}

/// How much of the file the system's loader reads.
pub(super) fn loaded_len(bytes: &[u8]) -> Result<usize, String> {
    check_platform(bytes)?;
    match System::HERE {
        System::Linux => elf_loaded_len(bytes),
        System::Windows => check_dll(bytes).map(|()| bytes.len()),
        // Its signature covers the whole file, and the loader explains whatever else is wrong.
        System::Mac => Ok(bytes.len()),
    }
}

/// Fails unless it was built for this system and processor.
pub(super) fn check_platform(bytes: &[u8]) -> Result<(), String> {
    let (here, this_processor) = (System::HERE.title(), std::env::consts::ARCH);
    let system = System::of(bytes).ok_or_else(|| what_else(bytes))?;
    if system != System::HERE {
        return Err(format!(
            "it is a {} library; rebuild it on {here}, {PORTABLE}",
            system.title()
        ));
    }
    let kind = FileKind::parse(bytes).map_err(|_| CUT_SHORT)?;
    if matches!(kind, FileKind::Elf32 | FileKind::Pe32 | FileKind::MachO32) {
        return Err(format!("it is a 32-bit library; rebuild it for {this_processor}, {PORTABLE}"));
    }
    match processor_of(kind, bytes).map_err(|_| CUT_SHORT)? {
        Some(built_for) if built_for != this_processor => Err(format!(
            "it was built for {built_for}; rebuild it for {this_processor}, {PORTABLE}"
        )),
        _ => Ok(()),
    }
}

/// `None` for a file that holds code for several.
fn processor_of(kind: FileKind, bytes: &[u8]) -> object::Result<Option<&'static str>> {
    Ok(Some(match kind {
        FileKind::Elf64 => {
            let header = FileHeader64::<Endianness>::parse(bytes)?;
            match header.e_machine(header.endian()?) {
                elf::EM_X86_64 => "x86_64",
                elf::EM_AARCH64 => "aarch64",
                elf::EM_RISCV => "riscv64",
                _ => OTHER_PROCESSOR,
            }
        }
        FileKind::Pe64 => {
            match PeFile64::parse(bytes)?.nt_headers().file_header.machine.get(LittleEndian) {
                pe::IMAGE_FILE_MACHINE_AMD64 => "x86_64",
                pe::IMAGE_FILE_MACHINE_ARM64 => "aarch64",
                _ => OTHER_PROCESSOR,
            }
        }
        FileKind::MachO64 => {
            let header = macho::MachHeader64::<Endianness>::parse(bytes, 0)?;
            match header.cputype(header.endian()?) {
                macho::CPU_TYPE_X86_64 => "x86_64",
                macho::CPU_TYPE_ARM64 => "aarch64",
                _ => OTHER_PROCESSOR,
            }
        }
        _ => return Ok(None),
    }))
}

fn check_dll(bytes: &[u8]) -> Result<(), String> {
    let file = PeFile64::parse(bytes).map_err(|_| CUT_SHORT)?;
    if file.kind() != ObjectKind::Dynamic {
        return Err(NOT_A_LIBRARY.to_owned());
    }
    if file.section_table().max_section_file_offset() > bytes.len() as u64 {
        return Err(CUT_SHORT.to_owned());
    }
    Ok(())
}

fn elf_loaded_len(bytes: &[u8]) -> Result<usize, String> {
    let header = FileHeader64::<Endianness>::parse(bytes).map_err(|_| CUT_SHORT)?;
    let endian = header.endian().map_err(|_| "its header is damaged")?;
    let segments = header.program_headers(endian, bytes).map_err(|_| CUT_SHORT)?;
    let is_program = segments.iter().any(|segment| segment.p_type(endian) == PT_INTERP);
    if header.e_type(endian) != ET_DYN || is_program {
        return Err(NOT_A_LIBRARY.to_owned());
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
