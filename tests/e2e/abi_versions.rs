//! Plugins and hosts from before and after a field is appended work together. See `tests/abi`.

use std::process::Command;

use crate::support::plugins::{c_plugin, succeed};
use crate::support::projects::{run_in, shared_target};
use crate::support::{Home, repository};

/// One version of the boundary: where its source is, and what is changed in it.
struct Version {
    name: &'static str,
    number: &'static str,
    abi: &'static str,
    loader: &'static str,
    header: &'static str,
    /// In each file, the first text is replaced by the second.
    edits: &'static [(&'static str, &'static str, &'static str)],
}

const FIRST: Version = Version {
    name: "first",
    number: "1.0.0",
    abi: "tests/abi/v1/abi",
    loader: "tests/abi/v1/loader.rs",
    header: "tests/abi/v1/agon_abi.h",
    edits: &[],
};

const GROWN: Version = Version {
    name: "grown",
    number: "1.99.0",
    abi: "plugin-api/abi/src",
    loader: "host/sandbox/src/plugin/loader.rs",
    header: "plugin-api/include/agon_abi.h",
    edits: &[
        ("table.rs", "}\n\nimpl RootModule", "pub later: u64,\n}\n\nimpl RootModule"),
        ("table.rs", "}\n\npub type CEntry", "pub later: Option<Describe>,\n}\n\npub type CEntry"),
        ("export/native.rs", "= Plugin {", "= Plugin { later: 7,"),
        ("agon_abi.h", "} agon_table;", "void (*later)(const agon_host *host);\n} agon_table;"),
    ],
};

/// A field that is inserted instead of appended, which no host may accept.
const BROKEN: Version = Version {
    name: "broken",
    number: "1.98.0",
    edits: &[
        ("table.rs", "pub struct Plugin {", "pub struct Plugin { pub early: u64,"),
        ("export/native.rs", "= Plugin {", "= Plugin { early: 7,"),
    ],
    ..GROWN
};

impl Version {
    fn copy(&self, home: &Home, from: &str, to: &str) {
        let mut source = std::fs::read_to_string(repository(from)).expect("a source file");
        for (_, old, new) in self.edits.iter().filter(|(file, ..)| from.ends_with(file)) {
            assert!(source.contains(old), "{from} no longer holds {old:?}");
            source = source.replacen(old, new, 1);
        }
        home.write(&format!("{}/{to}", self.name), source);
    }

    /// Writes a package with a plugin and a host, and the ABI crate that both use.
    fn write(&self, home: &Home) {
        let Self { name, number, .. } = self;
        let folder = repository(self.abi);
        let entries = walkdir::WalkDir::new(&folder).into_iter().flatten();
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let file = file.path().strip_prefix(&folder).expect("it is inside").display();
            self.copy(home, &format!("{}/{file}", self.abi), &format!("abi/src/{file}"));
        }
        let manifest =
            std::fs::read_to_string(repository("plugin-api/abi/Cargo.toml")).expect("its manifest");
        let dependencies = &manifest[manifest.find("[dependencies]").expect("it has some")..];
        let package =
            |name| format!("[package]\nname = '{name}'\nversion = '{number}'\nedition = '2024'\n");
        home.write(&format!("{name}/abi/Cargo.toml"), package("agon-abi") + dependencies);
        let rest = format!(
            "[lib]\ncrate-type = ['cdylib']\n\
             [[bin]]\nname = '{name}-host'\npath = 'host.rs'\n\
             [dependencies]\nagon-abi.path = 'abi'\nlibloading = '0.9'\n\
             abi_stable = {{ version = '0.11', default-features = false }}\n\
             [workspace]\nexclude = ['abi']\n[profile.dev.package.'*']\ndebug = false\n"
        );
        home.write(&format!("{name}/Cargo.toml"), package(name) + &rest);
        self.copy(home, "Cargo.lock", "Cargo.lock");
        self.copy(home, "tests/abi/plugin.rs", "src/lib.rs");
        self.copy(home, "tests/abi/host.rs", "host.rs");
        self.copy(home, self.loader, "loader.rs");
        self.copy(home, self.header, "agon_abi.h");
    }

    /// Builds the host, and leaves `NAME-rust.so` and `NAME-c.so` among the plugins.
    fn build(&self, home: &Home) {
        let name = self.name;
        self.write(home);
        run_in(&home.path(name), "cargo build");
        let library = shared_target().join(format!("debug/lib{name}.so"));
        std::fs::copy(library, home.path(&format!("plugins/{name}-rust.so")))
            .expect("cargo built it");
        let header = format!("-iquote{}", home.path(name).display());
        home.write(&format!("plugins/{name}-c.so"), c_plugin("tests/abi/plugin.c", &[&header]));
    }
}

#[test]
fn an_appended_field_breaks_neither_an_older_plugin_nor_an_older_host() {
    let home = Home::new();
    [FIRST, GROWN, BROKEN].iter().for_each(|version| version.build(&home));
    let load = |host: &str, plugin: &str| {
        let mut host = Command::new(shared_target().join(format!("debug/{host}-host")));
        succeed(host.arg(home.path(&format!("plugins/{plugin}.so"))))
    };

    for plugin in ["first-rust", "first-c", "grown-rust", "grown-c"] {
        for host in ["first", "grown"] {
            assert_eq!(load(host, plugin), "taker\n1: [1]\n", "{plugin} in the {host} host");
        }
        let played = home.json(&format!("match dilemma {plugin}.so:taker cooperator"));
        assert_eq!(played["seats"][0]["score"], 3.0, "{plugin}: {played}");
    }
    for host in ["first", "grown"] {
        assert!(
            load(host, "broken-rust").starts_with("refused: its table does not have the layout")
        );
    }
}
