//! WebAssembly modules: the outline that the host reads, and then all of it, in a worker.

use agon_base::{Cancel, LoadError};
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Settings, load_file};
use agon_games::Seed;
use agon_referee::Recording;
use agon_wasm::module_file::strip;

use super::fuzz;
use super::mutator::Mutator;
use crate::support::Home;
use crate::wasm_seats::rogue::{Rogue, deeds};

#[test]
fn outlines() {
    let sound = wat::parse_str(Rogue::default().text()).unwrap();
    let make = |mutator: &mut Mutator| {
        let mut file = sound.clone();
        mutator.postcard(&mut file);
        file
    };
    fuzz("outlines", 2000, make, |file| {
        let stripped = strip(file).map_err(|flaw| flaw.to_string())?;
        assert!(stripped.len() <= file.len());
        assert_eq!(strip(&stripped).as_ref(), Ok(&stripped));
        Ok(())
    });
}

/// Whatever a module does is its own doing, and never the machine's.
#[test]
fn modules() {
    let home = Home::new();
    let engine = home.engine();
    let roster = Roster::bundled(&engine).unwrap();
    let settings = [("games", "1"), ("decision-seconds", "0.002"), ("memory-mib", "16")];
    let settings = Settings::new(&catalog().latest("dilemma").unwrap(), settings).unwrap();
    let deed = [deeds::OPENS_A_FILE, deeds::FLOODS, "(call $sleep (call $now))"].join(" ");
    let sound = Rogue { deed: &deed, ..Rogue::default() }.module();
    let make = |mutator: &mut Mutator| {
        let mut file = sound.clone();
        let (place, byte) = (mutator.random.below(file.len()), mutator.random.bits() as u8);
        file[place] = if mutator.random.chance(0.5) { byte } else { file[place] ^ 1 };
        file
    };
    fuzz("modules", 60, make, |file| {
        let path = home.write("fuzzed.wasm", file);
        let version = match load_file(&engine, &[], &path, &Cancel::never()) {
            Ok((_, version)) => version,
            Err(LoadError::Rejected(why)) => return Err(why),
            Err(other) => panic!("{other}"),
        };
        let seats = vec![version.agents[0].enter([]).unwrap(); 2];
        let prepared = roster.prepare(&settings, Seed(1), seats).map_err(|why| why.to_string())?;
        let replay = prepared.play(&engine, Recording::Actions, &Cancel::never()).unwrap();
        agon_referee::verify(&prepared.rules, &replay).unwrap();
        Ok(())
    });
}
