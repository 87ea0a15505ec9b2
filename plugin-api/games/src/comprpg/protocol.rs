//! CompRPG: what an agent is told, what it answers, and the rules that it may plan with.
//!
//! [`Draft`] lists and checks orders, and [`play_turn`] applies them as the referee does.

use serde::{Deserialize, Serialize};

pub use super::catalog::{Attack, Benefit, Defence};
pub use super::roster::{Character, Item};
pub use super::turn::play_turn;
pub use super::validate::{Cause, Draft, Problem};
use crate::{Random, Role, Values};

pub const TEAM_SIZE: usize = 5;
pub const ACTIVE_PLACES: usize = 2;
/// After this many turns each, the greater share of the team's starting health wins.
pub const MOST_TURNS: u32 = 100;
/// This many invalid lists forfeit a game.
pub const INVALID_LISTS_TO_FORFEIT: u32 = 3;
pub const BACKFIRE_CHANCE: f64 = 0.2;
pub const BACKFIRE_DAMAGE: u32 = 3;

/// CompRPG's only role.
#[derive(Clone, Copy, Debug)]
pub struct Player;

impl Role for Player {
    type Game = super::CompRpg;
    type Settings = Settings;
    type Observation = Observation;
    type Action = Action;

    const NAME: &'static str = "player";

    fn settings(values: &Values) -> Settings {
        Settings { games: values.get("games") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Games in the match, unless it plays on from a saved game: then there is one.
    pub games: u32,
}

/// Shown at setup and before each turn. When a game ends it comes once more, as a notice.
///
/// A match that plays on from a saved game may begin in [`Phase::Battle`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observation {
    /// The game of the match, from 1.
    pub game: u32,
    pub phase: Phase,
    /// 0 moves first in this game, and 1 second.
    pub player: u8,
    /// From 1. It rises when both have moved.
    pub turn: u32,
    pub me: Side,
    /// The active opponents. There are none at setup.
    pub opponents: Vec<Character>,
    /// Every list played in this game, player 0's first. A pass is an empty list.
    pub history: Vec<Vec<Deed>>,
}

impl Observation {
    /// An empty list of orders for this turn.
    pub fn draft(&self) -> Draft<'_> {
        Draft::new(&self.me, &self.opponents)
    }

    /// A valid answer, by chance.
    pub fn random_action(&self, random: &mut Random) -> Action {
        if self.phase == Phase::Setup {
            return Action::Setup(Loadout::random(&self.me, random));
        }
        let (mut draft, mut actors) = (self.draft(), self.me.active.clone());
        random.shuffle(&mut actors);
        for actor in actors {
            if let Some(order) = random.pick(&draft.legal_orders(actor)) {
                draft.push(order.clone());
            }
        }
        Action::Turn(draft.into_orders())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Answer with [`Action::Setup`].
    Setup,
    /// Answer with [`Action::Turn`].
    Battle,
    Won,
    Lost,
    Drawn,
}

/// One player's team and belongings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    pub team: Vec<Fighter>,
    /// Empty at setup. A defeated character leaves it, and is not replaced.
    pub active: Vec<Character>,
    pub money: u32,
    pub electricity: u32,
    pub starting_electricity: u32,
    pub items: Vec<Item>,
    pub invalid_lists: u32,
}

impl Side {
    pub fn fighter(&self, character: Character) -> Option<&Fighter> {
        self.team.iter().find(|fighter| fighter.character == character)
    }

    pub fn fighter_mut(&mut self, character: Character) -> Option<&mut Fighter> {
        self.team.iter_mut().find(|fighter| fighter.character == character)
    }

    pub fn active_fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.active.iter().filter_map(|&character| self.fighter(character))
    }

    /// Those who are not active, the defeated included.
    pub fn bench(&self) -> impl Iterator<Item = &Fighter> {
        self.team.iter().filter(|fighter| !self.active.contains(&fighter.character))
    }

    pub fn health(&self) -> u32 {
        self.team.iter().map(|fighter| fighter.health).sum()
    }

    pub fn starting_health(&self) -> u32 {
        self.team.iter().map(|fighter| fighter.character.starting_health()).sum()
    }
}

/// A character on a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub character: Character,
    /// 0 is defeated.
    pub health: u32,
    /// Absorbs damage. What is left lapses when the owner's next list is played.
    pub protection: u32,
    /// Adds to the damage of its attacks.
    pub boost: Option<Effect>,
    /// Gives protection afresh on each turn.
    pub guard: Option<Effect>,
}

impl Fighter {
    pub fn new(character: Character) -> Self {
        let health = character.starting_health();
        Self { character, health, protection: 0, boost: None, guard: None }
    }

    pub fn is_defeated(&self) -> bool {
        self.health == 0
    }

    /// What an attack of its own would deal to each target now.
    pub fn damage_of(&self, attack: &Attack) -> u32 {
        attack.damage + self.boost.map_or(0, |boost| boost.amount)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub amount: u32,
    /// How many more of the owner's turns it covers.
    pub turns: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Setup(Loadout),
    /// At most one order for each active character, played in this order. An empty list passes.
    Turn(Vec<Order>),
}

/// Who starts, and what is bought.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    /// Two of the team.
    pub active: Vec<Character>,
    pub items: Vec<Item>,
}

impl Loadout {
    pub fn price(&self) -> u32 {
        self.items.iter().map(|item| item.price()).sum()
    }

    fn random(side: &Side, random: &mut Random) -> Self {
        let mut active: Vec<_> = side.team.iter().map(|fighter| fighter.character).collect();
        random.shuffle(&mut active);
        active.truncate(ACTIVE_PLACES);
        let mut loadout = Self { active, items: Vec::new() };
        for _ in 0..Item::ALL.len() {
            let fits = |item: &&Item| loadout.price() + item.price() <= side.money;
            loadout.items.extend(random.pick(Item::ALL).filter(fits));
        }
        loadout
    }
}

/// What one character does in a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// `attack` is a place in [`Character::attacks`].
    Attack {
        actor: Character,
        attack: u8,
        targets: Vec<Character>,
    },
    /// `defence` is a place in [`Character::defences`].
    Defend {
        actor: Character,
        defence: u8,
    },
    Use {
        actor: Character,
        item: Item,
    },
    Swap {
        actor: Character,
        incoming: Character,
    },
}

impl Order {
    pub fn actor(&self) -> Character {
        let (Self::Attack { actor, .. }
        | Self::Defend { actor, .. }
        | Self::Use { actor, .. }
        | Self::Swap { actor, .. }) = self;
        *actor
    }

    /// The attack, if this is one and the actor has it.
    pub fn attack(&self) -> Option<&'static Attack> {
        let Self::Attack { actor, attack, .. } = self else { return None };
        actor.attacks().get(usize::from(*attack))
    }

    /// The defence, if this is one and the actor has it.
    pub fn defence(&self) -> Option<&'static Defence> {
        let Self::Defend { actor, defence } = self else { return None };
        actor.defences().get(usize::from(*defence))
    }

    pub fn targets(&self) -> &[Character] {
        if let Self::Attack { targets, .. } = self { targets } else { &[] }
    }

    /// The electricity that it takes.
    pub fn cost(&self) -> u32 {
        self.attack().map(|it| it.cost).or(self.defence().map(|it| it.cost)).unwrap_or(0)
    }

    /// The electricity that it gives.
    pub fn charge(&self) -> u32 {
        let Self::Use { item, .. } = self else { return 0 };
        if let Benefit::Electricity(amount) = item.benefit() { amount } else { 0 }
    }
}

/// An order that was played, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    pub order: Order,
    /// The health that each target of an attack lost.
    pub dealt: Vec<u32>,
    pub backfired: bool,
}
