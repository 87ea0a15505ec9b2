//! A dilemma agent that always takes, written on the ABI crate alone.

use agon_abi::export::{Emit, Instance, LibHeader, Library, header};
use agon_abi::record::{encode, kind};

struct Taker;

impl Library for Taker {
    fn describe(emit: Emit) {
        let no_params: &[u8] = &[];
        emit(kind::AGENT, &encode(&("taker", "dilemma", "player", 1_u32, "", "", no_params)));
    }

    fn create(_: u32, _: &[u8], _: Emit) -> Option<Box<dyn Instance>> {
        Some(Box::new(Self))
    }
}

impl Instance for Taker {
    fn decide(&mut self, asked: bool, _: &[u8], emit: Emit) {
        if asked {
            emit(kind::ACTION, &[1]);
        }
    }
}

#[unsafe(export_name = "agon_rust_plugin")]
static ENTRY: LibHeader = header::<Taker>();
