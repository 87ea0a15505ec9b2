//! `agon.com`, which lies beside `agon.exe` in the package for Windows.
//!
//! `agon.exe` is marked as a program with a window, so that Explorer opens no console for it. A
//! shell does not wait for such a program. It does wait for this one, and of the two it finds this
//! one first.

use std::error::Error;
use std::process::{self, Command};

fn main() {
    let status = run_agon().unwrap_or_else(|why| {
        eprintln!("error: the agon.exe beside this program cannot be run: {why}");
        1
    });
    process::exit(status);
}

fn run_agon() -> Result<i32, Box<dyn Error>> {
    // Agon gets Ctrl-C too, and must be given the time to stop in good order.
    ctrlc::set_handler(|| {})?;
    let agon = std::env::current_exe()?.with_file_name("agon.exe");
    Ok(Command::new(agon).args(std::env::args_os().skip(1)).status()?.code().unwrap_or(1))
}
