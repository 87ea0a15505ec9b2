//! Agon's own Java. It is carried as source, so that building Agon needs no JDK, and is compiled
//! once by the user's. It is trusted, so that compiler runs like any other tool.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::process::Command;
use std::time::Duration;

use agon_base::tool::{self, Limits, ToolError};
use agon_base::{Cancel, text};
use agon_sandbox::JavaFiles;
use walkdir::WalkDir;

use super::jdk::JdkFolder;
use super::robocode::Robocode;

/// Each file's path under `plugin-api`, and its text.
pub type JavaSources = &'static [(&'static str, &'static str)];

const LIMITS: Limits = Limits { time: Some(Duration::from_secs(600)), output_bytes: 1 << 20 };
#[rustfmt::skip]
const OPTIONS: [&str; 9] = [
    "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-nowarn",
    // Each seat would otherwise link a call site for every `+` of strings.
    "-XDstringConcat=inline",
    "-d", "classes",
];

/// Gives Agon's classes together with Robocode's, as encoded [`JavaFiles`].
pub(super) fn compile(
    sources: JavaSources,
    jdk: &JdkFolder,
    robocode: &Robocode,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let folder = tempfile::Builder::new().prefix("agon-java-").tempdir()?;
    let classes = folder.path().join("classes");
    // A copy, so that no path needs quoting, and the jars that its manifest names are not found.
    fs::copy(&robocode.jar, folder.path().join("robocode.jar"))?;
    let mut javac = Command::new(jdk.javac());
    javac.current_dir(&folder).args(OPTIONS).args(["-classpath", "robocode.jar"]);
    for (path, text) in sources {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap_or(&file))?;
        fs::write(file, text)?;
        javac.arg(path);
    }
    tool::run(javac, LIMITS, &Cancel::never()).map_err(|why| match why {
        ToolError::Failed(output) => text::one_line(&(output.stderr + &output.stdout), 600),
        why => format!("javac {why}"),
    })?;

    let mut own = BTreeMap::new();
    for entry in WalkDir::new(&classes) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let names =
                entry.path().strip_prefix(&classes)?.iter().map(|name| name.to_string_lossy());
            own.insert(names.collect::<Vec<_>>().join("/"), fs::read(entry.path())?);
        }
    }
    let files = robocode.classes.iter().chain(&own).map(|(path, bytes)| (&**path, &**bytes));
    Ok(JavaFiles { entries: Vec::new(), files: files.collect() }.encode())
}
