//! Reads one player's part of a save file.

use super::figures::{GrowingFigures, LARGEST_NUMBER, number};
use super::layout::Layout;
use crate::comprpg::protocol::{ACTIVE_PLACES, Character, Effect, Fighter, Item, Side, TEAM_SIZE};
use crate::comprpg::text::{Flaw, Literal, Value, quoted};

const KEYS: [&str; 5] = ["name", "health", "defence", "effects", "defeated"];

/// The side, and its list of active names for later messages to point at.
pub(super) fn read(
    layout: &mut Layout,
    growing: &mut GrowingFigures,
    player: usize,
) -> Result<(Side, Literal), Flaw> {
    let mut next = |what: &str| {
        let what = format!("player {player}'s {what}");
        layout.value(&what).map(|value| (value, what))
    };
    let (id, what) = next("id")?;
    if id.whole(&what)? != player as i64 {
        return Err(id.mismatch(&what, &player.to_string()));
    }
    let money = next("money").and_then(|(value, what)| number(&value, &what))?;
    let electricity = next("electricity").and_then(|(value, what)| growing.read(&value, &what))?;
    let (count_value, what) = next("active count")?;
    let active_count = number(&count_value, &what)?;
    let (names, _) = next("active names")?;
    let active = each(&names, character)?;
    if active.len() != active_count as usize {
        let (line, listed) = (names.line, active.len());
        let cause = format!("the active count is {active_count}, but line {line} names {listed}");
        return Err(count_value.flaw(cause));
    } else if active.len() > ACTIVE_PLACES {
        return Err(count_value.flaw(format!("at most {ACTIVE_PLACES} characters are active")));
    }
    let items = each(&next("items")?.0, item)?;

    let mut side = Side { active, money, electricity, items, ..Side::default() };
    for place in 1..=TEAM_SIZE {
        let fighter =
            fighter(layout, growing, &format!("player {player}'s character {place}"), &side)?;
        side.team.push(fighter);
    }
    for (place, &name) in side.active.iter().enumerate() {
        let fault = match side.fighter(name) {
            None => "is active, but not on the team",
            Some(fighter) if fighter.is_defeated() => "is active, but defeated",
            Some(_) if side.active[..place].contains(&name) => "is active twice",
            Some(_) => continue,
        };
        return Err(names.flaw(format!("{name} {fault}")));
    }
    Ok((side, names))
}

fn fighter(
    layout: &mut Layout,
    growing: &mut GrowingFigures,
    who: &str,
    side: &Side,
) -> Result<Fighter, Flaw> {
    let [name, health, defence, effects, defeated] = five_values(layout, who)?;
    let mut fighter = Fighter::new(character(&name)?);
    let who = fighter.character;
    if side.fighter(who).is_some() {
        return Err(name.flaw(format!("{who} is on the team twice")));
    }
    // The last blow may have left less than no health.
    let what = format!("{who}'s health");
    fighter.health = if health.whole(&what)? < 0 { 0 } else { growing.read(&health, &what)? };
    fighter.protection = growing.read(&defence, &format!("{who}'s defence"))?;
    each(&effects, |record| add_effect(&mut fighter, record))?;
    if defeated.flag(&format!("whether {who} is defeated"))? != fighter.is_defeated() {
        let state = if fighter.is_defeated() { "is not" } else { "is" };
        let (left, line) = (fighter.health, health.line);
        return Err(
            defeated.flaw(format!("{who} {state} defeated, but has {left} health in line {line}"))
        );
    }
    Ok(fighter)
}

/// A known key says where its value belongs. Any other label takes the first free place.
fn five_values(layout: &mut Layout, who: &str) -> Result<[Literal; 5], Flaw> {
    let mut values = [const { None }; 5];
    while let Some(free) = values.iter().position(Option::is_none) {
        let wanted = format!("the `{}` of {who}", KEYS[free]);
        let (label, value) = layout.labelled(&wanted)?;
        let place = KEYS.iter().position(|key| *key == label).unwrap_or(free);
        if values[place].is_some() {
            return Err(value.flaw(format!("{wanted} is missing before this `{label}`")));
        }
        values[place] = Some(value);
    }
    Ok(values.map(|value| value.expect("the loop fills every place")))
}

fn add_effect(fighter: &mut Fighter, record: &Literal) -> Result<(), Flaw> {
    let (turns, amount, slot) =
        match (record.get("turns"), record.get("damage"), record.get("protect")) {
            (Some(turns), Some(amount), None) => (turns, amount, &mut fighter.boost),
            (Some(turns), None, Some(amount)) => (turns, amount, &mut fighter.guard),
            _ => {
                let cause = "an effect is a record with `turns` and either `damage` or `protect`";
                return Err(record.flaw(cause));
            }
        };
    let (amount, turns) = (number(amount, "an effect")?, number(turns, "an effect's turns")?);
    if turns > 0 && slot.replace(Effect { amount, turns }).is_some() {
        return Err(record.flaw("two effects are of one kind, and effects do not stack"));
    }
    Ok(())
}

/// Reads the entries of a list, or of plain text with commas.
fn each<T>(list: &Literal, read: impl FnMut(&Literal) -> Result<T, Flaw>) -> Result<Vec<T>, Flaw> {
    let entries = match &list.value {
        Value::List(entries) => entries.clone(),
        Value::Record(_) => vec![list.clone()],
        Value::Text(text) if text.eq_ignore_ascii_case("none") => Vec::new(),
        Value::Text(text) => {
            let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
            parts.map(|part| Literal { line: list.line, value: Value::Text(part.into()) }).collect()
        }
    };
    if entries.len() > LARGEST_NUMBER as usize {
        return Err(list.flaw(format!("the list is over the limit of {LARGEST_NUMBER} entries")));
    }
    entries.iter().map(read).collect()
}

fn character(name: &Literal) -> Result<Character, Flaw> {
    let text = name.text("a character")?;
    Character::named(text).ok_or_else(|| name.flaw(format!("{} is no character", quoted(text))))
}

fn item(entry: &Literal) -> Result<Item, Flaw> {
    let text = entry.get("name").unwrap_or(entry).as_text();
    let text = text.ok_or_else(|| entry.flaw("an item is a name, or a record with a `name`"))?;
    Item::named(text).ok_or_else(|| entry.flaw(format!("{} is no item", quoted(text))))
}
