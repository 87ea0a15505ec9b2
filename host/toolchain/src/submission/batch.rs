//! Builds many submissions side by side, and each different one only once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use agon_base::pool::{self, Threads};
use agon_base::tool::ToolError;
use agon_base::{Cancel, Result, text};

use super::cache::{Cache, mark_used};
use super::compile::{self, RustInputs};
use super::compiled::{BuiltPlugin, Compiled, Progress};
use super::crates;
use super::options::BuildOptions;
use super::source::Source;
use super::workshop::{Compilers, Stop, Workshop};
use crate::carried::{self, LOCK_FILE};
use crate::error::BuildError;

/// Part of every key. Raise it when the same source would be built differently.
const RECIPE_VERSION: u32 = 1;
/// Errors with these words may be the machine's, as when a compiler is killed from outside. Source
/// can print them too, so they earn one more try, and are not remembered.
const PASSING_TROUBLES: [&str; 12] = [
    "signal",
    "Killed",
    "of memory",
    "memory exhausted",
    "allocat",
    "No space",
    "quota",
    "too large",
    "No such file",
    "os error",
    "cannot find -l",
    "Resource temporarily",
];

type Made = Result<Vec<BuiltPlugin>, Stop>;

/// One source to compile, and every submission that is the same.
struct Job {
    key: String,
    source: Source,
    lock: String,
    indices: Vec<usize>,
}

struct Batch<'a> {
    cache: Cache,
    compilers: Compilers,
    /// Names the compilers and the SDK.
    tools_key: String,
    options: &'a BuildOptions,
}

/// The results so far, each told to the caller as it comes.
struct Results<'a> {
    by_index: BTreeMap<usize, Compiled>,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl Results<'_> {
    fn add(&mut self, indices: &[usize], compiled: &Compiled) {
        for &index in indices {
            (self.on_progress)(Progress::Finished { index, compiled });
            self.by_index.insert(index, compiled.clone());
        }
    }

    /// A submission's own failure is its result. The machine's is passed on.
    fn add_failure(&mut self, indices: &[usize], error: BuildError) -> Result<()> {
        match error {
            BuildError::Source(why) => self.add(indices, &Compiled::failed(text::printable(&why))),
            BuildError::Stopped(error) => return Err(error),
        }
        Ok(())
    }
}

pub(crate) fn build_all(
    staged: &[PathBuf],
    options: &BuildOptions,
    cancel: &Cancel,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<Compiled>> {
    if staged.is_empty() {
        return Ok(Vec::new());
    }
    let compilers = Compilers::find(options.is_confined()?, options.target);
    let cache = Cache::open(&options.cache, cancel, || on_progress(Progress::Waiting))?;
    let batch = Batch { tools_key: tools_key(&compilers, &cache), cache, compilers, options };
    let mut results = Results { by_index: BTreeMap::new(), on_progress };

    let jobs = batch.plan(staged, &mut results, cancel)?;
    let jobs = batch.prepare(jobs, &mut results, cancel)?;
    // The time limit is by the clock, so more builds than cores would cost each of them time.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let count = options.jobs.clamp(1, cores).min(jobs.len());
    let work = |job: Job, _, stop: &Cancel| Ok((batch.compile(&job, stop)?, job.indices));
    pool::run(Threads { name: "building", count, prepare: &|_| {} }, work, |pool| {
        pool.submit(jobs);
        while pool.unfinished() > 0 {
            cancel.check()?;
            for finished in pool.take(Duration::from_millis(30)) {
                let (compiled, indices) = finished?;
                results.add(&indices, &compiled);
            }
        }
        Ok(())
    })?;
    Ok(results.by_index.into_values().collect())
}

fn tools_key(compilers: &Compilers, cache: &Cache) -> String {
    let mut hasher = blake3::Hasher::new();
    // Cargo builds the SDK again if its source has moved.
    let place = cache.sdk_source();
    hasher
        .update(format!("{RECIPE_VERSION} {place:?} {}{LOCK_FILE}", compilers.versions).as_bytes());
    for (_, contents) in carried::rust_sdk().into_iter().chain(carried::c_sdk()) {
        hasher.update(contents);
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

impl Batch<'_> {
    /// Settles the submissions that need no compiler, and gives a job for each of the others.
    fn plan(&self, staged: &[PathBuf], results: &mut Results, cancel: &Cancel) -> Result<Vec<Job>> {
        let mut jobs: Vec<Job> = Vec::new();
        for (index, folder) in staged.iter().enumerate() {
            cancel.check()?;
            let source = match Source::read(folder, &self.cache.sdk_source()) {
                Ok(source) => source,
                Err(error) => {
                    results.add_failure(&[index], error)?;
                    continue;
                }
            };
            let key = format!("{}-{}", self.tools_key, &source.hash.to_hex()[..40]);
            if let Some(compiled) = self.cache.recall(&key) {
                results.add(&[index], &compiled);
            } else if let Some(same) = jobs.iter_mut().find(|job| job.key == key) {
                same.indices.push(index);
            } else {
                jobs.push(Job { key, source, lock: LOCK_FILE.to_owned(), indices: vec![index] });
            }
        }
        Ok(jobs)
    }

    /// Fetches crates and builds the SDK, before any submission's code runs. Gives the jobs that remain.
    fn prepare(&self, jobs: Vec<Job>, results: &mut Results, cancel: &Cancel) -> Result<Vec<Job>> {
        for job in &jobs {
            self.compilers.require_for(&job.source)?;
        }
        let mut ready = Vec::new();
        for mut job in jobs {
            if job.source.any_manifest(|manifest| manifest.declares_crates) {
                (results.on_progress)(Progress::Preparing("Fetching a project's crates…"));
                match crates::fetch(&job.source, &self.cache, cancel) {
                    Ok(lock) => job.lock = lock,
                    Err(error) => {
                        results.add_failure(&job.indices, error)?;
                        continue;
                    }
                }
            }
            ready.push(job);
        }
        if ready.iter().any(|job| job.source.any_manifest(|manifest| manifest.uses_sdk)) {
            crates::fetch_for_sdk(&self.cache, cancel)?;
            let built_sdk = self.cache.built_sdk(&self.tools_key);
            if !built_sdk.exists() {
                let notice = "Building the Rust SDK, which is done once and takes about a minute…";
                (results.on_progress)(Progress::Preparing(notice));
                compile::sdk(&mut self.workshop("sdk", cancel)?, &built_sdk)?;
            }
            mark_used(&built_sdk);
        }
        Ok(ready)
    }

    fn workshop<'a>(&'a self, key: &str, cancel: &'a Cancel) -> Result<Workshop<'a>> {
        Workshop::open(&self.compilers, &self.cache, key, cancel)
    }

    fn compile(&self, job: &Job, cancel: &Cancel) -> Result<Compiled> {
        let (mut workshop, mut made) = self.attempt(job, cancel)?;
        if matches!(&made, Err(Stop::Errors(errors)) if may_pass(errors)) {
            drop(workshop);
            (workshop, made) = self.attempt(job, cancel)?;
        }
        let refusals = std::mem::take(&mut workshop.refusals);
        let mut compiled = Compiled { refusals, ..Compiled::default() };
        let mut is_lasting = false;
        match made {
            Ok(plugins) => {
                compiled.plugins = plugins;
                is_lasting = true;
            }
            Err(Stop::Errors(errors)) => {
                self.cache.require_room()?;
                let mut trial = self.workshop(&format!("{}-trial", job.key), cancel)?;
                compile::try_compiler(&mut trial, &job.source)?;
                is_lasting = !may_pass(&errors);
                compiled.errors = Some(text::printable(&errors));
            }
            Err(Stop::TimeLimit) => {
                let why = ToolError::TimeLimit(self.options.time_limit);
                compiled.errors = Some(format!("compiling {why}"));
            }
            Err(Stop::Other(BuildError::Source(why))) => compiled.errors = Some(why),
            Err(Stop::Other(BuildError::Stopped(error))) => return Err(error),
        }
        if is_lasting {
            self.cache.keep(&job.key, &mut compiled)?;
        }
        Ok(compiled)
    }

    /// The plugins are in the workshop, and go with it.
    fn attempt<'a>(&'a self, job: &Job, cancel: &'a Cancel) -> Result<(Workshop<'a>, Made)> {
        let mut workshop = self.workshop(&job.key, cancel)?;
        let built_sdk = self.cache.built_sdk(&self.tools_key);
        let inputs = RustInputs { built_sdk: &built_sdk, lock: &job.lock };
        let made = compile::submission(&mut workshop, &job.source, inputs, self.options.time_limit);
        Ok((workshop, made))
    }
}

/// A compiler that is killed may have printed nothing.
fn may_pass(errors: &str) -> bool {
    !errors.contains("error") || PASSING_TROUBLES.iter().any(|words| errors.contains(words))
}
