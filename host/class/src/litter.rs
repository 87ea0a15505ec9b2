//! Tells by name which files of a submission can matter, and which only came along.

use agon_base::Target;
use agon_toolchain::wasm::RUST_TARGET;

/// `build` leaves this in each folder that it makes: empty, or with the reason that it failed.
pub(crate) const BUILD_RECORD: &str = "agon-build.txt";

/// What systems, editors, build tools and package managers leave lying about.
const LITTER: &str = "__MACOSX Thumbs.db desktop.ini CMakeFiles __pycache__ node_modules venv \
    site-packages incremental";
/// No build needs what is in these, and they can be large.
const DOCUMENTS: &str = "pdf doc docx odt rtf pages ppt pptx odp key xls xlsx ods png jpg jpeg gif \
    bmp heic svg mp4 mov mkv avi webm mp3 wav exe pdb ipch sdf o obj rlib rmeta";
const ARCHIVES: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// Hidden files count, such as another platform's `.cargo` settings.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("rust-toolchain")
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || LITTER.split_whitespace().any(|litter| litter == name)
}

/// Whether a file or folder within a submission is worth unpacking. Of cargo's `target`, only a
/// finished library is.
pub(crate) fn is_wanted(path: &[String]) -> bool {
    let in_target = path.iter().position(|part| part == "target").map(|at| &path[at + 1..]);
    let (target, in_target) = match in_target {
        Some([first, rest @ ..]) if first == RUST_TARGET => (Target::Wasm, Some(rest)),
        native => (Target::Native, native),
    };
    let is_output = match in_target {
        None | Some([]) => false,
        Some([profile]) => profile != "release",
        Some([profile, file]) => profile != "release" || extension(file) != target.extension(),
        Some(_) => true,
    };
    !is_output && !path.iter().any(|part| is_litter(part))
}

pub(crate) fn is_document(name: &str) -> bool {
    has_extension(name, DOCUMENTS)
}

/// `extensions` are in lower case, with spaces between.
pub(crate) fn has_extension(name: &str, extensions: &str) -> bool {
    let own = extension(name);
    extensions.split_whitespace().any(|extension| extension == own)
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

pub(crate) fn is_archive(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    ARCHIVES.iter().any(|ending| lower.ends_with(ending))
}

/// A file's name without its extension, which for `a.tar.gz` has two parts.
pub(crate) fn stem(name: &str) -> &str {
    if name.to_ascii_lowercase().ends_with(".tar.gz") {
        return &name[..name.len() - ".tar.gz".len()];
    }
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
