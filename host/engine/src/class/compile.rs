//! Compiles one staged submission: a cargo project, C or C++ files, or files that need no compiler.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use walkdir::WalkDir;

use crate::roster::FileKind;
use crate::{text_file, tools};

const MOST_OUTPUT_BYTES: u64 = 32 << 20;
const MOST_ERROR_BYTES: u64 = 8 << 10;
/// For all builds of the SDK together, which are no submission's doing.
pub(super) const SDK_TIME: Duration = Duration::from_secs(1800);
const SDK_CRATES: [&str; 3] = ["agon-abi", "agon-games", "agon-sdk"];
const CPP: &[&str] = &["cpp", "cc", "cxx", "c++"];
const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];
const HEADERS: &[&str] = &["h", "hpp", "hh", "hxx"];

/// Each plugin's name and the file that holds it, or the errors to show.
type Made = Result<Vec<(String, PathBuf)>, String>;

pub(super) struct Compiler<'a> {
    /// Where the SDK's source is unpacked.
    pub sdk: PathBuf,
    /// Cargo's target folder.
    pub cache: PathBuf,
    pub time_limit: Duration,
    pub sdk_time_left: Cell<Duration>,
    pub cancel: &'a AtomicBool,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn why_nothing_builds(files: &[PathBuf]) -> &'static str {
    let has = |extensions| files.iter().any(|file| has_extension(file, extensions));
    if has(&["rs"]) {
        "it has Rust source but no Cargo.toml; hand in the whole project"
    } else if has(OTHER_ARCHIVES) {
        "it is in an archive other than a zip; unpack it first"
    } else {
        "it holds no Cargo.toml, C or C++ file, rule file or library"
    }
}

impl Compiler<'_> {
    pub fn compile(&self, folder: &Path) -> Made {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let mut files: Vec<_> =
            entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect();
        files.sort_by_key(|file| file.components().count());
        // Compilers take neither UTF-16 nor Windows-1252.
        for file in files
            .iter()
            .filter(|it| has_extension(it, &[CPP, HEADERS, &["c", "rs", "toml"]].concat()))
        {
            if let Ok(text) = text_file::read(file) {
                fs::write(file, text).map_err(|why| why.to_string())?;
            }
        }

        let mut projects = Vec::new();
        for manifest in files.iter().filter(|file| file.ends_with("Cargo.toml")) {
            if self.adopt(manifest, projects.is_empty())? {
                projects.push(manifest);
            }
        }
        if let Some(project) = projects.first().and_then(|manifest| manifest.parent()) {
            return self.cargo(project);
        }
        if files.iter().any(|file| has_extension(file, CPP) || has_extension(file, &["c"])) {
            return self.c_family(folder, &files);
        }
        let ready = files.iter().filter_map(|file| match FileKind::of(file)? {
            FileKind::Library => Some((file_name(file), file.clone())),
            FileKind::Data(_, data, name) => {
                Some((format!("{name}.{}", data.extension), file.clone()))
            }
        });
        Some(ready.collect::<Vec<_>>())
            .filter(|ready| !ready.is_empty())
            .ok_or_else(|| why_nothing_builds(&files).to_owned())
    }

    /// Points a manifest at our SDK, since its own path is one on the student's machine. Returns
    /// false for a manifest that is part of a copy of the SDK.
    fn adopt(&self, path: &Path, is_root: bool) -> Result<bool, String> {
        let text = text_file::read_within(path, text_file::MOST_BYTES);
        let text = text.map_err(|why| format!("Cargo.toml: {why}"))?;
        let mut manifest: toml::Table = text.parse().map_err(|why| format!("Cargo.toml: {why}"))?;
        let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
        if name.is_some_and(|name| SDK_CRATES.contains(&name)) {
            return Ok(false);
        }
        let repoint = |owner: &mut toml::Table| {
            for kind in ["dependencies", "dev-dependencies", "build-dependencies"] {
                let listed = owner.get_mut(kind).and_then(toml::Value::as_table_mut);
                for (name, source) in listed.into_iter().flatten() {
                    if SDK_CRATES.contains(&name.as_str()) {
                        let ours = self.sdk.join(name.trim_start_matches("agon-"));
                        let ours = ("path".to_owned(), ours.display().to_string().into());
                        *source = toml::Table::from_iter([ours]).into();
                    }
                }
            }
        };
        repoint(&mut manifest);
        if is_root {
            // With a workspace of its own, cargo does not look in the folders above.
            let workspace = manifest.entry("workspace").or_insert(toml::Table::new().into());
            workspace.as_table_mut().map(repoint);
        }
        fs::write(path, manifest.to_string()).map(|()| true).map_err(|why| why.to_string())
    }

    fn cargo(&self, project: &Path) -> Made {
        let build = |more: &str, time_limit| {
            let mut cargo = tools::command("cargo");
            cargo.args(["build", "--release", "--quiet", more]).current_dir(project);
            cargo.env("CARGO_TARGET_DIR", &self.cache).env("RUSTFLAGS", "--cap-lints=allow");
            self.run(&mut cargo, time_limit)
        };
        // Whoever comes first must not lose time to the SDK. Any error comes again below.
        let (started, sdk_time) = (Instant::now(), self.sdk_time_left.get());
        build("--package=agon-sdk", sdk_time).ok();
        self.sdk_time_left.set(sdk_time.saturating_sub(started.elapsed()));

        let messages = build("--message-format=json-render-diagnostics", self.time_limit)?;
        let messages = messages.lines().flat_map(serde_json::from_str::<serde_json::Value>);
        let libraries = messages.filter_map(|message| {
            let kinds = message["target"]["crate_types"].as_array()?;
            let files = message["filenames"].as_array()?.iter().filter_map(|it| it.as_str());
            let library =
                files.map(PathBuf::from).find(|it| has_extension(it, &[DLL_EXTENSION]))?;
            kinds.contains(&"cdylib".into()).then(|| (file_name(&library), library))
        });
        Some(libraries.collect::<Vec<_>>()).filter(|made| !made.is_empty()).ok_or_else(|| {
            "it makes no library: Cargo.toml needs crate-type = [\"cdylib\"] under [lib]".to_owned()
        })
    }

    fn c_family(&self, folder: &Path, files: &[PathBuf]) -> Made {
        let is_cpp = files.iter().any(|file| has_extension(file, CPP));
        let mut compiler = Command::new(if is_cpp { "c++" } else { "cc" });
        compiler.args(["-shared", "-fPIC", "-O2", "-w", "-I"]).arg(self.sdk.join("include"));
        // A missing function is then an error of the build. Apple's linker needs no telling.
        compiler.args(cfg!(not(target_vendor = "apple")).then_some("-Wl,-z,defs"));
        // With `./` in front, no file's name is taken for an option.
        let inside = |path: &Path| Path::new(".").join(path.strip_prefix(folder).unwrap_or(path));
        let headers = files.iter().filter(|file| has_extension(file, HEADERS));
        for headers in headers.filter_map(|file| file.parent()).collect::<BTreeSet<_>>() {
            compiler.arg("-I").arg(inside(headers));
        }
        for (language, extensions) in [("c", &["c"][..]), ("c++", CPP)] {
            for file in files.iter().filter(|file| has_extension(file, extensions)) {
                compiler.args(["-x", language]).arg(inside(file));
            }
        }
        let library = folder.join("agent").with_extension(DLL_EXTENSION);
        self.run(compiler.arg("-lm").arg("-o").arg(&library).current_dir(folder), self.time_limit)?;
        Ok(vec![(file_name(&library), library)])
    }

    /// Runs a command within a time limit, and ends whatever it started. It gives the standard
    /// output, or else the errors.
    fn run(&self, command: &mut Command, time_limit: Duration) -> Result<String, String> {
        let program = command.get_program().to_string_lossy().into_owned();
        let mut attempt = || -> std::io::Result<Result<String, String>> {
            let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
            command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
            let mut child = command.process_group(0).spawn()?;
            let stopped = self.watch(Pid::from_child(&child), [&output, &errors], time_limit);
            // The leader is not reaped yet, so the group's id is still its own.
            kill_process_group(Pid::from_child(&child), Signal::KILL).ok();
            let status = child.wait()?;
            Ok(match stopped? {
                Some(why) => Err(why),
                None if status.success() => Ok(start_of(output, MOST_OUTPUT_BYTES)?),
                None => Err(format!("{}{program} failed", start_of(errors, MOST_ERROR_BYTES)?)),
            })
        };
        attempt().map_err(|why| format!("`{program}` cannot be run; is it installed? ({why})"))?
    }

    /// Waits for a process to end, or gives the reason to stop it.
    fn watch(
        &self,
        process: Pid,
        outputs: [&File; 2],
        time_limit: Duration,
    ) -> std::io::Result<Option<String>> {
        let started = Instant::now();
        let ended = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while waitid(WaitId::Pid(process), ended)?.is_none() {
            if started.elapsed() > time_limit || self.cancel.load(Relaxed) {
                let seconds = time_limit.as_secs();
                return Ok(Some(format!("compiling passed the time limit of {seconds} s")));
            }
            if outputs[0].metadata()?.len() + outputs[1].metadata()?.len() > MOST_OUTPUT_BYTES {
                return Ok(Some(format!("compiling printed over {} MiB", MOST_OUTPUT_BYTES >> 20)));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(None)
    }
}

fn start_of(mut file: File, most: u64) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    let is_cut = file.take(most).read_to_end(&mut bytes)? as u64 == most;
    Ok(String::from_utf8_lossy(&bytes).into_owned() + if is_cut { "…\n" } else { "" })
}
