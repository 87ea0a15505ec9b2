//! Drives the C and C++ compilers, directly or through a project's Makefile.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;

use agon_base::{text_file, tool};

use crate::compiler::has_extension;
use crate::wasm::Clang;

pub(crate) const C: &[&str] = &["c"];
pub(crate) const CPP: &[&str] = &["cpp", "cc", "cxx", "c++"];
pub(crate) const HEADERS: &[&str] = &["h", "hpp", "hh", "hxx"];
/// In the order in which `make` looks for them.
pub(crate) const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// As in the starters' Makefiles. Hidden names cannot bind to the C library's. Arithmetic that is
/// not fused, and a `char` that is signed, give the same result on every processor.
const SHARED_FLAGS: [&str; 4] =
    ["-O2", "-fvisibility=hidden", "-ffp-contract=off", "-fsigned-char"];

struct Dialect {
    /// In order. Windows often has no `cc`.
    programs: [&'static str; 3],
    language: &'static str,
    standard: &'static str,
}

const C_DIALECT: Dialect =
    Dialect { programs: ["cc", "gcc", "clang"], language: "c", standard: "-std=gnu11" };
const CPP_DIALECT: Dialect =
    Dialect { programs: ["c++", "g++", "clang++"], language: "c++", standard: "-std=gnu++17" };

/// A missing function is an error of the build, which only Linux's linker must be told. On Windows
/// the compiler's own libraries are linked in, since no other machine has them.
const NATIVE_LINK_FLAGS: &[&str] = if cfg!(windows) {
    &["-shared", "-static"]
} else if cfg!(target_vendor = "apple") {
    &["-shared"]
} else {
    &["-shared", "-Wl,-z,defs"]
};

impl Dialect {
    fn program(&self) -> &'static str {
        tool::first_installed(&self.programs).unwrap_or(self.programs[0])
    }
}

pub(crate) fn c_compiler() -> &'static str {
    C_DIALECT.program()
}

pub(crate) fn cpp_compiler() -> &'static str {
    CPP_DIALECT.program()
}

/// Whether a project's Makefile is run. The starters' are written for Unix.
pub(crate) fn uses_make() -> bool {
    cfg!(unix) && tool::first_installed(&["make"]).is_some()
}

/// The command that makes a starter's unit test with no `make`.
pub(crate) fn test_build_command(source: &str, program: &str) -> String {
    let dialect = if has_extension(source.as_ref(), CPP) { CPP_DIALECT } else { C_DIALECT };
    let (compiler, standard) = (dialect.program(), dialect.standard);
    let libraries = if cfg!(windows) { "" } else { " -lm -ldl" };
    format!("{compiler} {standard} -DAGON_TEST -Iagon/include {source}{libraries} -o {program}")
}

/// How the files are compiled. The default makes a native library, and shows only errors.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe<'a> {
    /// With one, the library is a WebAssembly module.
    pub clang: Option<&'a Clang>,
    pub shows_warnings: bool,
}

/// The commands that make `library` from every C and C++ file among `files`, each with the name of
/// its program. They are run in `folder`, in order.
pub(crate) fn commands(
    folder: &Path,
    files: &[PathBuf],
    sdk_headers: &Path,
    library: &Path,
    recipe: Recipe,
) -> Vec<(&'static str, Command)> {
    // With `./` in front, no file's name is taken for an option.
    let inside = |path: &Path| Path::new(".").join(path.strip_prefix(folder).unwrap_or(path));
    let of_kind = |extensions| files.iter().filter(move |file| has_extension(file, extensions));
    let header_folders: BTreeSet<_> = of_kind(HEADERS).filter_map(|file| file.parent()).collect();
    let is_for_unix = cfg!(unix) && recipe.clang.is_none();
    let compiler = |dialect: &Dialect, for_wasm: fn(&Clang) -> Command| {
        let mut command = recipe.clang.map_or_else(|| tool::command(dialect.program()), for_wasm);
        let warnings: &[&str] = if recipe.shows_warnings { &["-Wall", "-Wextra"] } else { &["-w"] };
        command.arg(dialect.standard).args(SHARED_FLAGS).args(warnings);
        command.args(is_for_unix.then_some("-fPIC")).arg("-I").arg(sdk_headers);
        for header_folder in &header_folders {
            command.arg("-I").arg(inside(header_folder));
        }
        command
    };

    let has_cpp = of_kind(CPP).next().is_some();
    let (dialect, extensions) = if has_cpp { (CPP_DIALECT, CPP) } else { (C_DIALECT, C) };
    let mut commands = Vec::new();
    let mut link = compiler(&dialect, Clang::linking);
    if has_cpp {
        // A command takes one `-std`, so C files among C++ ones are compiled first.
        for (number, file) in of_kind(C).enumerate() {
            let object = library.with_file_name(format!("agon-{number}.o"));
            let mut compile = compiler(&C_DIALECT, Clang::compiling);
            compile.args(["-c", "-x", C_DIALECT.language]).arg(inside(file)).arg("-o").arg(&object);
            commands.push((C_DIALECT.program(), compile));
            link.arg(object);
        }
    }
    if recipe.clang.is_none() {
        link.args(NATIVE_LINK_FLAGS);
    }
    for file in of_kind(extensions) {
        link.args(["-x", dialect.language]).arg(inside(file));
    }
    link.args((is_for_unix || recipe.clang.is_some()).then_some("-lm")).arg("-o").arg(library);
    commands.push((dialect.program(), link));
    commands
}

/// Leaves out each C or C++ file that another one includes, since it is compiled as a part of that.
pub(crate) fn without_included(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut included = BTreeSet::new();
    for file in files.iter().filter(|file| has_extension(file, &[C, CPP, HEADERS].concat())) {
        // A file that cannot be read is left for the compiler to report.
        let text = text_file::read(&folder.join(file)).unwrap_or_default();
        let names = text.lines().filter_map(|line| {
            let directive = line.trim_start().strip_prefix('#')?.trim_start();
            Path::new(directive.strip_prefix("include")?.split('"').nth(1)?).file_name()
        });
        included
            .extend(names.filter(|&name| Some(name) != file.file_name()).map(ToOwned::to_owned));
    }
    let is_included = |file: &Path| file.file_name().is_some_and(|name| included.contains(name));
    let is_kept = |file: &&PathBuf| has_extension(file, HEADERS) || !is_included(file);
    files.iter().filter(is_kept).cloned().collect()
}

/// Whether C or C++ source is a program of its own, such as a test's driver.
pub fn has_main(source: &str) -> bool {
    source.lines().any(|line| {
        let line: String = line.split_whitespace().collect();
        line.starts_with("intmain(") || line.starts_with("voidmain(")
    })
}

fn words_of_makefile(project: &Path) -> Vec<String> {
    let makefile = MAKEFILES.iter().find_map(|name| text_file::read(&project.join(name)).ok());
    let makefile = makefile.unwrap_or_default();
    makefile.split(|c: char| c.is_whitespace() || ":=/".contains(c)).map(str::to_owned).collect()
}

/// The first library whose name the Makefile spells out.
pub(crate) fn library_named_by_make(project: &Path) -> Option<String> {
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let mut words = words_of_makefile(project).into_iter();
    words.find(|word| is_plain(word) && has_extension(Path::new(word), &["so", DLL_EXTENSION]))
}

/// The newest library that the Makefile names, since others may be rivals or old copies. If it
/// names none, the newest of all.
pub(crate) fn library_made_by_make(project: &Path) -> Option<PathBuf> {
    let words = words_of_makefile(project);
    let is_named = |path: &Path| words.iter().any(|word| path.file_name() == Some(word.as_ref()));
    let is_library = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "so" || extension == DLL_EXTENSION)
    };
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let files = std::fs::read_dir(project).ok()?.flatten().map(|entry| entry.path());
    files.filter(is_library).max_by_key(|path| (is_named(path), modified(path)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carried;

    #[test]
    fn a_submission_is_compiled_with_the_flags_of_the_starter_s_makefile() {
        for (starter, dialect) in [("c", C_DIALECT), ("cpp", CPP_DIALECT)] {
            let makefile = carried::template(&format!("{starter}/Makefile")).unwrap();
            let source = [PathBuf::from(format!("agent.{starter}"))];
            let here = Path::new("");
            let all = commands(here, &source, here, here, Recipe::default());
            let [(program, command)] = &all[..] else { panic!() };
            assert_eq!(*program, dialect.program());
            let is_vital = |word: &&str| word.starts_with("-f") || word.starts_with("-std");
            let (recipes, _clean) = makefile.split_once("clean:").unwrap();
            let flags: Vec<_> = recipes.split_whitespace().filter(is_vital).collect();
            assert!(flags.contains(&"-ffp-contract=off"));
            // On Windows all code can be moved, and Clang refuses to be told so.
            for flag in flags.into_iter().filter(|&flag| cfg!(unix) || flag != "-fPIC") {
                assert!(command.get_args().any(|given| given == flag), "{starter} lacks {flag}");
            }
        }
    }
}
