//! Turns and endings in plain words.

use std::fmt;

use super::protocol::{BACKFIRE_DAMAGE, Deed, Order};
use super::text::{Written, WrittenKind};
use super::{Ending, Reason};

/// One list as sentences. A pass gives `None`.
pub fn describe_turn(deeds: &[Deed]) -> Option<String> {
    let sentences: Vec<_> = deeds.iter().map(|deed| format!("{deed}.")).collect();
    (!deeds.is_empty()).then(|| sentences.join(" "))
}

impl Order {
    /// The name of its move, item or incoming character.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Attack { .. } => self.attack().map_or("an unknown attack", |it| it.name),
            Self::Defend { .. } => self.defence().map_or("an unknown defence", |it| it.name),
            Self::Use { item, .. } => item.name(),
            Self::Swap { incoming, .. } => incoming.name(),
        }
    }
}

impl Written {
    pub fn in_words(&self) -> String {
        let Self { actor, name, kind } = self;
        match kind {
            WrittenKind::Attack { targets, .. } => {
                format!("{actor} uses {name} on {}", targets.join(" and "))
            }
            WrittenKind::Defend { .. } => format!("{actor} defends with {name}"),
            WrittenKind::Item => format!("{actor} uses {name}"),
            WrittenKind::Swap => format!("{actor} makes way for {name}"),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Written::from(self).in_words())
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let order = &self.order;
        if order.attack().is_none() {
            return order.fmt(f);
        }
        let hits = order.targets().iter().zip(&self.dealt);
        let hits: Vec<_> = hits.map(|(target, dealt)| format!("{dealt} to {target}")).collect();
        write!(f, "{}'s {} deals {}", order.actor(), order.name(), hits.join(" and "))?;
        if self.backfired {
            write!(f, ", and backfires for {BACKFIRE_DAMAGE}")?;
        }
        Ok(())
    }
}

impl Ending {
    /// A sentence, given what to call each player.
    pub fn describe(&self, name_of: impl Fn(usize) -> String) -> String {
        let how = match self.reason {
            Reason::Knockout => "by knockout",
            Reason::Forfeit => "by forfeit",
            Reason::TurnLimit => "on health at the turn limit",
        };
        match self.winner {
            Some(winner) => format!("{} wins {how}.", name_of(winner)),
            None => format!("It is a draw {how}."),
        }
    }
}
