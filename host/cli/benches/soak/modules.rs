//! The soak's WebAssembly agents, sound and not.

use agon_referee::FaultKind;

use crate::conduct::{Conduct, Expected, fault};
use crate::rogue::{Rogue, deeds};

pub static MODULE_MISDEEDS: [Conduct; 14] = [
    fault("module panic", deeds::PANICS, FaultKind::Panic),
    fault("module abort", deeds::ABORTS, FaultKind::Crash),
    fault("module exit", deeds::EXITS, FaultKind::Crash),
    fault("module stray store", deeds::STRAYS, FaultKind::Crash),
    fault("module division by zero", deeds::DIVIDES_BY_ZERO, FaultKind::Crash),
    fault("module recursion", deeds::RECURSES, FaultKind::Crash),
    fault("module stray record", deeds::EMITS_FROM_NOWHERE, FaultKind::Crash),
    fault("module spin", deeds::SPINS, FaultKind::Timeout),
    fault("module sleep", deeds::SLEEPS, FaultKind::Timeout),
    fault("module memory hog", deeds::HOGS, FaultKind::Memory),
    fault("module socket", deeds::USES_A_SOCKET, FaultKind::Forbidden),
    fault("module oversized reply", deeds::REPLIES_TOO_MUCH, FaultKind::Illegal),
    Conduct {
        name: "module log flood",
        expected: Expected::Warning("printed more than"),
        definition: deeds::FLOODS,
    },
    Conduct {
        name: "module file",
        expected: Expected::Warning("tried to use the file"),
        definition: deeds::OPENS_A_FILE,
    },
];

/// How the sound ones choose their play in the dilemma: by nothing, by count, by chance, by the
/// clock, and by memory that must start as zeros.
pub const STRATEGIES: [&str; 6] = [
    "(i32.const 0)",
    "(i32.const 1)",
    "(global.get $decisions)",
    "(drop (call $random (i32.const 600) (i32.const 1))) (i32.load8_u (i32.const 600))",
    "(i32.wrap_i64 (call $now))",
    "(i32.store (i32.const 200000) (i32.add (i32.load (i32.const 200000)) (i32.const 1))) \
     (i32.div_u (i32.load (i32.const 200000)) (i32.const 7))",
];
/// The dilemma has this many more rogues, for the tournaments of modules alone.
pub const FURTHER_ROGUES: usize = 2;

pub fn sound_file(number: usize) -> String {
    format!("sound-{number}.wasm")
}

pub fn rogue_file(game: &str, number: usize) -> String {
    format!("{game}-rogue-{number}.wasm")
}

pub fn sound(strategy: &str) -> Vec<u8> {
    Rogue::always("sound", &format!("{strategy} (i32.and (i32.const 1)) (global.set $play)"))
        .module()
}

pub fn rogue(game: &str, role: &str, conduct: &Conduct) -> Vec<u8> {
    Rogue { game, role, deed: conduct.definition, during: (2, 2), ..Rogue::default() }.module()
}

/// A version never seen before, which must be compiled anew.
pub fn version(module: &[u8], number: usize) -> Vec<u8> {
    [&module[..module.len() - 8], &(number as u64).to_le_bytes()].concat()
}
