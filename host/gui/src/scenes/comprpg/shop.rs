//! A person's setup: pick the two who start, and buy items.

use agon_games::comprpg::CompRpg;
use agon_games::comprpg::protocol::{ACTIVE_PLACES, Cause, Character, Item, Loadout, Observation};
use egui::{Align2, Rect, StrokeKind, Ui, WidgetInfo, vec2};

use super::console::{self, GAP};
use super::sprite::{self, Spot};
use super::{hud, words};
use crate::scenes::View;
use crate::theme::{self, comprpg as colors};
use crate::widgets;

const TITLE_HEIGHT: f32 = 24.0;
const FOOTER_HEIGHT: f32 = 30.0;
const LARGEST: egui::Vec2 = vec2(780.0, 560.0);

#[derive(Default)]
pub struct Shop {
    loadout: Loadout,
    /// Whose moves are listed.
    studied: Option<Character>,
}

impl Shop {
    /// Returns the loadout when the person is ready.
    pub fn show(
        &mut self,
        ui: &Ui,
        stage: Rect,
        view: &View<CompRpg>,
        seen: &Observation,
    ) -> Option<Loadout> {
        let rect = Rect::from_center_size(stage.center(), stage.size().min(LARGEST));
        let (party, wares) = rect.split_top_bottom_at_fraction(0.55);
        self.party_ui(
            ui,
            console::window(ui.painter(), party.with_max_y(party.bottom() - GAP)),
            seen,
        );

        let wares = console::window(ui.painter(), wares);
        let left = seen.me.money.saturating_sub(self.loadout.price());
        let wares = titled(ui, wares, "Shop", &format!("{left} of {} money left", seen.me.money));
        let (shelves, footer) = wares.split_top_bottom_at_y(wares.bottom() - FOOTER_HEIGHT - 2.0);
        for (index, &item) in Item::ALL.iter().enumerate() {
            let shelf =
                console::cell(shelves.expand2(vec2(6.0, 0.0)), (2, 3), (index % 2, index / 2));
            self.item_ui(ui, shelf.shrink2(vec2(6.0, 1.0)), seen, item);
        }
        let order = if seen.player == 0 { "first" } else { "second" };
        let facts = format!("{} electricity · You move {order}", seen.me.electricity);
        console::line(ui.painter(), footer, Align2::LEFT_CENTER, &facts, 12.0, colors::FAINT);
        let go =
            Align2::RIGHT_CENTER.align_size_within_rect(vec2(100.0, FOOTER_HEIGHT - 2.0), footer);
        if let Some(shell) = view.shell {
            hud::save_button_ui(ui, go.translate(vec2(-go.width() - GAP, 0.0)), view, shell);
        }
        let objection = words::objection(&self.loadout.objections(&seen.me));
        console::button(ui, go, "To battle", objection).then(|| std::mem::take(self).loadout)
    }

    fn party_ui(&mut self, ui: &Ui, rect: Rect, seen: &Observation) {
        let chosen = format!("{} of {ACTIVE_PLACES} chosen", self.loadout.active.len());
        let rect = titled(ui, rect, "Choose two to start", &chosen);
        let (cards, moves) = rect.split_top_bottom_at_fraction(0.58);
        for (place, fighter) in seen.me.team.iter().enumerate() {
            let card = console::cell(cards, (seen.me.team.len(), 1), (place, 0));
            self.card_ui(ui, card.shrink(2.0), fighter.character);
        }
        let Some(who) = self.studied.or(seen.me.team.first().map(|it| it.character)) else {
            return;
        };
        let moves = moves.with_min_y(moves.top() + 3.0);
        let (name, moves) = moves.split_left_right_at_x(moves.left() + 112.0);
        console::line(ui.painter(), name, Align2::LEFT_TOP, who.name(), 11.5, colors::GOLD);
        console::paragraph(ui.painter(), moves, &words::moves(who), colors::TEXT);
    }

    fn card_ui(&mut self, ui: &Ui, card: Rect, who: Character) {
        let (painter, active) = (ui.painter(), &mut self.loadout.active);
        let response = console::control(ui, card, who.name(), true);
        let is_chosen = active.contains(&who);
        response.widget_info(|| {
            WidgetInfo::selected(egui::Role::CheckBox, true, is_chosen, who.name())
        });
        if response.clicked() {
            active.retain(|&it| it != who);
            active.extend((!is_chosen).then_some(who));
            active.drain(..active.len().saturating_sub(ACTIVE_PLACES));
        }
        if console::is_lit(&response) {
            self.studied = Some(who);
        }
        let edge = match is_chosen {
            true => (2.5, colors::GOLD),
            false => (1.0, if console::is_lit(&response) { colors::TEXT } else { colors::CHOSEN }),
        };
        let fill = if is_chosen { colors::CHOSEN } else { colors::TROUGH };
        painter.rect(card, 5, fill, edge, StrokeKind::Inside);

        let (picture, label) = card.shrink(3.0).split_top_bottom_at_y(card.bottom() - 44.0);
        let pixel = (picture.size().min_elem() / sprite::SIZE as f32).floor().max(2.0);
        sprite::paint(
            painter,
            who,
            Spot { feet: picture.center_bottom(), pixel },
            false,
            sprite::UNTINTED,
        );
        let (first, second) = who.name().split_once(' ').unwrap_or_default();
        let health = if is_chosen {
            "starts".to_owned()
        } else {
            format!("{} health", who.starting_health())
        };
        let lines = [
            (first, colors::TEXT),
            (second, colors::TEXT),
            (&health, if is_chosen { colors::GOLD } else { colors::HEALTH }),
        ];
        for (row, (text, color)) in lines.into_iter().enumerate() {
            console::line(
                painter,
                console::cell(label, (1, 3), (0, row)),
                Align2::CENTER_CENTER,
                text,
                11.5,
                color,
            );
        }
    }

    fn item_ui(&mut self, ui: &Ui, shelf: Rect, seen: &Observation, item: Item) {
        ui.painter().rect_filled(shelf.expand2(vec2(4.0, -1.0)), 5, colors::PLATE);
        let (label, controls) = shelf.split_left_right_at_x(shelf.right() - 62.0);
        let (painter, middle) = (ui.painter(), label.center().y);
        console::line(
            painter,
            label.with_max_y(middle),
            Align2::LEFT_BOTTOM,
            item.name(),
            12.5,
            colors::TEXT,
        );
        let price = item.price().to_string();
        let price = console::line(
            painter,
            label.with_min_y(middle),
            Align2::LEFT_TOP,
            &price,
            11.0,
            colors::GOLD,
        );
        let (at, room) = (price.right_top() + vec2(5.0, 0.0), label.right() - price.right() - 5.0);
        let benefit = item.benefit().to_string();
        widgets::cut_text(
            painter,
            (at, Align2::LEFT_TOP),
            room,
            &benefit,
            theme::font(11.0),
            colors::FAINT,
        );
        console::caption(ui, label, &format!("{item}: {benefit}, for {} money", item.price()));

        let controls = Rect::from_center_size(controls.center(), vec2(controls.width(), 22.0));
        let [less, count, more] =
            [0, 1, 2].map(|column| console::cell(controls, (3, 1), (column, 0)));
        let bought = self.loadout.items.iter().filter(|&&it| it == item).count();
        console::line(
            painter,
            count,
            Align2::CENTER_CENTER,
            &bought.to_string(),
            13.0,
            colors::TEXT,
        );
        let mut larger = self.loadout.clone();
        larger.items.push(item);
        let mut causes = larger.objections(&seen.me);
        causes.retain(|cause| matches!(cause, Cause::TooDear { .. }));
        if console::button_named(ui, more, "+", &format!("Buy {item}"), words::objection(&causes)) {
            self.loadout = larger;
        }
        let last = self.loadout.items.iter().rposition(|&it| it == item);
        let objection = last.is_none().then(|| "None is bought.".to_owned());
        if console::button_named(ui, less, "−", &format!("Put back {item}"), objection)
            && let Some(last) = last
        {
            self.loadout.items.remove(last);
        }
    }
}

/// Writes a window's title and tally, and returns the room below them.
fn titled(ui: &Ui, rect: Rect, title: &str, tally: &str) -> Rect {
    let (top, rest) = rect.split_top_bottom_at_y(rect.top() + TITLE_HEIGHT);
    console::line(ui.painter(), top, Align2::LEFT_CENTER, title, theme::BODY + 1.0, colors::TEXT);
    let taken = console::line(
        ui.painter(),
        top,
        Align2::RIGHT_CENTER,
        tally,
        theme::BODY - 1.0,
        colors::GOLD,
    );
    console::caption(ui, taken, tally);
    rest
}
