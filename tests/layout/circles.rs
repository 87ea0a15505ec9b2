//! Follows each path to the file that defines it, and finds the files that import each other in a circle.
//!
//! `mod x;` and `pub use x::Y;` are not imports. A use of a re-export is an import of the file that defines the item.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use crate::modules::{self, Meaning, Mention, Module, ModuleId};

/// For each file, the files that it imports, each with the first path that does so.
type Imports<'a> = BTreeMap<&'a Path, BTreeMap<&'a Path, &'a Mention>>;

/// Describes the shortest circle through each file that is in one.
pub fn find(repository: &Path, root_file: &Path) -> Vec<String> {
    let modules = modules::read(repository, root_file);
    let imports = imports(&modules);
    let mut circles = BTreeSet::new();
    for file in imports.keys() {
        if let Some(mut circle) = shortest_circle(&imports, file) {
            let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap_or_default();
            circle.rotate_left(first);
            circles.insert(circle);
        }
    }
    circles.iter().map(|circle| describe(&imports, circle)).collect()
}

fn imports(modules: &[Module]) -> Imports<'_> {
    let mut imports = Imports::new();
    for (id, module) in modules.iter().enumerate() {
        let of_this_file = imports.entry(&module.file).or_default();
        for mention in &module.mentions {
            for target in (Resolver { modules, under_way: Vec::new() }).resolve(id, &mention.path) {
                if let Target::ItemIn(owner) = target
                    && modules[owner].file != module.file
                {
                    of_this_file.entry(&modules[owner].file).or_insert(mention);
                }
            }
        }
    }
    imports
}

fn shortest_circle<'a>(imports: &Imports<'a>, start: &'a Path) -> Option<Vec<&'a Path>> {
    let mut seen = BTreeSet::new();
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        for &next in imports[route.last()?].keys() {
            if next == start {
                return Some(route);
            }
            if seen.insert(next) {
                routes.push_back([route.as_slice(), &[next]].concat());
            }
        }
    }
    None
}

fn describe(imports: &Imports, circle: &[&Path]) -> String {
    let mut text = format!("A circle of {} files:", circle.len());
    for (file, next) in circle.iter().zip(circle.iter().cycle().skip(1)) {
        let Mention { path, line } = imports[file][next];
        text += &format!(
            "\n  {}:{line} uses {} from {}",
            file.display(),
            path.join("::"),
            next.display()
        );
    }
    text
}

#[derive(Clone, Copy)]
enum Target {
    Module(ModuleId),
    ItemIn(ModuleId),
}

struct Resolver<'a> {
    modules: &'a [Module],
    /// The imports being followed, by module and position, since globs may lead back to each other.
    under_way: Vec<(ModuleId, usize)>,
}

impl Resolver<'_> {
    /// What `path` means in the module `from`: several things if platforms differ, and none if it leaves the crate.
    fn resolve(&mut self, from: ModuleId, path: &[String]) -> Vec<Target> {
        let mut targets = vec![Target::Module(from)];
        for name in path {
            let scopes = modules_among(&targets);
            if scopes.is_empty() {
                // The rest of the path is a variant or a method of the item.
                break;
            }
            targets =
                scopes.into_iter().flat_map(|scope| self.look_up(scope, name, from)).collect();
        }
        targets
    }

    fn look_up(&mut self, scope: ModuleId, name: &str, asker: ModuleId) -> Vec<Target> {
        let module = &self.modules[scope];
        match name {
            "crate" => return vec![Target::Module(0)],
            "self" => return vec![Target::Module(scope)],
            "super" => return module.parent.map(Target::Module).into_iter().collect(),
            _ => {}
        }
        let sees_private =
            std::iter::successors(Some(asker), |&id| self.modules[id].parent).any(|id| id == scope);
        let visible = || {
            module
                .declarations
                .iter()
                .enumerate()
                .filter(|(_, entry)| sees_private || !entry.is_private)
        };
        // A name that is spelled out hides the same name in a glob.
        let wanted = if visible().any(|(_, entry)| entry.name == name) { name } else { "*" };

        let mut targets = Vec::new();
        for (position, declaration) in visible().filter(|(_, entry)| entry.name == wanted) {
            if self.under_way.contains(&(scope, position)) {
                continue;
            }
            self.under_way.push((scope, position));
            match &declaration.meaning {
                Meaning::Module(child) => targets.push(Target::Module(*child)),
                Meaning::Item => targets.push(Target::ItemIn(scope)),
                Meaning::Import(path) => targets.extend(self.resolve(scope, path)),
                Meaning::Glob(path) => {
                    let sources = self.resolve(scope, path);
                    for source in modules_among(&sources) {
                        targets.extend(self.look_up(source, name, scope));
                    }
                }
            }
            self.under_way.pop();
        }
        targets
    }
}

fn modules_among(targets: &[Target]) -> Vec<ModuleId> {
    let as_module = |target: &Target| match target {
        Target::Module(id) => Some(*id),
        Target::ItemIn(_) => None,
    };
    targets.iter().filter_map(as_module).collect()
}
