//! The least host around Agon's own loader: it opens a plugin, calls each function once, and prints
//! what the plugin answers.

mod loader;

use std::fs::File;
use std::os::fd::{IntoRawFd, RawFd};
use std::path::Path;

use agon_abi::record::{AgentInfo, decode, kind};
use agon_abi::table::Host;

/// The first loader takes a descriptor, and today's a path.
trait Source<'a> {
    fn of(path: &'a Path) -> Self;
}

impl Source<'_> for RawFd {
    fn of(path: &Path) -> Self {
        File::open(path).unwrap().into_raw_fd()
    }
}

impl<'a> Source<'a> for &'a Path {
    fn of(path: &'a Path) -> Self {
        path
    }
}

unsafe extern "C" fn emit(_: *mut (), kind: u32, data: *const u8, len: usize) {
    // SAFETY: the table's contract makes the bytes valid for this call.
    let data = unsafe { std::slice::from_raw_parts(data, len) };
    match kind {
        kind::AGENT => println!("{}", decode::<AgentInfo>(data).expect("an agent").name),
        _ => println!("{kind}: {data:?}"),
    }
}

fn main() {
    let path = std::env::args().nth(1).unwrap();
    let table = match loader::load(Source::of(path.as_ref())) {
        Ok(table) => table,
        Err(why) => return println!("refused: {why}"),
    };
    let (host, nothing) = (Host { context: std::ptr::null_mut(), emit }, b"".as_ptr());
    // SAFETY: the loader has checked the table, and the arguments outlive the calls.
    unsafe {
        (table.describe)(&host);
        let agent = (table.create)(&host, 0, nothing, 0);
        (table.decide)(&host, agent, true, nothing, 0);
    }
}
