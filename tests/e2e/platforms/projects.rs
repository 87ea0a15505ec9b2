//! A starter in an awkward folder, on a machine with no `make`.

use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;

use serde_json::Value;

use crate::support::plugins::succeed;
use crate::support::{BINARY, Home, has_tools};

const FOLDER: &str = "Zoë's bots (año 1)";

/// A command for `agon` that finds the C compiler, and no `make`.
fn agon_without_make(home: &Home) -> Command {
    let mut agon = Command::new(BINARY);
    agon.current_dir(home.path("")).env("AGON_HOME", home.path(FOLDER).join("home"));
    if cfg!(unix) {
        let programs = home.path("programs");
        if std::fs::create_dir(&programs).is_ok() {
            for name in ["cc", "as", "ld"] {
                let found = agon_base::tool::command(name);
                agon_base::os::link_file(Path::new(found.get_program()), &programs.join(name))
                    .expect("it is linked");
            }
        }
        agon.env("PATH", programs);
    }
    agon
}

#[test]
fn a_c_starter_builds_with_no_make_and_its_errors_have_their_places() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let home = Home::new();
    let run = |arguments: &[&str]| succeed(agon_without_make(&home).args(arguments));
    run(&["consent", "--yes"]);
    let project = format!("{FOLDER}{MAIN_SEPARATOR}my bot");
    let steps = run(&["new", &project, "--game", "dilemma", "--lang", "c"]);
    assert!(steps.contains("-DAGON_TEST") && !steps.contains("make"), "{steps}");

    let dev = ["dev", &project, "--once", "--against", "joss", "--set", "games=1", "--json"];
    let built: Value = serde_json::from_str(&run(&dev)).unwrap();
    assert_eq!(built["agents"][0]["agent"], "my-bot.v1", "{built}");
    let library = home.path(&project).join(super::library("my-bot"));
    run(&["match", "dilemma", library.to_str().unwrap(), "my-bot", "--set", "games=1"]);

    home.write(&format!("{project}/agent.c"), "\n\nint broken = ;\n");
    let failed = agon_without_make(&home).args(dev).output().unwrap();
    let failed: Value = serde_json::from_slice(&failed.stdout).unwrap();
    assert_eq!(failed["diagnostics"][0]["place"]["line"], 3, "{failed}");
}
