//! What an agent saw and answered, its figures over time, and its diagrams.

mod commands;
mod set_ups;
mod window;

/// Its last rule can never fire, since a target is not both near and far.
const TURRET: &str = "R1: IF NOFACT TARGET_FOUND THEN CALL SCAN
R2: IF FACT TARGET_FOUND THEN CALL LOCK_TARGET
R3: IF FACT TARGET_UPDATED THEN CALL TURNGUN_TO_TARGET
R4: IF FACT GUN_FOCUS THEN CALL SHOT
R5: IF FACT TARGET_NEAR AND FACT TARGET_FAR THEN CALL RAM
";

/// A short match of each game, with a field of its first seat's observation.
const MATCHES: [(&str, &str); 5] = [
    ("dilemma tit-for-tat bully --set games=2 --set rounds=4 --set spread=0", "last"),
    ("tanks strategist walls --set rounds=2 --set turn-limit=100", "others"),
    ("pyramid explorer mummy --set games=2 --set seconds=2", "needs_treasure"),
    ("dungeon brawler turtle scholar --set games=2", "recent"),
    ("comprpg aggressor guardian --set games=2", "opponents"),
];
