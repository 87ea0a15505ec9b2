//! A replay file taken apart, so that a test can write what Agon never would.

use agon_games::wire;
use agon_referee::Replay;
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Parts {
    pub header: Value,
    pub actions: Vec<u8>,
    pub debug: Vec<u8>,
}

impl Parts {
    pub fn of(replay: &Replay) -> Self {
        Self {
            header: json!({"spec": replay.spec, "outcome": replay.outcome}),
            actions: replay.tape.as_bytes().to_vec(),
            debug: wire::encode(&replay.notes),
        }
    }

    pub fn pack(&self) -> Vec<u8> {
        let header = self.header.to_string();
        let parts = [header.as_bytes(), &self.actions, &self.debug];
        replay_holding(
            &parts.map(|part| [&(part.len() as u32).to_le_bytes(), part].concat()).concat(),
        )
    }
}

/// A replay file whose frame unpacks to these bytes.
pub fn replay_holding(unpacked: &[u8]) -> Vec<u8> {
    [&b"AGONPLAY\x01\0\0\0"[..], &zstd::bulk::compress(unpacked, 1).expect("any bytes pack")]
        .concat()
}
