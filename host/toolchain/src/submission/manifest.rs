//! Rewrites a submission's `Cargo.toml`, so that its crates come only from Agon's SDK, from its own
//! folder and from crates.io.

use std::path::{Component, Path};

use agon_base::text;
use toml::{Table, Value};

const SDK_CRATES: [&str; 3] = ["agon-abi", "agon-games", "agon-sdk"];
const DEPENDENCY_KINDS: [&str; 3] = ["dependencies", "build-dependencies", "build_dependencies"];
const DEPENDENCY_KEYS: [&str; 8] = [
    "version",
    "features",
    "default-features",
    "default_features",
    "optional",
    "package",
    "path",
    "workspace",
];

#[derive(Clone, Debug)]
pub(super) struct Manifest {
    table: Table,
    pub uses_sdk: bool,
    /// Whether it names a crate from crates.io.
    pub declares_crates: bool,
}

/// Where a manifest's paths may lead.
#[derive(Clone, Copy)]
pub(super) struct Places<'a> {
    pub sdk: &'a Path,
    /// How many folders down in the submission the manifest is.
    pub depth: usize,
}

impl Manifest {
    /// `None` is a manifest that is part of a copy of the SDK.
    pub fn read(text: &str, places: Places, is_root: bool) -> Result<Option<Self>, String> {
        let mut table: Table = text.parse().map_err(|cause| format!("{cause}"))?;
        let name = table.get("package").and_then(|package| package.get("name")?.as_str());
        if name.is_some_and(|name| SDK_CRATES.contains(&name)) {
            return Ok(None);
        }
        table.remove("patch");
        table.remove("replace");
        if is_root {
            // With a workspace of its own, cargo does not look in the folders above.
            table.entry("workspace").or_insert(Table::new().into());
        }
        let mut manifest = Self { table: Table::new(), uses_sdk: false, declares_crates: false };
        manifest.rewrite_dependencies(&mut table, places)?;
        if let Some(Value::Table(workspace)) = table.get_mut("workspace") {
            manifest.rewrite_dependencies(workspace, places)?;
            let members = workspace.get("members").and_then(Value::as_array);
            for member in members.into_iter().flatten() {
                require_inside("a member of its workspace", member, places)?;
            }
        }
        if let Some(Value::Table(targets)) = table.get_mut("target") {
            for target in targets.iter_mut().filter_map(|(_, target)| target.as_table_mut()) {
                manifest.rewrite_dependencies(target, places)?;
            }
        }
        Ok(Some(Self { table, ..manifest }))
    }

    /// For source that came with no manifest.
    pub fn for_lone_file(file: &Path, sdk: &Path) -> Self {
        let (file, sdk) = (file.display().to_string(), sdk.join("sdk").display().to_string());
        let table = toml::toml! {
            [package]
            name = "agent"
            edition = "2024"
            [lib]
            crate-type = ["cdylib"]
            path = file
            [dependencies]
            agon-sdk = { path = sdk }
            [workspace]
        };
        Self { table, uses_sdk: true, declares_crates: false }
    }

    pub fn text(&self) -> String {
        self.table.to_string()
    }

    /// Whether cargo may find the SDK's one build unfit for this project.
    pub fn may_rebuild_sdk(&self) -> bool {
        let profile = self.table.get("profile").and_then(|profiles| profiles.get("release"));
        self.uses_sdk && (self.declares_crates || profile.is_some())
    }

    /// Only what decides which crates it needs, for a package whose `src/lib.rs` is empty.
    pub fn outline(&self) -> String {
        let keep = |table: &mut Table, keys: &[&str]| {
            table.retain(|key, _| keys.contains(&key) || DEPENDENCY_KINDS.contains(&key));
        };
        let mut outline = self.table.clone();
        keep(&mut outline, &["package", "workspace", "target", "features"]);
        if let Some(Value::Table(package)) = outline.get_mut("package") {
            keep(package, &["name", "version", "edition"]);
        }
        if let Some(Value::Table(workspace)) = outline.get_mut("workspace") {
            keep(workspace, &["members", "exclude", "resolver", "package"]);
        }
        outline.to_string()
    }

    fn rewrite_dependencies(&mut self, owner: &mut Table, places: Places) -> Result<(), String> {
        // No test is built, so these need not be fetched.
        owner.remove("dev-dependencies");
        owner.remove("dev_dependencies");
        for kind in DEPENDENCY_KINDS {
            let listed = owner.get_mut(kind).and_then(Value::as_table_mut);
            for (name, source) in listed.into_iter().flatten() {
                self.rewrite_dependency(name, source, places)?;
            }
        }
        Ok(())
    }

    fn rewrite_dependency(
        &mut self,
        name: &str,
        source: &mut Value,
        places: Places,
    ) -> Result<(), String> {
        let package = source.get("package").and_then(Value::as_str).unwrap_or(name).to_owned();
        if SDK_CRATES.contains(&package.as_str()) {
            // Its own path is one on the student's machine.
            let path = places.sdk.join(package.trim_start_matches("agon-")).display().to_string();
            *source = toml::toml! { package = package
            path = path }
            .into();
            self.uses_sdk = true;
            return Ok(());
        }
        let name = format!("the crate `{}`", text::one_line(name, 80));
        if ["git", "registry", "registry-index"].iter().any(|key| source.get(key).is_some()) {
            return Err(format!(
                "{name} is refused: a crate must come from crates.io, or be handed in too"
            ));
        }
        if let Value::Table(details) = source {
            details.retain(|key, _| DEPENDENCY_KEYS.contains(&key));
        }
        match source.get("path") {
            Some(path) => require_inside(&name, path, places)?,
            None => self.declares_crates |= source.get("workspace").is_none(),
        }
        Ok(())
    }
}

fn require_inside(what: &str, path: &Value, places: Places) -> Result<(), String> {
    let path = path.as_str().unwrap_or_default();
    let step = |depth: usize, part| match part {
        // A pattern can match `..`, or no folder at all.
        Component::Normal(name) if name.to_string_lossy().contains(['*', '?', '[']) => {
            (name == "*").then_some(depth + 1)
        }
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    match Path::new(path).components().try_fold(places.depth, step) {
        Some(_) => Ok(()),
        None => Err(format!(
            "{what} is refused: `{}` is not a folder within the submission",
            text::one_line(path, 200)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Manifest, String> {
        Manifest::read(text, Places { sdk: Path::new("/ours"), depth: 1 }, true).map(Option::unwrap)
    }

    #[test]
    fn the_sdk_is_agon_s_own_however_it_is_named() {
        for table in ["dependencies", "workspace.dependencies", "target.'cfg(unix)'.dependencies"] {
            let text = format!("[{table}]\nagon = {{ package = 'agon-sdk', git = 'elsewhere' }}");
            let manifest = read(&text).unwrap();
            assert!(manifest.uses_sdk && !manifest.declares_crates);
            let ours = Path::new("/ours").join("sdk").display().to_string();
            assert!(manifest.text().contains(&ours) && !manifest.text().contains("git"));
        }
    }

    #[test]
    fn no_crate_comes_from_outside() {
        for source in ["git = 'x'", "registry = 'x'", "path = '/x'", "path = 'a/../../../x'"] {
            for table in ["dependencies", "build_dependencies", "target.x.build-dependencies"] {
                let refusal = read(&format!("[{table}]\nextra = {{ {source} }}")).unwrap_err();
                assert!(refusal.starts_with("the crate `extra` is refused"), "{refusal}");
            }
        }
        assert!(read("[workspace]\nmembers = ['../../*']").is_err());
        assert!(read("[workspace]\nmembers = ['.*/.*/x']").is_err());
        assert!(!read("[dependencies]\nextra.path = '../extra'").unwrap().declares_crates);
    }

    #[test]
    fn an_outline_names_no_file_and_no_other_source() {
        let text = "[package]\nname = 'a'\nbuild = 'theirs'\nworkspace = 'theirs'\n\
                    [lib]\npath = 'theirs'\n[dependencies]\nitoa = '1'\n\
                    [dev-dependencies]\nb.git = 'theirs'\n[patch.crates-io]\nitoa.git = 'theirs'";
        let manifest = read(text).unwrap();
        assert!(manifest.declares_crates && manifest.outline().contains("itoa"));
        assert!(!manifest.outline().contains("theirs"), "{}", manifest.outline());
    }
}
