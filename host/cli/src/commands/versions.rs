//! `agon versions`: an agent's kept versions, how two differ, and going back to one.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use agon_base::{Error, text};
use agon_engine::Engine;
use agon_workbench::versions::{FileChange, History, KeptVersion, Revision};
use anyhow::Result;
use serde_json::{Value, json};

use crate::context::Global;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A project's folder or file, or an agent's name
    #[arg(default_value = ".")]
    project: PathBuf,
    /// The agent's game, where agents of several games have its name
    #[arg(long)]
    game: Option<String>,
    /// Show how the source differs between two versions, or between one and the files on disk
    #[arg(long, group = "action", num_args = 1..=2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set)]
    diff: Vec<Revision>,
    /// Put the source of a version (v3) or a draft (d1) back. What is on disk is kept first
    #[arg(long, group = "action", value_name = "VERSION")]
    restore: Option<Revision>,
    /// Restore into this new folder, and leave the project as it is
    #[arg(long, value_name = "DIR", requires = "restore", conflicts_with_all = ["diff", "note"])]
    to: Option<PathBuf>,
    /// Give a version a note, which also keeps it for good. An empty one takes it away
    #[arg(long, group = "action", num_args = 2, value_names = ["VERSION", "TEXT"], action = clap::ArgAction::Set, allow_hyphen_values = true)]
    note: Vec<String>,
}

pub fn run(global: &Global, args: &Args) -> Result<ExitCode> {
    let engine = global.engine()?;
    let find = || History::find(&engine, &args.project, args.game.as_deref());
    if let [version, note] = &args.note[..] {
        find()?.set_note(&engine, version.parse().map_err(Error::Invalid)?, note)?;
    }
    let history = find()?;
    let (text, json) = match (args.restore, &args.diff[..]) {
        (Some(revision), _) => restore(&engine, &history, revision, args)?,
        (None, &[from]) => difference(&engine, &history, from, Revision::OnDisk)?,
        (None, &[from, to]) => difference(&engine, &history, from, to)?,
        (None, _) => (listing(&history), listing_json(&history)),
    };
    if global.json { output::json(&json) } else { output::result(&text) }?;
    Ok(ExitCode::SUCCESS)
}

fn restore(
    engine: &Engine,
    history: &History,
    revision: Revision,
    args: &Args,
) -> Result<(String, Value)> {
    let restored = match &args.to {
        Some(folder) => history.copy_to(engine, revision, folder)?,
        None => history.restore(engine, revision)?,
    };
    let mut text = restored.sentences(revision);
    if let Some(replaced) = restored.replaced {
        let project = text::shell_word(&text::of_path(&args.project));
        let game = args.game.as_ref().map(|_| format!(" --game {}", history.game));
        let game = game.unwrap_or_default();
        text += &format!("\nTo get it back: agon versions {project}{game} --restore {replaced}");
    }
    let json = json!({
        "agent": history.name,
        "restored": revision.to_string(),
        "replaced": restored.replaced.map(|replaced| replaced.to_string()),
        "written": restored.written,
        "removed": restored.removed,
    });
    Ok((text, json))
}

fn difference(
    engine: &Engine,
    history: &History,
    from: Revision,
    to: Revision,
) -> Result<(String, Value)> {
    let files = history.differences(engine, from, to)?;
    let mut text = String::new();
    for file in &files {
        let side = |revision, is_absent| {
            if is_absent { "/dev/null".to_owned() } else { format!("{revision}/{}", file.path) }
        };
        let old = side(from, file.change == FileChange::Added);
        let new = side(to, file.change == FileChange::Removed);
        text += &format!("--- {old}\n+++ {new}\n{}", file.diff);
    }
    if files.is_empty() {
        text = format!("The source is the same in {from} and {to}.");
    }
    let (from, to) = (from.to_string(), to.to_string());
    Ok((text, json!({"agent": history.name, "from": from, "to": to, "files": files})))
}

fn listing(history: &History) -> String {
    let ago = |time: SystemTime| text::ago(time.elapsed().unwrap_or_default());
    let versions = history.versions.iter().rev().map(|version| {
        let is_current = history.current() == Some(version);
        let score = history.score_of(version.number);
        vec![
            format!("v{}{}", version.number, if is_current { " (built last)" } else { "" }),
            ago(version.kept_at),
            history.score_in_words(version.number),
            score.map(|score| score.faults.to_string()).unwrap_or_default(),
            if version.source.is_some() { "kept" } else { "none" }.to_owned(),
            version.note.clone(),
        ]
    });
    let drafts = history.drafts.iter().rev().map(|draft| {
        let name = format!("d{} (draft)", draft.number);
        [&name, &ago(draft.kept_at), "", "", "kept", ""].map(str::to_owned).to_vec()
    });
    let headings = ["Version", "Made", ">Score", ">Faults", "Source", "Note"];
    let table = output::table(&headings, versions.chain(drafts));
    let remarks = [history.about_scores(), history.about_disk()];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    format!("{}, in {}\n{table}{}", history.name, history.game, remarks.join("\n"))
}

fn listing_json(history: &History) -> Value {
    let drafts = history.drafts.iter().map(|draft| {
        json!({"draft": Revision::Draft(draft.number).to_string(), "made": seconds(draft.kept_at)})
    });
    let versions = history.versions.iter().map(|version| version_json(history, version));
    json!({
        "agent": history.name,
        "game": history.game,
        "main_file": history.main_file.as_deref().map(text::of_path),
        "built_last": history.current().map(|version| format!("v{}", version.number)),
        "on_disk": history.on_disk.map(|revision| revision.to_string()),
        "versions": versions.collect::<Value>(),
        "drafts": drafts.collect::<Value>(),
    })
}

fn version_json(history: &History, version: &KeptVersion) -> Value {
    let scores = history.scores.iter().rev().filter(|score| score.number == version.number);
    let scores = scores.map(|score| {
        json!({
            "mean": score.mean,
            "matches": score.matches,
            "faults": score.faults,
            "conditions": score.conditions,
            "description": score.description,
        })
    });
    json!({
        "version": Revision::Version(version.number).to_string(),
        "hash": version.hash,
        "made": seconds(version.kept_at),
        "has_source": version.source.is_some(),
        "note": version.note,
        "scores": scores.collect::<Value>(),
    })
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
