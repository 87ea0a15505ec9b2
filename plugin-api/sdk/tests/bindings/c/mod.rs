//! The C headers in `plugin-api/include/agon`.

mod game;
mod types;

use agon_sdk::{Color, comprpg};

use self::types::Header;
use crate::games::COLORS;
use crate::schema::{GameSchema, Schema};

/// Each header's name and text.
pub fn headers(records: &Schema, games: &[GameSchema]) -> Vec<(&'static str, String)> {
    let mut base = Header::new(records);
    base.declare_traced();
    for (name, Color([red, green, blue, opacity])) in COLORS {
        base.api += &format!("#define AGON_{name} agon_rgba({red}, {green}, {blue}, {opacity})\n");
    }
    let about = "The messages between a plugin and the host, other than a game's own.";
    let mut headers = vec![("records", base.render("records", about, "wire.h", ""))];
    for game in games {
        let data = if game.info.name == "comprpg" { comprpg_data() } else { String::new() };
        headers.push((game.info.name, game::header(game, &base, &data)));
    }
    headers
}

fn comprpg_data() -> String {
    let profiles: String = comprpg::Character::ALL.iter().copied().map(profile).collect();
    let wares: String = comprpg::Item::ALL.iter().copied().map(ware).collect();
    format!(
        "// The rows of comprpg_profile_of and comprpg_ware_of.\n\
         #define COMPRPG_PROFILES \\\n{profiles}\n#define COMPRPG_WARES \\\n{wares}\n"
    )
}

/// A `comprpg_profile`, as `comprpg_planning.h` declares it.
fn profile(character: comprpg::Character) -> String {
    let attacks = character.attacks().iter().map(|it| {
        let comprpg::Attack { name, damage, most_targets, cost, can_backfire, .. } = it;
        format!("{{{name:?}, {damage}, {most_targets}, {cost}, {can_backfire}}}")
    });
    let defences = character.defences().iter();
    let defences = defences.map(|it| format!("{{{:?}, {}, {}}}", it.name, it.protection, it.cost));
    let list =
        |items: Vec<String>| format!("{}, {{{}}}", items.len(), items.join(", \\\n         "));
    let (attacks, defences) = (list(attacks.collect()), list(defences.collect()));
    let (name, health) = (character.name(), character.starting_health());
    format!("    {{{name:?}, {health}, \\\n     {attacks}, \\\n     {defences}}}, \\\n")
}

/// A `comprpg_ware`, likewise.
fn ware(item: comprpg::Item) -> String {
    let benefit = match item.benefit() {
        comprpg::Benefit::Health(amount) => format!("HEALTH, {amount}, 0"),
        comprpg::Benefit::Electricity(amount) => format!("ELECTRICITY, {amount}, 0"),
        comprpg::Benefit::Boost(it) => format!("BOOST, {}, {}", it.amount, it.turns),
        comprpg::Benefit::Guard(it) => format!("GUARD, {}, {}", it.amount, it.turns),
    };
    format!("    {{{:?}, {}, COMPRPG_BENEFIT_{benefit}}}, \\\n", item.name(), item.price())
}
