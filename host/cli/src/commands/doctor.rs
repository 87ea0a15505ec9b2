//! `agon doctor`.

use std::process::ExitCode;

use agon_workbench::doctor::Diagnosis;

use crate::context::Global;
use crate::output;

pub fn run(global: &Global) -> anyhow::Result<ExitCode> {
    let diagnosis = Diagnosis::of(&global.engine()?);
    match global.json {
        true => output::json(&diagnosis)?,
        false => output::result(&text(&diagnosis))?,
    }
    Ok(if diagnosis.is_healthy() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn text(diagnosis: &Diagnosis) -> String {
    let Diagnosis { version, platform, .. } = diagnosis;
    let protections = diagnosis.protections.iter().map(|it| {
        [it.name, if it.in_force { "yes" } else { "NO" }, it.meaning].map(str::to_owned).into()
    });
    let protections = output::table(&["Protection", "In force", "Meaning"], protections);
    let sandbox = match (&diagnosis.problem, diagnosis.confined) {
        (Some(problem), _) => format!("No agent can run: {problem}.\n"),
        (None, true) => format!("Agents run in the sandbox.\n\n{protections}"),
        (None, false) if diagnosis.asks_for_consent => {
            format!("{}\n\n{protections}", diagnosis.what_is_confined())
        }
        (None, false) => format!("Agents run unconfined.\n\n{protections}"),
    };

    let builds = match (&diagnosis.builds_problem, diagnosis.builds_confined) {
        (Some(why), _) => {
            format!("Submissions' builds are NOT confined, so Agon asks first: {why}")
        }
        (None, true) => "Submissions' builds are confined".to_owned(),
        (None, false) => "Submissions' builds run unconfined".to_owned(),
    };

    let folders = diagnosis.folders.iter().map(|it| {
        let problem = it.problem.clone().unwrap_or_default();
        vec![it.name.to_owned(), it.path.display().to_string(), problem]
    });
    let folders = output::table(&["Folder", "Path", ""], folders);

    let tools = diagnosis.tools.iter().map(|it| {
        [it.name, it.needed_for, it.version.as_deref().unwrap_or("not found")]
            .map(str::to_owned)
            .into()
    });
    let tools = output::table(&["Tool", "Needed for", "Version"], tools);
    let advice: String = diagnosis.advice().iter().map(|advice| format!("\n{advice}\n")).collect();
    let interpreters: String =
        diagnosis.interpreters.iter().map(|own| format!("\n{own}\n")).collect();
    format!(
        "Agon {version} on {platform}. {sandbox}\n{builds}.\n\n{folders}\n{tools}{advice}{interpreters}"
    )
}
