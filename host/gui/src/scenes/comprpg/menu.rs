//! A person's battle menu. It offers what the validator offers, and shows its objections.

use agon_games::comprpg::protocol::{Character, Draft, Observation, Order};
use egui::{Rect, Ui, vec2};

use super::console::{self, Entry};
use super::field::Field;
use super::moment::Moment;
use super::words;
use crate::theme::comprpg as colors;

pub const HEIGHT: f32 = 128.0;
const HEADER_HEIGHT: f32 = 24.0;
const ROWS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Command {
    #[default]
    Attack,
    Defend,
    Item,
    Swap,
}

impl Command {
    const ALL: [(Self, &str); ROWS] = [
        (Self::Attack, "Attack"),
        (Self::Defend, "Defend"),
        (Self::Item, "Item"),
        (Self::Swap, "Swap"),
    ];

    fn of(order: &Order) -> Self {
        match order {
            Order::Attack { .. } => Self::Attack,
            Order::Defend { .. } => Self::Defend,
            Order::Use { .. } => Self::Item,
            Order::Swap { .. } => Self::Swap,
        }
    }
}

#[derive(Default)]
pub struct Menu {
    orders: Vec<Order>,
    /// `None` is the first who has no order.
    actor: Option<Character>,
    command: Command,
    /// The ways to aim the attack that was picked.
    aims: Vec<Order>,
}

/// Where the menu can point at characters.
pub struct Scenery<'a> {
    pub field: &'a Field,
    pub moment: &'a Moment<'a>,
    pub seat: usize,
}

impl Menu {
    pub fn draft<'a>(&self, seen: &'a Observation) -> Draft<'a> {
        let mut draft = seen.draft();
        self.orders.iter().for_each(|order| draft.push(order.clone()));
        draft
    }

    /// Returns the list once everyone has an order, or the person ends the turn.
    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        seen: &Observation,
        scenery: &Scenery,
    ) -> Option<Vec<Order>> {
        let draft = self.draft(seen);
        let actor = self.actor.or(draft.waiting().next())?;
        let (header, body) = rect.split_top_bottom_at_y(rect.top() + HEADER_HEIGHT);
        let (commands, options) =
            body.with_min_y(body.top() + 5.0).split_left_right_at_x(body.left() + 76.0);
        let rule = (1.0, colors::CHOSEN);
        ui.painter().hline(rect.x_range(), header.bottom() + 2.5, rule);
        ui.painter().vline(commands.right() + 3.0, commands.y_range(), rule);
        self.mark_actors(ui, scenery, actor);

        for (row, (command, label)) in Command::ALL.into_iter().enumerate() {
            let entry = Entry { is_chosen: command == self.command, ..Entry::new(label) };
            if entry.show(ui, console::cell(commands, (1, ROWS), (0, row))) {
                (self.command, self.aims) = (command, Vec::new());
            }
        }
        let options = options.with_min_x(options.left() + 7.0);
        let picked = match self.aims.is_empty() {
            true => self.options_ui(ui, options, seen, &draft, actor),
            false => self.aims_ui(ui, options, scenery),
        };
        let mut is_done = self.header_ui(ui, header, seen, &draft, actor);
        if let Some(order) = picked {
            self.orders.push(order);
            *self = Self { orders: std::mem::take(&mut self.orders), ..Self::default() };
            is_done |= self.draft(seen).waiting().next().is_none();
        }
        is_done.then(|| std::mem::take(self).orders)
    }

    /// Who is next, and the two buttons. Returns whether the person ends the turn.
    fn header_ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        seen: &Observation,
        draft: &Draft,
        actor: Character,
    ) -> bool {
        let (names, buttons) = rect.split_left_right_at_x(rect.right() - 128.0);
        let names = names.with_max_x(names.right().min(names.left() + 320.0) - 4.0);
        for (place, &who) in seen.me.active.iter().enumerate() {
            let given = draft.orders().iter().find(|order| order.actor() == who);
            let objection = given.map(|order| format!("{order}."));
            let entry = Entry { is_chosen: who == actor, objection, ..Entry::new(who.name()) };
            if entry.show(ui, console::cell(names, (2, 1), (place, 0))) {
                (self.actor, self.aims) = (Some(who), Vec::new());
            }
        }
        let (undo, end) = buttons.split_left_right_at_x(buttons.left() + 52.0);
        let is_blank = self.orders.is_empty() && self.aims.is_empty();
        if console::button(ui, undo, "Undo", is_blank.then(|| "Nothing is chosen yet.".to_owned()))
            && std::mem::take(&mut self.aims).is_empty()
        {
            self.actor = self.orders.pop().map(|order| order.actor());
        }
        console::button(ui, end.with_min_x(end.left() + 4.0), "End turn", None)
    }

    fn options_ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        seen: &Observation,
        draft: &Draft,
        actor: Character,
    ) -> Option<Order> {
        let mut candidates = draft.candidates(actor);
        candidates.retain(|order| Command::of(order) == self.command);
        // An attack is one line, however it can be aimed.
        let lines: Vec<_> = candidates.chunk_by(|a, b| a.name() == b.name()).collect();
        if lines.is_empty() {
            let first = console::cell(rect, (1, ROWS), (0, 0)).translate(vec2(15.0, 0.0));
            let place = egui::Align2::LEFT_CENTER;
            console::line(
                ui.painter(),
                first,
                place,
                "The bag is empty.",
                console::MENU_TEXT,
                colors::UNAVAILABLE,
            );
        }
        let (columns, mut picked) = (lines.len().div_ceil(ROWS), None);
        let rect = rect.with_max_x(rect.right().min(rect.left() + 420.0 * columns as f32));
        for (index, ways) in lines.into_iter().enumerate() {
            let detail = detail(seen, draft, &ways[0]).unwrap_or_default();
            let objection = words::objection(&draft.objections(&ways[0]));
            let entry = Entry { detail: &detail, objection, ..Entry::new(ways[0].name()) };
            if entry.show(ui, console::cell(rect, (columns, ROWS), (index / ROWS, index % ROWS))) {
                match ways {
                    [only] => picked = Some(only.clone()),
                    _ => self.aims = ways.to_vec(),
                }
            }
        }
        picked
    }

    /// A target is picked from the list, or on the field.
    fn aims_ui(&self, ui: &Ui, rect: Rect, scenery: &Scenery) -> Option<Order> {
        let mut picked = None;
        let rect = rect.with_max_x(rect.right().min(rect.left() + 420.0));
        for (row, order) in self.aims.iter().enumerate() {
            let line = console::cell(rect, (1, ROWS), (0, row));
            let (mut is_picked, mut is_aimed) = (false, ui.rect_contains_pointer(line));
            let label = match *order.targets() {
                [target] => {
                    let name = format!("Strike {target}");
                    let figure =
                        console::control(ui, scenery.figure(1 - scenery.seat, target), &name, true);
                    (is_picked, is_aimed) =
                        (figure.clicked(), is_aimed || console::is_lit(&figure));
                    format!("Target {target}")
                }
                _ => "Target both".to_owned(),
            };
            for &target in order.targets().iter().filter(|_| is_aimed) {
                scenery.point_at(ui, 1 - scenery.seat, target, colors::HARM);
            }
            if (Entry { detail: order.name(), ..Entry::new(&label) }).show(ui, line) || is_picked {
                picked = Some(order.clone());
            }
        }
        picked
    }

    fn mark_actors(&self, ui: &Ui, scenery: &Scenery, actor: Character) {
        scenery.point_at(ui, scenery.seat, actor, colors::GOLD);
        for order in &self.orders {
            let figure = scenery.figure(scenery.seat, order.actor());
            console::shout(
                ui.painter(),
                figure.center_bottom() - vec2(0.0, 10.0),
                order.name(),
                12.0,
                colors::GOLD,
            );
        }
    }
}

impl Scenery<'_> {
    fn figure(&self, seat: usize, who: Character) -> Rect {
        self.field.spot(self.moment, seat, who).rect()
    }

    fn point_at(&self, ui: &Ui, seat: usize, who: Character, color: egui::Color32) {
        let (figure, forward) =
            (self.figure(seat, who), vec2(if seat == 0 { 1.0 } else { -1.0 }, 0.0));
        let tip =
            figure.center() + vec2(0.0, figure.height() * 0.2) - forward * figure.width() / 2.0;
        console::triangle(ui.painter(), tip + forward * 3.0, forward * 17.0, colors::OUTLINE);
        console::triangle(ui.painter(), tip, forward * 12.0, color);
    }
}

fn detail(seen: &Observation, draft: &Draft, order: &Order) -> Option<String> {
    Some(match *order {
        Order::Attack { actor, .. } => {
            let attack = order.attack()?;
            words::attack(attack, seen.me.fighter(actor)?.damage_of(attack))
        }
        Order::Defend { .. } => words::defence(order.defence()?),
        Order::Use { item, .. } => format!("{}, {} left", item.benefit(), draft.stock(item)),
        Order::Swap { incoming, .. } => format!("{} health", seen.me.fighter(incoming)?.health),
    })
}
