//! End-to-end tests, through the real binary and real sandboxed plugins. They are one binary, since
//! each binary takes long to link.

mod support;

mod abi_versions;
mod axelrod;
mod blame;
mod builds;
mod c_look_ahead;
mod c_sdk;
mod cards;
mod classes;
mod commands;
mod comprpg;
mod confinement;
mod courses;
mod dungeon;
mod faults;
mod fuzz;
mod inspecting;
mod isolation;
mod java_seats;
mod limits;
mod loading;
mod processes;
mod pyramid;
mod python_seats;
mod randomness;
mod reloading;
mod replays;
mod robocode;
mod scaffold;
mod scanning;
mod seams;
mod shards;
mod stored;
mod tanks;
mod tournaments;
mod unconfined;
mod wasm_builds;
mod wasm_seats;
mod window;
mod workbench;
