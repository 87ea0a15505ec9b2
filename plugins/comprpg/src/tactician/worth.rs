//! What a position is worth, in points of health.

use agon_sdk::comprpg::{BACKFIRE_CHANCE, BACKFIRE_DAMAGE, Benefit, Character, Fighter, Side};

/// An active place: one action on every turn to come.
const PLACE: f32 = 30.0;
const ELECTRICITY: f32 = 0.4;
/// Health on the bench counts for less, since it takes a turn to bring in.
const BENCH: f32 = 0.7;
/// For each point of damage that an active character can deal in a turn.
const PUNCH: f32 = 1.2;

pub fn as_starter(character: Character) -> u32 {
    (4.0 * punch(character, u32::MAX)) as u32 + character.starting_health()
}

pub fn of_side(side: &Side) -> f32 {
    let active = side.active_fighters().map(|it| of_active(it, side.electricity));
    let bench = side.bench().map(|fighter| BENCH * fighter.health as f32);
    let items = side.items.iter().map(|item| match item.benefit() {
        Benefit::Health(amount) => 0.4 * amount as f32,
        Benefit::Electricity(amount) => 0.5 * ELECTRICITY * amount as f32,
        Benefit::Boost(_) | Benefit::Guard(_) => 0.5,
    });
    active.chain(bench).chain(items).sum::<f32>() + ELECTRICITY * side.electricity as f32
}

/// How well the side that has just moved stands against the reply.
pub fn of_cover(mine: &Side, theirs: &Side) -> f32 {
    let threat: u32 = theirs.active_fighters().map(|it| hardest_hit(it, theirs.electricity)).sum();
    let is_exposed = mine.active_fighters().any(|it| it.health + it.protection <= threat);
    let protection: u32 = mine.active_fighters().map(|it| it.protection.min(threat)).sum();
    0.4 * protection as f32 - if is_exposed { 0.8 * PLACE } else { 0.0 }
}

pub fn of_backfire(would_be_fatal: bool) -> f32 {
    BACKFIRE_CHANCE as f32 * if would_be_fatal { PLACE } else { BACKFIRE_DAMAGE as f32 }
}

fn of_active(fighter: &Fighter, electricity: u32) -> f32 {
    let health = fighter.health as f32;
    let effects = [fighter.boost, fighter.guard].into_iter().flatten();
    let effects: u32 = effects.map(|effect| effect.amount * effect.turns).sum();
    // The root makes the last points of health the dearest, which concentrates the attacks.
    PLACE
        + 0.7 * health
        + 2.0 * health.sqrt()
        + 0.8 * effects as f32
        + PUNCH * punch(fighter.character, electricity)
}

/// The best attack's damage, less what its electricity is worth.
fn punch(character: Character, electricity: u32) -> f32 {
    let attacks = character.attacks().iter().filter(|attack| attack.cost <= electricity);
    let net = attacks.map(|it| (it.damage * it.most_targets) as f32 - ELECTRICITY * it.cost as f32);
    net.fold(0.0, f32::max)
}

fn hardest_hit(fighter: &Fighter, electricity: u32) -> u32 {
    let attacks = fighter.character.attacks().iter().filter(|attack| attack.cost <= electricity);
    attacks.map(|attack| fighter.damage_of(attack)).max().unwrap_or(0)
}
