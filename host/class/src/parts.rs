//! Splits an unpacked submission into the things that could each be an agent.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use agon_base::{LoadError, Target, text_file};
use agon_engine::Engine;
use agon_toolchain::{has_main, is_compiled_source, is_starter};
use walkdir::{DirEntry, WalkDir};

use crate::archive::whose_failure;
use crate::litter::has_extension;

const MANIFEST: &str = "Cargo.toml";
const COURSE_FILE: &str = "course.toml";
/// Where a kit has its opponents.
const PRACTICE: &str = "practice";
/// More files that export agents than are ever built.
const MOST_ROOTS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Within the submission: a project's folder, or the file that has the agent.
    pub origin: PathBuf,
    pub kind: Kind,
    pub is_starter: bool,
    /// It enters only if the organiser picks it: a practice opponent, or a library beside source.
    pub is_spare: bool,
    /// Another part imports it.
    pub is_module: bool,
}

impl Part {
    fn new(origin: &Path, kind: Kind, is_starter: bool) -> Self {
        Self { origin: origin.to_owned(), kind, is_starter, is_spare: false, is_module: false }
    }

    pub fn is_library(&self) -> bool {
        matches!(self.kind, Kind::Ready { is_library: true, .. })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// What to compile: each file's place in a folder of its own, and its path in the submission.
    Source(Vec<(PathBuf, PathBuf)>),
    /// A runtime takes this file of the submission as it is. A WebAssembly module is a library too.
    Ready { file: PathBuf, is_library: bool },
}

/// The files of a submission, by their paths within it.
pub(crate) struct Files<'a> {
    root: &'a Path,
    /// In order of depth, and then of name.
    pub all: Vec<PathBuf>,
    /// Of each file that a compiler would read.
    texts: BTreeMap<PathBuf, String>,
}

impl<'a> Files<'a> {
    /// Leaves out a kit's opponents, and the folders of a language's tools.
    pub fn list(engine: &Engine, root: &'a Path) -> Result<Self, LoadError> {
        let is_kit = |folder: &Path| {
            folder.ends_with(PRACTICE) && folder.with_file_name(COURSE_FILE).exists()
        };
        let mut files = Self { root, all: Vec::new(), texts: BTreeMap::new() };
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        let is_left_out = |entry: &DirEntry| {
            let path = entry.path();
            entry.file_type().is_dir() && (is_kit(path) || engine.runtimes().is_tools_folder(path))
        };
        for entry in walk.filter_entry(|entry| !is_left_out(entry)) {
            let entry = entry.map_err(|why| whose_failure(why.into()))?;
            if let (Ok(file), false) = (entry.path().strip_prefix(root), entry.file_type().is_dir())
            {
                files.all.push(file.to_owned());
            }
        }
        files.all.sort_by_key(|file| file.components().count());
        for file in &files.all {
            if is_compiled_source(file) && !is_in_sdk(file) {
                let text = files.text(file)?;
                files.texts.insert(file.clone(), text);
            }
        }
        Ok(files)
    }

    /// In the order of their files, with source first.
    pub fn parts(&self, engine: &Engine) -> Result<Vec<Part>, LoadError> {
        let projects = self.cargo_projects();
        let mut parts: Vec<Part> = projects.iter().map(|folder| self.cargo_part(folder)).collect();
        let is_loose = |file: &&PathBuf| !projects.iter().any(|project| file.starts_with(project));
        let (rust, c_family): (Vec<_>, Vec<_>) = self
            .all
            .iter()
            .filter(|file| self.texts.contains_key(*file) && !file.ends_with(MANIFEST))
            .partition(|file| is_rust(file));
        parts.extend(self.loose_rust_parts(&Vec::from_iter(rust.into_iter().filter(is_loose))));
        parts.extend(self.c_parts(&c_family));
        let has_source = parts.iter().any(|part| !is_for_practice(&part.origin));

        for file in self.all.iter().filter(|file| !is_in_sdk(file)) {
            if let Some(mut part) = self.ready_part(engine, file)? {
                part.is_spare = has_source && part.is_library();
                parts.push(part);
            }
        }
        // Source that shows no agent may still make one through a macro, or it has errors to show.
        if let Some(first) = c_family.first().filter(|_| parts.iter().all(Part::is_library)) {
            parts.push(self.c_part(first, &c_family));
        }
        if parts.is_empty() {
            parts.extend(self.passed_over_part(engine)?);
        }
        self.mark_modules(engine, &mut parts);
        if !parts.iter().all(|part| is_for_practice(&part.origin)) {
            for part in &mut parts {
                part.is_spare |= is_for_practice(&part.origin);
            }
        }
        Ok(parts)
    }

    fn text(&self, file: &Path) -> Result<String, LoadError> {
        match text_file::read_within(&self.root.join(file), text_file::MOST_BYTES) {
            // Whatever reads it next says what is wrong with it.
            Err(LoadError::Rejected(_)) => Ok(String::new()),
            read => read,
        }
    }

    /// A manifest inside another project is part of it, unless it is a workspace of its own.
    fn cargo_projects(&self) -> Vec<PathBuf> {
        let mut projects: Vec<PathBuf> = Vec::new();
        for file in self.all.iter().filter(|file| file.ends_with(MANIFEST)) {
            let (Some(text), Some(folder)) = (self.texts.get(file), file.parent()) else {
                continue;
            };
            let is_inside = projects.iter().any(|project| folder.starts_with(project));
            let has_code = self.texts.keys().any(|code| is_rust(code) && code.starts_with(folder));
            if projects.len() < MOST_ROOTS
                && has_code
                && (!is_inside || text.contains("[workspace]"))
            {
                projects.push(folder.to_owned());
            }
        }
        projects
    }

    fn cargo_part(&self, project: &Path) -> Part {
        // A site that takes single files loses the folder `src`.
        let names_its_root = self.texts[&project.join(MANIFEST)].contains("lib.rs");
        let is_flat = self.texts.contains_key(&project.join("lib.rs")) && !names_its_root;
        let mut files = BTreeMap::new();
        for file in &self.all {
            let Ok(inside) = file.strip_prefix(project) else { continue };
            let is_at_top = inside.components().count() == 1;
            let moves = is_flat && is_at_top && is_rust(file) && !file.ends_with("build.rs");
            let place = if moves { Path::new("src").join(inside) } else { inside.to_owned() };
            files.entry(place).or_insert_with(|| file.clone());
        }
        let root = files.get(Path::new("src/lib.rs")).and_then(|file| self.texts.get(file));
        let is_starter = root.is_some_and(|text| is_starter(text));
        Part::new(&project.join(MANIFEST), Kind::Source(files.into_iter().collect()), is_starter)
    }

    /// Each file that exports agents is a crate's root, and the others near it are its modules.
    fn loose_rust_parts(&self, loose: &[&PathBuf]) -> Vec<Part> {
        let is_root =
            |file: &PathBuf| self.texts[file].contains("export!") || file.ends_with("lib.rs");
        let mut parts = Vec::new();
        for &root in loose.iter().filter(|file| is_root(file)).take(MOST_ROOTS) {
            let mut files = vec![(PathBuf::from("lib.rs"), root.clone())];
            for &module in loose.iter().filter(|file| !is_root(file)) {
                let place = module.strip_prefix(folder_of(root));
                files.extend(place.map(|place| (place.to_owned(), module.clone())));
            }
            parts.push(self.source_part(root, files));
        }
        parts
    }

    /// Each file that exports agents is built with the helpers that are nearest to it.
    fn c_parts(&self, sources: &[&PathBuf]) -> Vec<Part> {
        let (roots, mut helpers): (Vec<&PathBuf>, Vec<&PathBuf>) =
            sources.iter().partition(|file| self.texts[**file].contains("AGON_EXPORT"));
        // A test's driver is a program of its own.
        helpers.retain(|file| !has_main(&self.texts[*file]));

        let nearness = |a: &Path, b: &Path| {
            let pairs = folder_of(a).components().zip(folder_of(b).components());
            let shared = pairs.take_while(|(a, b)| a == b).count();
            (shared, folder_of(a) == folder_of(b))
        };
        let mut parts = Vec::new();
        for &root in roots.iter().take(MOST_ROOTS) {
            let is_ours = |helper: &&&PathBuf| {
                let mut others = roots.iter().take(MOST_ROOTS);
                others.all(|other| nearness(helper, other) <= nearness(helper, root))
            };
            let compiled: Vec<_> = helpers.iter().filter(is_ours).copied().chain([root]).collect();
            parts.push(self.c_part(root, &compiled));
        }
        parts
    }

    /// Any file that is not source may be included, so all of those come along.
    fn c_part(&self, root: &Path, compiled: &[&PathBuf]) -> Part {
        let compiled: BTreeSet<_> = compiled.iter().copied().collect();
        let is_needed = |file: &&PathBuf| compiled.contains(file) || !is_compiled_source(file);
        let files = self.all.iter().filter(is_needed).map(|file| (file.clone(), file.clone()));
        self.source_part(root, files.collect())
    }

    fn source_part(&self, root: &Path, files: Vec<(PathBuf, PathBuf)>) -> Part {
        Part::new(root, Kind::Source(files), is_starter(&self.texts[root]))
    }

    fn ready_part(&self, engine: &Engine, origin: &Path) -> Result<Option<Part>, LoadError> {
        let mut file = origin.to_owned();
        if engine.runtimes().plugin_name(&self.root.join(origin)).is_none() {
            let Some(mended) = self.mended_name(engine, origin) else { return Ok(None) };
            fs::copy(self.root.join(origin), self.root.join(&mended)).map_err(whose_failure)?;
            file = mended;
        }
        let runtime = engine.runtimes().for_file(&self.root.join(&file));
        if !runtime.may_hold_agent(&self.root.join(&file)) {
            return Ok(None);
        }
        let is_library = Target::of_runtime(runtime.name()).is_some();
        let is_starter = !is_library && is_starter(&self.text(&file)?);
        Ok(Some(Part::new(origin, Kind::Ready { file, is_library }, is_starter)))
    }

    /// A runtime passes over a name such as `test_1.py`, though it may be all that was handed in.
    fn passed_over_part(&self, engine: &Engine) -> Result<Option<Part>, LoadError> {
        for origin in &self.all {
            let file = origin
                .with_file_name("agent")
                .with_extension(origin.extension().unwrap_or_default());
            if engine.runtimes().plugin_name(&self.root.join(&file)).is_some() {
                fs::copy(self.root.join(origin), self.root.join(&file)).map_err(whose_failure)?;
                return Ok(Some(Part::new(origin, Kind::Ready { file, is_library: false }, false)));
            }
        }
        Ok(None)
    }

    fn mark_modules(&self, engine: &Engine, parts: &mut [Part]) {
        let mut imported = BTreeSet::new();
        for part in parts.iter().take(MOST_ROOTS) {
            let own = self.root.join(&part.origin);
            let companions = engine.runtimes().companions(&own).into_iter();
            imported.extend(companions.map(|(_, file)| file).filter(|file| *file != own));
        }
        for part in parts {
            part.is_module = imported.contains(&self.root.join(&part.origin));
        }
    }

    /// The name that a runtime would claim, for `rules.txt` or a `.txt` that an editor added.
    fn mended_name(&self, engine: &Engine, file: &Path) -> Option<PathBuf> {
        let name = file.file_name()?.to_string_lossy().to_lowercase();
        let stem = name.strip_suffix(".txt")?;
        let data_agents =
            engine.catalog().built_in().iter().filter_map(|rules| rules.info.data_agent);
        let mut by_stem = data_agents.filter(|data| {
            Path::new(data.file_name)
                .file_stem()
                .is_some_and(|usual| stem.contains(&*usual.to_string_lossy()))
        });
        let mended = match by_stem.next() {
            _ if engine
                .runtimes()
                .plugin_name(&self.root.join(file.with_extension("")))
                .is_some() =>
            {
                file.with_extension("")
            }
            data => file.with_extension(data?.extension),
        };
        (!self.root.join(&mended).exists()).then_some(mended)
    }
}

fn is_rust(file: &Path) -> bool {
    has_extension(&file.to_string_lossy(), "rs")
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// A starter has a copy of the SDK's crates in `agon/`.
fn is_in_sdk(file: &Path) -> bool {
    let is_crate = |folder: &Path| {
        ["agon/abi", "agon/games", "agon/sdk"].iter().any(|end| folder.ends_with(end))
    };
    file.ancestors().any(is_crate)
}

fn is_for_practice(origin: &Path) -> bool {
    folder_of(origin).iter().any(|part| part == PRACTICE)
}
