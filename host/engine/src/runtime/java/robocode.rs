//! Finds the user's `robocode.jar`, which holds the API that robots are written against.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use agon_base::{text, text_file};

use super::jar;
use super::tree::MOST_BYTES;

const VERSION_FILE: &str = "META-INF/maven/net.sf.robocode/robocode.api/pom.properties";
/// The newest of the classes that Agon's own need. It came in Robocode 1.9.
const NEWEST_CLASS: &str = "robocode/BorderSentry.class";

pub(super) struct Robocode {
    pub jar: PathBuf,
    pub version: String,
    pub classes: BTreeMap<String, Vec<u8>>,
}

impl Robocode {
    /// `chosen` is the jar, or the folder that Robocode is installed in. The error is a sentence
    /// about a file, with the command that mends it.
    pub fn find(chosen: Option<&Path>) -> Result<Self, String> {
        let found = match chosen {
            Some(path) => jar_in(path).ok_or_else(|| format!("{} has none", text::of_path(path))),
            None => {
                let usual = usual_places().iter().find_map(|place| jar_in(place));
                usual.ok_or_else(|| "there is none in the usual places".to_owned())
            }
        };
        let install = if cfg!(target_os = "linux") {
            "with `sudo apt install robocode`"
        } else {
            "from robocode.sourceforge.io"
        };
        found.and_then(Self::open).map_err(|why| {
            format!(
                "it needs Robocode's robocode.jar, and {why}; install Robocode {install}, or name \
                 its folder with --robocode PATH"
            )
        })
    }

    /// The robots that came with it. Debian keeps them apart from the jar.
    pub fn robots_folder(&self) -> Option<PathBuf> {
        let above = self.jar.parent()?.parent()?;
        let folders =
            [above.join("robots"), above.join(PathBuf::from_iter(["games", "robocode", "robots"]))];
        folders.into_iter().find(|folder| folder.is_dir())
    }

    fn open(jar: PathBuf) -> Result<Self, String> {
        let shown = text::of_path(&jar);
        let bytes =
            text_file::read_bytes(&jar, MOST_BYTES).map_err(|why| format!("{shown}: {why}"))?;
        let mut classes = jar::unzip(&bytes, &mut jar::Room::default())
            .map_err(|why| format!("{shown}: {why}"))?;
        classes.retain(|path, _| path.ends_with(".class") && !path.starts_with("agon/"));
        if !classes.contains_key(NEWEST_CLASS) {
            return Err(format!("{shown} is not that of Robocode 1.9 or later"));
        }
        let version = version_in(&bytes).unwrap_or_else(|| "(unknown version)".to_owned());
        Ok(Self { jar, version, classes })
    }
}

/// Maven wrote the first of these. The manifest of a later build has the second.
fn version_in(jar: &[u8]) -> Option<String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(jar)).ok()?;
    let places = [(VERSION_FILE, "version="), ("META-INF/MANIFEST.MF", "Implementation-Version:")];
    places.into_iter().find_map(|(file, key)| {
        let mut facts = String::new();
        archive.by_name(file).ok()?.take(64 << 10).read_to_string(&mut facts).ok()?;
        Some(text::one_line(facts.lines().find_map(|line| line.strip_prefix(key))?.trim(), 40))
    })
}

fn jar_in(place: &Path) -> Option<PathBuf> {
    let jar = "robocode.jar";
    [place.to_owned(), place.join("libs").join(jar), place.join(jar)]
        .into_iter()
        .find(|it| it.is_file())
}

/// Where Robocode's installer and the package managers put it.
fn usual_places() -> Vec<PathBuf> {
    let system: &[&str] = if cfg!(windows) {
        &["C:\\robocode"]
    } else {
        &[
            "/usr/share/java",
            "/usr/share/java/robocode",
            "/opt/robocode",
            "/opt/homebrew/opt/robocode/libexec",
            "/usr/local/opt/robocode/libexec",
            "/Applications/robocode",
        ]
    };
    let own = std::env::home_dir().map(|home| home.join("robocode"));
    own.into_iter().chain(system.iter().map(PathBuf::from)).collect()
}
