//! An action as a tuple of names and numbers, which may or may not be the roster's.

use std::fmt;

use super::{Flaw, Literal, quoted};
use crate::comprpg::protocol::{Cause, Character, Draft, Item, Order, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub actor: String,
    /// The move, item or incoming character.
    pub name: String,
    pub kind: WrittenKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenKind {
    Attack { damage: i64, most_targets: i64, cost: i64, targets: Vec<String> },
    Defend { protection: i64, cost: i64 },
    Item,
    Swap,
}

/// Whether a list is a whole history, as against one turn, whose entries begin with a name.
pub fn holds_turns(list: &[Literal]) -> bool {
    let first = list.first().and_then(Literal::as_list).and_then(<[_]>::first);
    first.is_none_or(|first| first.as_text().is_none())
}

/// Reads one turn: a list of action tuples.
pub fn turn_of(literal: &Literal) -> Result<Vec<Written>, Flaw> {
    literal.list("a turn")?.iter().map(Written::read).collect()
}

/// Everything wrong with a list of action tuples.
pub fn problems_of(draft: Draft, tuples: &[Literal]) -> Vec<Problem> {
    let entries = tuples.iter().map(|tuple| {
        let (order, causes) = match Written::read(tuple) {
            Err(flaw) => (None, vec![flaw.cause]),
            Ok(written) => {
                let (order, mut causes) = written.to_order();
                causes.extend(order.as_ref().and_then(|order| written.wrong_numbers(order)));
                (order, causes)
            }
        };
        (order, causes.into_iter().map(Cause::Miswritten).collect())
    });
    draft.review(entries.collect())
}

impl Written {
    pub fn read(tuple: &Literal) -> Result<Self, Flaw> {
        let fields = tuple.as_list().ok_or_else(|| tuple.mismatch("an action", "a tuple"))?;
        let [actor, kind, rest @ ..] = fields else {
            return Err(tuple.flaw("an action begins with its character and its kind"));
        };
        let misshapen = |form: &str| {
            Err(tuple.flaw(format!("the action has {} parts, and should be {form}", fields.len())))
        };
        let (name, kind) = match (&*kind.as_text().unwrap_or_default().to_lowercase(), rest) {
            ("attack", [name, damage, most_targets, cost, targets]) => {
                let targets = targets.list("the targets")?.iter();
                let targets = targets.map(|target| target.text("a target").map(str::to_owned));
                let attack = WrittenKind::Attack {
                    damage: damage.whole("the damage")?,
                    most_targets: most_targets.whole("the number of targets")?,
                    cost: cost.whole("the cost")?,
                    targets: targets.collect::<Result<_, _>>()?,
                };
                (name, attack)
            }
            ("defend", [name, protection, cost]) => {
                let protection = protection.whole("the protection")?;
                (name, WrittenKind::Defend { protection, cost: cost.whole("the cost")? })
            }
            ("item", [name]) => (name.get("name").unwrap_or(name), WrittenKind::Item),
            ("swap", [name]) => (name, WrittenKind::Swap),
            ("attack", _) => {
                return misshapen(
                    "(character, 'attack', move, damage, most targets, cost, targets)",
                );
            }
            ("defend", _) => return misshapen("(character, 'defend', move, protection, cost)"),
            ("item", _) => return misshapen("(character, 'item', item)"),
            ("swap", _) => return misshapen("(character, 'swap', incoming character)"),
            _ => return Err(kind.mismatch("an action's kind", "attack, defend, item or swap")),
        };
        let (actor, name) = (actor.text("the character")?, name.text("an action's third part")?);
        Ok(Self { actor: actor.to_owned(), name: name.to_owned(), kind })
    }

    /// The order that the names stand for, as far as they are known, and each one that is not.
    pub fn to_order(&self) -> (Option<Order>, Vec<String>) {
        let mut causes = Vec::new();
        let mut character = |name: &str| {
            let found = Character::named(name);
            causes.extend(found.is_none().then(|| format!("{} is no character", quoted(name))));
            found
        };
        let Some(actor) = character(&self.actor) else { return (None, causes) };
        let is_named = |name: &str| name.eq_ignore_ascii_case(&self.name);
        let place = |found: Option<usize>, kind: &str, causes: &mut Vec<String>| {
            let cause = || format!("{actor} has no {kind} {}", quoted(&self.name));
            causes.extend(found.is_none().then(cause));
            found.map_or(u8::MAX, |place| place as u8)
        };
        let order = match &self.kind {
            WrittenKind::Attack { targets, .. } => {
                let targets = targets.iter().filter_map(|name| character(name)).collect();
                let found = actor.attacks().iter().position(|it| is_named(it.name));
                Some(Order::Attack { actor, attack: place(found, "attack", &mut causes), targets })
            }
            WrittenKind::Defend { .. } => {
                let found = actor.defences().iter().position(|it| is_named(it.name));
                Some(Order::Defend { actor, defence: place(found, "defence", &mut causes) })
            }
            WrittenKind::Swap => {
                character(&self.name).map(|it| Order::Swap { actor, incoming: it })
            }
            WrittenKind::Item => {
                let item = Item::named(&self.name);
                causes.extend(item.is_none().then(|| format!("{} is no item", quoted(&self.name))));
                item.map(|item| Order::Use { actor, item })
            }
        };
        // An action that cannot be read still spends its actor's turn.
        (order.or(Some(Order::Defend { actor, defence: u8::MAX })), causes)
    }

    fn wrong_numbers(&self, order: &Order) -> Option<String> {
        let names = match (order.attack(), order.defence()) {
            (Some(_), _) => "damage, most targets and cost",
            (_, Some(_)) => "protection and cost",
            _ => return None,
        };
        let (written, right) = (self.numbers(), Self::from(order).numbers());
        (written != right).then(|| format!("{} has {names} {right}, not {written}", order.name()))
    }

    fn numbers(&self) -> String {
        match self.kind {
            WrittenKind::Attack { damage, most_targets, cost, .. } => {
                format!("{damage}, {most_targets}, {cost}")
            }
            WrittenKind::Defend { protection, cost } => format!("{protection}, {cost}"),
            WrittenKind::Item | WrittenKind::Swap => String::new(),
        }
    }
}

impl From<&Order> for Written {
    fn from(order: &Order) -> Self {
        let cost = order.cost().into();
        let kind = match order {
            Order::Attack { targets, .. } => WrittenKind::Attack {
                damage: order.attack().map_or(0, |it| it.damage.into()),
                most_targets: order.attack().map_or(0, |it| it.most_targets.into()),
                cost,
                targets: targets.iter().map(ToString::to_string).collect(),
            },
            Order::Defend { .. } => {
                let protection = order.defence().map_or(0, |it| it.protection.into());
                WrittenKind::Defend { protection, cost }
            }
            Order::Use { .. } => WrittenKind::Item,
            Order::Swap { .. } => WrittenKind::Swap,
        };
        Self { actor: order.actor().to_string(), name: order.name().to_owned(), kind }
    }
}

/// The Python tuple. The roster's names hold no quotes.
impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self { actor, name, .. }, numbers) = (self, self.numbers());
        match &self.kind {
            WrittenKind::Attack { targets, .. } => {
                let targets: Vec<_> = targets.iter().map(|target| format!("'{target}'")).collect();
                write!(f, "('{actor}', 'attack', '{name}', {numbers}, [{}])", targets.join(", "))
            }
            WrittenKind::Defend { .. } => write!(f, "('{actor}', 'defend', '{name}', {numbers})"),
            WrittenKind::Item => write!(f, "('{actor}', 'item', '{name}')"),
            WrittenKind::Swap => write!(f, "('{actor}', 'swap', '{name}')"),
        }
    }
}
