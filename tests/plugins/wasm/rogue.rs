//! Modules that misbehave on request, for the tests and the soak. They are written as text, and so
//! need no toolchain.

use agon_abi::record::{self, AgentInfo};

/// Instructions for [`Rogue::deed`]. They may use the locals and functions of [`Rogue::text`].
pub mod deeds {
    pub const PANICS: &str =
        "(call $emit (i32.const 5) (i32.const 1024) (i32.const 4)) unreachable";
    pub const ABORTS: &str = "unreachable";
    pub const EXITS: &str = "(call $exit (i32.const 7))";
    pub const STRAYS: &str = "(i32.store (i32.const 0x40000000) (i32.const 1))";
    pub const DIVIDES_BY_ZERO: &str = "(global.set $play (i32.div_u (i32.const 1) (i32.const 0)))";
    pub const RECURSES: &str = "(call $recurse)";
    pub const EMITS_FROM_NOWHERE: &str = "(call $emit (i32.const 1) (i32.const -8) (i32.const 64))";
    pub const SPINS: &str = "(loop (call $think (i32.const 1000000)) (br 0))";
    pub const SLEEPS: &str = "(call $sleep (i64.const 3600_000_000_000))";
    pub const HOGS: &str =
        "(loop (br_if 0 (i32.ge_s (memory.grow (i32.const 64)) (i32.const 0)))) unreachable";
    pub const USES_A_SOCKET: &str = "(drop (call $shut_socket (i32.const 4) (i32.const 0)))";
    pub const REPLIES_TOO_MUCH: &str = "(call $emit (i32.const 1) (i32.const 0) (i32.const 70000))";
    pub const FLOODS: &str = "(call $print (i32.const 65536) (i32.const 70000))";
    pub const OPENS_A_FILE: &str = "(drop (call $open (i32.const 3) (i32.const 0) (i32.const 1041) \
        (i32.const 14) (i32.const 0) (i64.const 0) (i64.const 0) (i32.const 0) (i32.const 0)))";
    pub const REFUSES: &str = "(call $emit (i32.const 6) (i32.const 1024) (i32.const 4))";
}

#[derive(Clone, Copy)]
pub struct Rogue<'a> {
    pub name: &'a str,
    pub game: &'a str,
    pub role: &'a str,
    /// What it does before it answers with the one byte in `$play`.
    pub deed: &'a str,
    /// The first and the last decision in which it does that, from 1. While it is built is 0.
    pub during: (u32, u32),
}

impl Default for Rogue<'_> {
    fn default() -> Self {
        Self { name: "rogue", game: "dilemma", role: "player", deed: "", during: (3, 3) }
    }
}

impl<'a> Rogue<'a> {
    /// A dilemma agent that does this in every decision.
    pub fn always(name: &'a str, deed: &'a str) -> Self {
        Self { name, deed, during: (1, u32::MAX), ..Self::default() }
    }

    /// Its last eight bytes are data that nothing reads.
    pub fn module(&self) -> Vec<u8> {
        let module = wat::parse_str(self.text()).expect("the text is a module");
        agon_wasm::module_file::strip(&module).expect("it is whole")
    }

    pub fn text(&self) -> String {
        let Self { deed, during: (first, last), .. } = self;
        let info = record::encode(&AgentInfo {
            name: self.name.to_owned(),
            game: self.game.to_owned(),
            role: self.role.to_owned(),
            protocol: 1,
            author: String::new(),
            description: String::new(),
            params: Vec::new(),
        });
        let info_len = info.len();
        let info: String = info.iter().map(|byte| format!("\\{byte:02x}")).collect();
        format!(
            r#"(module
  (import "agon" "emit" (func $emit (param i32 i32 i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "clock_time_get" (func $clock (param i32 i64 i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "sock_shutdown" (func $shut_socket (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_open"
    (func $open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (memory (export "memory") 4)
  (global $decisions (mut i32) (i32.const 0))
  (global $play (mut i32) (i32.const 0))

  (func $recurse (call $recurse))
  ;; Each step burns 12 units of fuel, which is 2 ns.
  (func $think (param $steps i32)
    (loop
      (drop (i32.add (i32.add (i32.add (i32.const 0) (i32.const 0)) (i32.const 0)) (i32.const 0)))
      (br_if 0 (local.tee $steps (i32.sub (local.get $steps) (i32.const 1))))))
  (func $print (param $at i32) (param $len i32)
    (i32.store (i32.const 16) (local.get $at))
    (i32.store (i32.const 20) (local.get $len))
    (drop (call $write (i32.const 1) (i32.const 16) (i32.const 1) (i32.const 24))))
  (func $sleep (param $nanoseconds i64)
    (i64.store (i32.const 152) (local.get $nanoseconds))
    (drop (call $poll (i32.const 128) (i32.const 192) (i32.const 1) (i32.const 24))))
  (func $now (result i64)
    (drop (call $clock (i32.const 1) (i64.const 0) (i32.const 32)))
    (i64.load (i32.const 32)))
  (func $act (local $count i32)
    (if (i32.and (i32.ge_u (global.get $decisions) (i32.const {first}))
                 (i32.le_u (global.get $decisions) (i32.const {last})))
      (then {deed})))

  (func (export "agon_abi_version") (result i32) (i32.const 1))
  (func (export "agon_buffer") (param i32) (result i32) (i32.const 65536))
  (func (export "agon_describe") (call $emit (i32.const 7) (i32.const 2048) (i32.const {info_len})))
  (func (export "agon_create") (param i32 i32) (result i32) (call $act) (i32.const 1))
  (func (export "agon_decide") (param $asked i32) (param i32)
    (if (local.get $asked)
      (then
        (global.set $decisions (i32.add (global.get $decisions) (i32.const 1)))
        (call $act)
        (i32.store8 (i32.const 8) (global.get $play))
        (call $emit (i32.const 1) (i32.const 8) (i32.const 1)))))

  (data (i32.const 1024) "oops\n")
  (data (i32.const 1040) "/home/marks.csv")
  (data (i32.const 2048) "{info}")
  (data (i32.const 4096) "unread.."))"#
        )
    }
}
