//! The author's tools, on the command line and in the window.

mod branch;
mod check;
mod compare;
mod dev;
mod reopen;
mod tune;
mod versions;
mod window;

use crate::support::{Home, repository};

/// Writes the `make` project `bot`, whose agent is the rogue under these lines of C.
fn save_project(home: &Home, lines: &str) {
    let (include, rogue) = (repository("plugin-api/include"), repository("tests/plugins/c"));
    if !home.path("bot").exists() {
        let rule = format!("cc -g -shared -fPIC -I {include:?} -I {rogue:?} agent.c -o $@");
        home.write("bot/Makefile", format!("bot.so: agent.c\n\t{rule}\n"));
    }
    home.write("bot/agent.c", format!("{lines}\n#include \"rogue.c\"\n"));
}

/// An edit that makes the rogue take from its fifth decision on.
const TAKES_FROM_FIVE: &str = "#define FROM 5\n#define MISDEED() play = 1";
