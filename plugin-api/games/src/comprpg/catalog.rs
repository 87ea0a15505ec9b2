//! The types that the roster's data fills in.

use std::fmt;

use super::protocol::{Character, Effect, Item};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    pub name: &'static str,
    /// Dealt in full to each target.
    pub damage: u32,
    pub most_targets: u32,
    pub cost: u32,
    pub can_backfire: bool,
}

impl Attack {
    pub(super) const fn risky(self) -> Self {
        Self { can_backfire: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    pub name: &'static str,
    pub protection: u32,
    pub cost: u32,
}

/// What an item does for its user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Benefit {
    Health(u32),
    Electricity(u32),
    /// More damage from each attack.
    Boost(Effect),
    /// Protection afresh on each turn.
    Guard(Effect),
}

pub(super) struct Profile {
    pub name: &'static str,
    pub health: u32,
    pub attacks: &'static [Attack],
    pub defences: &'static [Defence],
}

pub(super) struct Ware {
    pub name: &'static str,
    pub price: u32,
    pub benefit: Benefit,
}

macro_rules! characters {
    ($(
        $variant:ident $name:literal, health $health:literal,
        [$($attack:literal $damage:literal/$targets:literal/$cost:literal $($mark:ident)?),+],
        [$($defence:literal $protection:literal/$upkeep:literal),+];
    )+) => {
        /// One of the nine. Both teams may have drawn the same one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Character { $($variant),+ }

        impl Character {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub(super) const PROFILES: &[Profile] = &[$(Profile {
                name: $name,
                health: $health,
                attacks: &[$(Attack {
                    name: $attack,
                    damage: $damage,
                    most_targets: $targets,
                    cost: $cost,
                    can_backfire: false,
                }$(.$mark())?),+],
                defences: &[$(Defence { name: $defence, protection: $protection, cost: $upkeep }),+],
            }),+];
        }
    };
}

macro_rules! items {
    ($($variant:ident $name:literal, price $price:literal, $benefit:expr;)+) => {
        /// Something from the shop, good for one use.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Item { $($variant),+ }

        impl Item {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub(super) const WARES: &[Ware] =
                &[$(Ware { name: $name, price: $price, benefit: $benefit }),+];
        }
    };
}

pub(super) use {characters, items};

impl Character {
    pub fn name(self) -> &'static str {
        Self::PROFILES[self as usize].name
    }

    pub fn starting_health(self) -> u32 {
        Self::PROFILES[self as usize].health
    }

    pub fn attacks(self) -> &'static [Attack] {
        Self::PROFILES[self as usize].attacks
    }

    pub fn defences(self) -> &'static [Defence] {
        Self::PROFILES[self as usize].defences
    }

    /// The character of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name))
    }
}

impl Item {
    pub fn name(self) -> &'static str {
        Self::WARES[self as usize].name
    }

    pub fn price(self) -> u32 {
        Self::WARES[self as usize].price
    }

    pub fn benefit(self) -> Benefit {
        Self::WARES[self as usize].benefit
    }

    /// The item of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Benefit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Health(amount) => write!(f, "+{amount} health"),
            Self::Electricity(amount) => write!(f, "+{amount} electricity"),
            Self::Boost(Effect { amount, turns }) => write!(f, "+{amount} damage, {turns} turns"),
            Self::Guard(Effect { amount, turns }) => {
                write!(f, "+{amount} protection, {turns} turns")
            }
        }
    }
}
