//! The least host around Agon's own loader: it opens a plugin, calls each function once, and prints
//! what the plugin answers.

mod loader;

use std::os::fd::AsRawFd;

use agon_abi::record::{AgentInfo, decode, kind};
use agon_abi::table::Host;

unsafe extern "C" fn emit(_: *mut (), kind: u32, data: *const u8, len: usize) {
    // SAFETY: the table's contract makes the bytes valid for this call.
    let data = unsafe { std::slice::from_raw_parts(data, len) };
    match kind {
        kind::AGENT => println!("{}", decode::<AgentInfo>(data).expect("an agent").name),
        _ => println!("{kind}: {data:?}"),
    }
}

fn main() {
    let file = std::fs::File::open(std::env::args().nth(1).expect("a path")).expect("a plugin");
    let table = match loader::load(file.as_raw_fd()) {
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
