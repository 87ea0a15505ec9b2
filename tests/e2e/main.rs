//! End-to-end tests, through the real binary and real sandboxed plugins. They are one binary, since
//! each binary takes long to link.

#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some of it serves Linux's tests"))]
mod support;

mod cards;
mod comprpg;
mod faults;
mod inspecting;
mod manual;
mod pictures;
mod platforms;
mod pyramid;
mod replays;
mod seams;
mod tanks;
mod wasm_seats;
mod window;

// These need the kernel's sandbox, `/proc`, signals or Unix's tools.
#[cfg(target_os = "linux")]
mod abi_versions;
#[cfg(target_os = "linux")]
mod axelrod;
#[cfg(target_os = "linux")]
mod blame;
#[cfg(target_os = "linux")]
mod builds;
#[cfg(target_os = "linux")]
mod c_look_ahead;
#[cfg(target_os = "linux")]
mod c_sdk;
#[cfg(target_os = "linux")]
mod classes;
#[cfg(target_os = "linux")]
mod commands;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod courses;
#[cfg(target_os = "linux")]
mod dungeon;
#[cfg(target_os = "linux")]
mod fuzz;
#[cfg(target_os = "linux")]
mod isolation;
#[cfg(target_os = "linux")]
mod java_seats;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod loading;
#[cfg(target_os = "linux")]
mod packaged_games;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(target_os = "linux")]
mod python_seats;
#[cfg(target_os = "linux")]
mod randomness;
#[cfg(target_os = "linux")]
mod reloading;
#[cfg(target_os = "linux")]
mod robocode;
#[cfg(target_os = "linux")]
mod scaffold;
#[cfg(target_os = "linux")]
mod scanning;
#[cfg(target_os = "linux")]
mod shards;
#[cfg(target_os = "linux")]
mod stored;
#[cfg(target_os = "linux")]
mod tournaments;
#[cfg(target_os = "linux")]
mod unconfined;
#[cfg(target_os = "linux")]
mod wasm_builds;
#[cfg(target_os = "linux")]
mod workbench;
