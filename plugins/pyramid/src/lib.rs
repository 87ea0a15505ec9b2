//! The bundled agents of Pyramid.

mod ghoul;
mod heroes;
mod mummy;
mod quest;

use agon_sdk::fsm::{Machine, State};
use agon_sdk::pyramid::{Order, Point};

pub use ghoul::Ghouls;
pub use heroes::{Explorer, Runner};
pub use mummy::{Mummies, Zombies};

agon_sdk::export!(Explorer, Runner, Mummies, Zombies, Ghouls);

/// An order that reports a machine's state to the scene.
fn order<S: State>(steer: Point, machine: &Machine<S>) -> Order {
    Order { steer, state: format!("{:?}", machine.current()), color: machine.color().0 }
}

#[cfg(test)]
mod tests;
