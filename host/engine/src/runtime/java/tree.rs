//! The files that make one robot of a folder: its own, those whose types it uses, and its data.
//!
//! Folders often do not match packages. So a file is known by the package that it declares, and a
//! package is looked for in each of the few folders where people put one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use agon_base::{FileStamp, LoadError, RealPath, lock, text, text_file};
use agon_sandbox::is_plain_path;
use walkdir::WalkDir;

use super::code::{Code, FileKind};
use super::outline::Outline;

pub(super) const MOST_FILES: usize = 4096;
pub(super) const MOST_BYTES: u64 = 32 << 20;
const MOST_PACKAGES: usize = 1024;
const DEEPEST_DATA: usize = 8;
const MOST_REMEMBERED: usize = 20_000;
/// A file beside a robot comes with it if the code names it and it has one of these extensions. Any
/// other may be a rival's agent.
const DATA_EXTENSIONS: [&str; 14] = [
    "bin",
    "cfg",
    "conf",
    "csv",
    "dat",
    "data",
    "gz",
    "ini",
    "json",
    "properties",
    "ser",
    "tsv",
    "txt",
    "xml",
];

/// A package's files, by the paths that they would have in a jar.
#[derive(Default)]
pub(super) struct Gathered {
    /// The sources or classes that may be agents.
    pub entries: Vec<String>,
    pub files: BTreeMap<String, Vec<u8>>,
}

pub(super) fn too_large() -> LoadError {
    LoadError::Rejected(format!(
        "with all that it holds or uses, it passes the limit of {MOST_FILES} files or {} MiB",
        MOST_BYTES >> 20
    ))
}

/// A file that is packed with a robot.
pub(super) struct Companion {
    pub file: PathBuf,
    /// Where a copy of it goes, from the folder of a copy of the robot.
    pub name: PathBuf,
    /// For data, its paths in the package. Code says its own.
    data_paths: Vec<String>,
}

/// Remembers each unchanged file's outline, since every robot of a folder asks about all the others.
#[derive(Default)]
pub(super) struct Trees(Mutex<BTreeMap<PathBuf, (FileStamp, Arc<Outline>)>>);

type Outlined = (PathBuf, Arc<Outline>);

impl Trees {
    pub fn gather(&self, entry: &Path) -> Result<Gathered, LoadError> {
        let code = Code::read(entry)?;
        let mut room = MOST_BYTES - code.bytes.len() as u64;
        let entries = Vec::from_iter(code.outline.may_be_agent.then(|| code.path.clone()));
        let mut files = BTreeMap::from([(code.path, code.bytes)]);
        for Companion { file, name, data_paths } in self.companions(entry) {
            let blame = |why| match why {
                LoadError::Rejected(why) => {
                    LoadError::Rejected(format!("it uses {}, and {why}", text::of_path(&name)))
                }
                other => other,
            };
            let (paths, bytes) = if data_paths.is_empty() {
                Code::read(&file).map(|code| (vec![code.path], code.bytes)).map_err(blame)?
            } else {
                (data_paths, text_file::read_bytes(&file, MOST_BYTES).map_err(blame)?)
            };
            for path in paths.into_iter().filter(|path| is_plain_path(path)) {
                room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
                files.entry(path).or_insert_with(|| bytes.clone());
            }
        }
        if files.len() > MOST_FILES { Err(too_large()) } else { Ok(Gathered { entries, files }) }
    }

    /// The search ends soon after there are too many.
    pub fn companions(&self, entry: &Path) -> Vec<Companion> {
        // A link's neighbours are those of its target.
        let target = entry.is_symlink().then(|| entry.real_path().ok()).flatten();
        let Ok(entry) = std::path::absolute(target.as_deref().unwrap_or(entry)) else {
            return Vec::new();
        };
        let (Some(own), Some(folder)) = (self.outline(&entry), entry.parent()) else {
            return Vec::new();
        };
        let code = self.code_used_by((entry.clone(), own.clone()), folder);
        let mut companions = data_of(&own, &code, folder);
        for (file, outline) in code.into_iter().skip(1) {
            let name = file.strip_prefix(folder).map(Path::to_owned).unwrap_or_else(|_| {
                Path::new(&outline.package).join(file.file_name().unwrap_or_default())
            });
            companions.push(Companion { file, name, data_paths: Vec::new() });
        }
        companions
    }

    /// The entry comes first.
    fn code_used_by(&self, entry: Outlined, folder: &Path) -> Vec<Outlined> {
        let (kind, home) = (FileKind::of(&entry.0), entry.1.package.clone());
        let mut declared: BTreeSet<_> = paths_of_types(&entry.1).collect();
        let mut packages: BTreeMap<String, Vec<Outlined>> = BTreeMap::new();
        let mut folders: BTreeMap<PathBuf, Vec<Outlined>> = BTreeMap::new();
        let (mut used, mut next) = (vec![entry], 0);
        while let Some((_, user)) = used.get(next).filter(|_| next <= MOST_FILES).cloned() {
            next += 1;
            for package in [&user.package].into_iter().chain(&user.packages) {
                if !packages.contains_key(package) && packages.len() < MOST_PACKAGES {
                    let mut members = Vec::new();
                    for place in places_of(package, folder, &home) {
                        let inside = folders.entry(place).or_insert_with_key(|at| self.code_in(at));
                        members.extend(
                            inside.iter().filter(|(_, it)| it.package == *package).cloned(),
                        );
                    }
                    // Where two files declare a type, the one that is named after it has it.
                    members.sort_by_key(|(file, outline)| {
                        let stem = file.file_stem().unwrap_or_default();
                        (
                            FileKind::of(file) != kind,
                            !outline.types.iter().any(|name| **name == *stem),
                        )
                    });
                    packages.insert(package.clone(), members);
                }
                for (file, outline) in packages.get(package).into_iter().flatten() {
                    let is_wanted = |name: &String| {
                        user.words.contains(name) && !declared.contains(&outline.path_of(name))
                    };
                    if outline.types.iter().any(is_wanted) {
                        declared.extend(paths_of_types(outline));
                        used.push((file.clone(), outline.clone()));
                    }
                }
            }
        }
        used
    }

    /// Links are left out, since one could lead to anybody's file.
    fn code_in(&self, folder: &Path) -> Vec<Outlined> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let mut files: Vec<_> = files.map(|entry| entry.path()).collect();
        files.retain(|file| {
            matches!(FileKind::of(file), Some(FileKind::Source | FileKind::Class))
                && !is_hidden(file)
        });
        files.sort();
        files.truncate(MOST_FILES);
        files
            .into_iter()
            .filter_map(|file| self.outline(&file).map(|found| (file, found)))
            .collect()
    }

    /// Whoever gathers the files says why one cannot be read.
    pub fn outline(&self, file: &Path) -> Option<Arc<Outline>> {
        let stamp = FileStamp::of(file).ok()?;
        if let Some((_, known)) = lock(&self.0).get(file).filter(|(then, _)| *then == stamp) {
            return Some(known.clone());
        }
        let outline = Arc::new(Code::read(file).ok()?.outline);
        let mut remembered = lock(&self.0);
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(file.to_owned(), (stamp, outline.clone()));
        Some(outline)
    }
}

fn paths_of_types(outline: &Outline) -> impl Iterator<Item = String> {
    outline.types.iter().map(|name| outline.path_of(name))
}

fn is_hidden(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Where a package may be, for a robot of the package `home` that lies in `folder`. The search goes
/// up only through folders that are named after the robot's own package.
fn places_of(package: &str, folder: &Path, home: &str) -> Vec<PathBuf> {
    let split = |path| str::split(path, '/').filter(|name| !name.is_empty()).collect::<Vec<&str>>();
    let (wanted, home) = (split(package), split(home));
    let shared = wanted.iter().zip(&home).take_while(|(one, other)| one == other).count();
    let above = home[shared..].iter().rev().try_fold(folder, |folder, name| {
        folder
            .parent()
            .filter(|_| folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    });
    let starts =
        [(above, shared), (Some(folder), 0), (Some(folder), wanted.len().saturating_sub(1))];
    let mut places = vec![folder.to_owned()];
    for (start, skipped) in starts {
        let place = wanted[skipped..].iter().fold(start.map(Path::to_owned), |place, name| {
            Some(place?.join(name)).filter(|place| !place.is_symlink() && place.is_dir())
        });
        places.extend(place.filter(|place| !places.contains(place)));
    }
    places
}

/// A robot's `NAME.properties`, its folder `NAME.data`, and the files beside it that its code names.
fn data_of(robot: &Outline, code: &[Outlined], folder: &Path) -> Vec<Companion> {
    let mut data: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let is_file = |name: &str| folder.join(name).symlink_metadata().is_ok_and(|it| it.is_file());
    for own in &robot.types {
        let about = format!("{own}.properties");
        if is_file(&about) {
            data.insert(about.clone(), vec![robot.path_of(&about)]);
        }
        let walk = WalkDir::new(folder.join(format!("{own}.data"))).follow_root_links(false);
        let inside = walk.min_depth(1).max_depth(DEEPEST_DATA).into_iter().flatten();
        let files = inside.filter(|entry| {
            let is_code =
                matches!(FileKind::of(entry.path()), Some(FileKind::Source | FileKind::Class));
            entry.file_type().is_file() && !is_hidden(entry.path()) && !is_code
        });
        for entry in files.take(MOST_FILES + 1) {
            let names = entry.path().strip_prefix(folder).into_iter().flatten();
            let name = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
            data.insert(name.clone(), vec![robot.path_of(&name)]);
        }
    }
    for string in code.iter().flat_map(|(_, outline)| &outline.strings) {
        let name = string.rsplit(['/', '\\']).next().unwrap_or(string);
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if DATA_EXTENSIONS.contains(&&*extension) && is_plain_path(name) && is_file(name) {
            let in_folders = robot.types.iter().map(|own| format!("{own}.data/{name}"));
            let paths = in_folders.filter(|path| !data.contains_key(path)).chain([name.to_owned()]);
            data.insert(name.to_owned(), paths.map(|path| robot.path_of(&path)).collect());
        }
    }
    let companion = |(name, data_paths): (String, _)| Companion {
        file: folder.join(&name),
        name: name.into(),
        data_paths,
    };
    data.into_iter().map(companion).collect()
}

/// Whether a folder holds a robot's data, or what an IDE has built from the sources beside it.
pub(super) fn is_tooling_folder(folder: &Path) -> bool {
    const PROJECT_MARKS: [&str; 7] = [
        ".classpath",
        ".idea",
        ".vscode",
        "nbproject",
        "pom.xml",
        "build.gradle",
        "build.gradle.kts",
    ];
    let has_beside = |name: &str| folder.with_file_name(name).exists();
    match folder.file_name().and_then(|name| name.to_str()) {
        Some("bin" | "build" | "out" | "target") => {
            has_beside("src")
                && PROJECT_MARKS.into_iter().any(has_beside)
                && !["Cargo.toml", "Makefile", "CMakeLists.txt"].into_iter().any(has_beside)
        }
        Some(name) => name.strip_suffix(".data").is_some_and(|robot| {
            has_beside(&format!("{robot}.java")) || has_beside(&format!("{robot}.class"))
        }),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The paths in the package of the first file, and the names of its companions' copies.
    fn packed(files: &[(&str, &str)]) -> (Vec<String>, Vec<PathBuf>) {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            text_file::write_unsynced(&folder.path().join(path), text.as_bytes()).unwrap();
        }
        let (trees, entry) = (Trees::default(), folder.path().join(files[0].0));
        let names = trees.companions(&entry).into_iter().map(|companion| companion.name);
        (trees.gather(&entry).unwrap().files.into_keys().collect(), names.collect())
    }

    #[test]
    fn a_tree_gives_what_the_robot_uses_and_nothing_else() {
        let (paths, names) = packed(&[
            ("ab/bots/Bot.java", "package ab.bots; import ab.util.*; class Bot { Gun g; Foe f; }"),
            ("ab/bots/Parts.java", "package ab.bots; class Foe {}"),
            ("ab/bots/Rival.java", "package ab.bots; class Rival {}"),
            ("ab/util/Gun.java", "package ab.util; class Gun { cd.Wave wave; }"),
            ("ab/util/Unused.java", "package ab.util; class Unused {}"),
            ("cd/Wave.java", "package cd; class Wave {}"),
        ]);
        assert_eq!(
            paths,
            ["ab/bots/Bot.java", "ab/bots/Parts.java", "ab/util/Gun.java", "cd/Wave.java"]
        );
        assert_eq!(names, ["Parts.java", "ab/util/Gun.java", "cd/Wave.java"].map(PathBuf::from));
    }

    #[test]
    fn folders_need_not_match_packages_and_the_search_stays_below_those_that_do_not() {
        let (paths, _) = packed(&[
            (
                "ann/Bot (1).java",
                "package x; import x.util.*; import y.*; class Bot { A a; B b; C c; }",
            ),
            ("ann/Bot.java", "package x; class Bot {}"),
            ("ann/A.java", "package x.util; class A {}"),
            ("ann/util/B.java", "package x.util; class B {}"),
            ("y/C.java", "package y; class C {}"),
        ]);
        assert_eq!(paths, ["x/Bot (1).java", "x/util/A.java", "x/util/B.java"]);
    }

    #[test]
    fn data_comes_from_its_folder_or_is_named_by_the_code() {
        let (paths, _) = packed(&[
            ("Bot.java", r#"class Bot { String[] names = {"robots/rule.txt", "rival.py"}; }"#),
            ("Bot.data/deep/weights", ""),
            ("Bot.properties", ""),
            ("rule.txt", ""),
            ("diary.txt", ""),
            ("rival.py", ""),
        ]);
        let expected = [
            "Bot.data/deep/weights",
            "Bot.data/rule.txt",
            "Bot.java",
            "Bot.properties",
            "rule.txt",
        ];
        assert_eq!(paths, expected);
    }
}
