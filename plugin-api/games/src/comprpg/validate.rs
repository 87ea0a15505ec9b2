//! The one validator. The referee, the `validate` tool, a person's menu and the agents' lists of
//! legal orders all ask a [`Draft`].

use std::fmt;

use super::protocol::{ACTIVE_PLACES, Character, Item, Loadout, Order, Side};

/// A list of orders in the making, which knows what the orders so far leave to spend.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    side: &'a Side,
    opponents: &'a [Character],
    orders: Vec<Order>,
    electricity: u32,
}

/// Why an order or a loadout is invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    NotOnTeam(Character),
    NotActive(Character),
    AlreadyActed(Character),
    NoSuchMove(Character),
    Unaffordable {
        cost: u32,
        electricity: u32,
    },
    TargetCount {
        given: usize,
        most: u32,
    },
    RepeatedTarget(Character),
    TargetNotActive(Character),
    ItemNotOwned(Item),
    ItemUsedUp(Item),
    IncomingDefeated(Character),
    IncomingActive(Character),
    IncomingSwappedOut(Character),
    IncomingActs(Character),
    StarterCount,
    TooDear {
        price: u32,
        money: u32,
    },
    /// An action in text has a name, number or form that the game does not have.
    #[doc(hidden)]
    Miswritten(String),
}

/// What is wrong with one order of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The order's place in the list, from 1.
    pub position: usize,
    pub cause: Cause,
}

impl<'a> Draft<'a> {
    /// An empty list for `side`, facing these active opponents.
    pub fn new(side: &'a Side, opponents: &'a [Character]) -> Self {
        Self { side, opponents, orders: Vec::new(), electricity: side.electricity }
    }

    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    pub fn into_orders(self) -> Vec<Order> {
        self.orders
    }

    /// What the orders so far leave.
    pub fn electricity(&self) -> u32 {
        self.electricity
    }

    /// How many of an item the orders so far leave.
    pub fn stock(&self, item: Item) -> usize {
        let uses = |order: &&Order| matches!(order, Order::Use { item: used, .. } if *used == item);
        let owned = self.side.items.iter().filter(|&&owned| owned == item).count();
        owned.saturating_sub(self.orders.iter().filter(uses).count())
    }

    /// The active characters that have no order yet.
    pub fn waiting(&self) -> impl Iterator<Item = Character> {
        self.side.active.iter().copied().filter(|&actor| !self.has_acted(actor))
    }

    /// Adds an order, valid or not. What cannot be paid for or is not owned changes no electricity.
    pub fn push(&mut self, order: Order) {
        if matches!(order, Order::Use { item, .. } if self.stock(item) > 0) {
            self.electricity += order.charge();
        }
        self.electricity = self.electricity.checked_sub(order.cost()).unwrap_or(self.electricity);
        self.orders.push(order);
    }

    /// Everything wrong with `order` as the next in the list.
    pub fn objections(&self, order: &Order) -> Vec<Cause> {
        let (mut causes, actor) = (Vec::new(), order.actor());
        if self.side.fighter(actor).is_none() {
            causes.push(Cause::NotOnTeam(actor));
        } else if !self.side.active.contains(&actor) {
            causes.push(Cause::NotActive(actor));
        }
        if self.has_acted(actor) {
            causes.push(Cause::AlreadyActed(actor));
        }
        match *order {
            Order::Attack { .. } | Order::Defend { .. } => self.check_move(order, &mut causes),
            Order::Use { item, .. } if !self.side.items.contains(&item) => {
                causes.push(Cause::ItemNotOwned(item));
            }
            Order::Use { item, .. } if self.stock(item) == 0 => {
                causes.push(Cause::ItemUsedUp(item));
            }
            Order::Use { .. } => {}
            Order::Swap { incoming, .. } => causes.extend(self.check_incoming(incoming)),
        }
        causes
    }

    /// Everything wrong with `orders` as the rest of the list.
    pub fn problems(self, orders: &[Order]) -> Vec<Problem> {
        self.review(orders.iter().map(|order| (Some(order.clone()), Vec::new())).collect())
    }

    /// The same for actions from text: each is an order, as far as it could be read, and the
    /// causes found in reading it.
    pub(super) fn review(mut self, entries: Vec<(Option<Order>, Vec<Cause>)>) -> Vec<Problem> {
        let actors: Vec<_> = entries.iter().map(|it| it.0.as_ref().map(Order::actor)).collect();
        let mut problems = Vec::new();
        for (index, (order, mut causes)) in entries.into_iter().enumerate() {
            if let Some(order) = order {
                let was_misread = !causes.is_empty();
                // Reading has named such a move, or the targets that it dropped, more exactly.
                let is_echo = |cause: &Cause| {
                    matches!(cause, Cause::NoSuchMove(_) | Cause::TargetCount { given: 0, .. })
                };
                let objections = self.objections(&order).into_iter();
                causes.extend(objections.filter(|cause| !(was_misread && is_echo(cause))));
                if let Order::Swap { incoming, .. } = order
                    && self.check_incoming(incoming).is_none()
                    && actors[index..].contains(&Some(incoming))
                {
                    causes.push(Cause::IncomingActs(incoming));
                }
                self.push(order);
            }
            problems.extend(causes.into_iter().map(|cause| Problem { position: index + 1, cause }));
        }
        problems
    }

    /// Every order that a menu would show for `actor`, valid now or not.
    pub fn candidates(&self, actor: Character) -> Vec<Order> {
        let mut orders = Vec::new();
        for (attack, numbers) in (0..).zip(actor.attacks()) {
            let alone = self.opponents.iter().map(|&target| vec![target]);
            let together = (2..=numbers.most_targets as usize).contains(&self.opponents.len());
            let sets = together.then(|| self.opponents.to_vec()).into_iter().chain(alone);
            orders.extend(sets.map(|targets| Order::Attack { actor, attack, targets }));
        }
        let defences = 0..actor.defences().len() as u8;
        orders.extend(defences.map(|defence| Order::Defend { actor, defence }));
        let owned = Item::ALL.iter().filter(|item| self.side.items.contains(item));
        orders.extend(owned.map(|&item| Order::Use { actor, item }));
        orders.extend(self.side.bench().map(|it| Order::Swap { actor, incoming: it.character }));
        orders
    }

    /// The orders that `actor` may be given next.
    pub fn legal_orders(&self, actor: Character) -> Vec<Order> {
        let mut orders = self.candidates(actor);
        orders.retain(|order| self.objections(order).is_empty());
        orders
    }

    /// Every valid list that begins with the orders so far, the shortest first.
    pub fn legal_lists(&self) -> Vec<Vec<Order>> {
        let mut lists = vec![self.orders.clone()];
        for order in self.waiting().flat_map(|actor| self.legal_orders(actor)) {
            let mut longer = self.clone();
            longer.push(order);
            lists.extend(longer.legal_lists());
        }
        lists.sort_by_key(Vec::len);
        lists
    }

    fn has_acted(&self, character: Character) -> bool {
        self.orders.iter().any(|order| order.actor() == character)
    }

    fn check_move(&self, order: &Order, causes: &mut Vec<Cause>) {
        if order.attack().is_none() && order.defence().is_none() {
            causes.push(Cause::NoSuchMove(order.actor()));
        }
        if order.cost() > self.electricity {
            causes.push(Cause::Unaffordable { cost: order.cost(), electricity: self.electricity });
        }
        let targets = order.targets();
        if let Some(most) = order.attack().map(|attack| attack.most_targets)
            && !(1..=most as usize).contains(&targets.len())
        {
            causes.push(Cause::TargetCount { given: targets.len(), most });
        }
        for (index, &target) in targets.iter().enumerate() {
            match targets[..index].iter().filter(|&&earlier| earlier == target).take(2).count() {
                0 if !self.opponents.contains(&target) => {
                    causes.push(Cause::TargetNotActive(target));
                }
                1 => causes.push(Cause::RepeatedTarget(target)),
                _ => {}
            }
        }
    }

    fn check_incoming(&self, incoming: Character) -> Option<Cause> {
        let swaps = || {
            self.orders.iter().filter_map(|order| match *order {
                Order::Swap { actor, incoming } => Some((actor, incoming)),
                _ => None,
            })
        };
        let Some(fighter) = self.side.fighter(incoming) else {
            return Some(Cause::NotOnTeam(incoming));
        };
        if fighter.is_defeated() {
            Some(Cause::IncomingDefeated(incoming))
        } else if swaps().any(|(left, _)| left == incoming) {
            Some(Cause::IncomingSwappedOut(incoming))
        } else if self.side.active.contains(&incoming) || swaps().any(|(_, came)| came == incoming)
        {
            Some(Cause::IncomingActive(incoming))
        } else {
            self.has_acted(incoming).then_some(Cause::IncomingActs(incoming))
        }
    }
}

impl Loadout {
    /// Everything wrong with this as the setup of `side`.
    pub fn objections(&self, side: &Side) -> Vec<Cause> {
        let strangers = self.active.iter().filter(|&&it| side.fighter(it).is_none());
        let mut causes: Vec<_> = strangers.map(|&it| Cause::NotOnTeam(it)).collect();
        if self.active.len() != ACTIVE_PLACES || self.active[0] == self.active[1] {
            causes.push(Cause::StarterCount);
        }
        if self.price() > side.money {
            causes.push(Cause::TooDear { price: self.price(), money: side.money });
        }
        causes
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotOnTeam(who) => write!(f, "{who} is not on the team"),
            Self::NotActive(who) => write!(f, "{who} was not active at the start of the turn"),
            Self::AlreadyActed(who) => write!(f, "{who} has already acted"),
            Self::NoSuchMove(who) => write!(f, "{who} has no move of that number"),
            Self::Unaffordable { cost, electricity } => {
                write!(f, "it costs {cost} electricity, and the team has {electricity}")
            }
            Self::TargetCount { given, most: 1 } => write!(f, "it takes 1 target, not {given}"),
            Self::TargetCount { given, most } => {
                write!(f, "it takes 1 to {most} targets, not {given}")
            }
            Self::RepeatedTarget(who) => write!(f, "{who} is a target more than once"),
            Self::TargetNotActive(who) => write!(f, "the target {who} is not an active opponent"),
            Self::ItemNotOwned(item) => write!(f, "the team owns no {item}"),
            Self::ItemUsedUp(item) => write!(f, "an earlier action used the last {item}"),
            Self::IncomingDefeated(who) => write!(f, "{who} is defeated and cannot come in"),
            Self::IncomingActive(who) => write!(f, "{who} is already active"),
            Self::IncomingSwappedOut(who) => write!(f, "{who} was swapped out this turn"),
            Self::IncomingActs(who) => write!(f, "{who} cannot both come in and act this turn"),
            Self::StarterCount => write!(f, "two different characters must start"),
            Self::TooDear { price, money } => {
                write!(f, "the items cost {price}, and the team has {money}")
            }
            Self::Miswritten(cause) => f.write_str(cause),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "action {}: {}", self.position, self.cause)
    }
}
