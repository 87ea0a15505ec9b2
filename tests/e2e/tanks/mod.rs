//! Tanks on the command line and in the window.

mod battle_files;
mod card;
mod matches;
mod simulate;
mod teams;
mod window;

/// Finds a target, and shoots it from where it stands.
const TURRET: &str = "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN
R2: IF FACT TARGET_FOUND THEN CALL LOCK_TARGET
R3: IF FACT TARGET_UPDATED THEN CALL TURNGUN_TO_TARGET
R4: IF FACT GUN_FOCUS THEN CALL SHOT
";
