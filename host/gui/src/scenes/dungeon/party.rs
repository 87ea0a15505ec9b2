//! The players: each one's character, base and plate of stats, and what the turn does to them.

use std::f32::consts::PI;
use std::sync::LazyLock;

use agon_games::dungeon::protocol::{Action, MAX_HEALTH, Outcome, Stats};
use agon_games::dungeon::{Bout, Dungeon};
use egui::emath::easing;
use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};

use super::dice::LANDED;
use super::hall::{Hall, Place};
use crate::scenes::View;
use crate::scenes::pixel_art::{Figure, Spot};
use crate::theme::{self, pixels};
use crate::widgets;

const SHEET: &str = include_str!("sprites.txt");
/// By seat.
static CHARACTERS: LazyLock<[Figure; 8]> = LazyLock::new(|| {
    ["Knight", "Wizard", "Ranger", "Barbarian", "Rogue", "Cleric", "Dwarf", "Bard"]
        .map(|name| Figure::read(SHEET, name))
});
/// By level.
static BASES: LazyLock<[Figure; 4]> =
    LazyLock::new(|| ["Camp", "Tent", "Hut", "Castle"].map(|name| Figure::read(SHEET, name)));

pub struct Party<'a> {
    pub ui: &'a Ui,
    pub hall: &'a Hall,
    pub view: &'a View<'a, Dungeon>,
    pub bout: &'a Bout,
    /// Whether the last turn belongs to the game on show.
    pub shows_turn: bool,
}

impl Party<'_> {
    pub fn paint(&self) {
        let painter = self.ui.painter_at(self.hall.rect);
        let mut back_to_front: Vec<_> = self.hall.places.iter().enumerate().collect();
        back_to_front.sort_by(|(_, a), (_, b)| a.plate.top().total_cmp(&b.plate.top()));
        for &(seat, place) in &back_to_front {
            let level = self.bout.players()[seat].base.clamp(0, 3) as usize;
            BASES[level].paint(&painter, place.base, place.faces_left, self.inks(seat, 0.0));
        }
        for &(seat, place) in &back_to_front {
            self.paint_plate(seat, place.plate);
        }
        self.paint_arrow(&painter);
        for &(seat, place) in &back_to_front {
            self.paint_character(&painter, seat, place);
        }
        if self.shows_turn && self.view.blend >= LANDED {
            for (seat, place) in back_to_front {
                self.paint_changes(&painter, seat, place.figure);
            }
        }
    }

    /// Who attacks whom in this turn, and who is hurt by it.
    fn battle(&self) -> Option<([usize; 2], Option<usize>)> {
        let (deed, _) = self.view.now.last_turn().filter(|_| self.shows_turn)?.deed?;
        let Action::Attack(target) = deed.action else { return None };
        let (attacker, target) = (usize::from(deed.by), usize::from(target));
        let hurt = match deed.outcome {
            Outcome::Won(_) => Some(target),
            Outcome::Lost(_) => Some(attacker),
            _ => None,
        };
        Some(([attacker, target], hurt))
    }

    /// How far the results of the turn have unfolded since the dice landed, from 0 to 1.
    fn aftermath(&self) -> f32 {
        ((self.view.blend - LANDED) / (1.0 - LANDED)).clamp(0.0, 1.0)
    }

    /// `flash` is how red a blow has made it.
    fn inks(&self, seat: usize, flash: f32) -> impl Fn(u8) -> egui::Color32 {
        let own = theme::of(self.ui).seat(seat);
        let stone = if self.bout.players()[seat].is_alive() { 0.0 } else { 0.8 };
        move |letter| {
            pixels::ink(letter, own)
                .lerp_to_gamma(pixels::STONE, stone)
                .lerp_to_gamma(pixels::HARM, flash)
        }
    }

    fn paint_character(&self, painter: &Painter, seat: usize, place: &Place) {
        let (mut spot, mut flash, blend) = (place.figure, 0.0, self.view.blend);
        let mut hop = 0.0;
        match self.battle() {
            Some(([attacker, target], hurt)) => {
                if seat == attacker && seat != target {
                    // It reaches its rival as the dice land, and is home again by the end.
                    let rival = &self.hall.places[target];
                    let beside =
                        rival.figure.shifted(if rival.faces_left { -11.0 } else { 11.0 }, 0.0);
                    let share =
                        if blend < LANDED { blend / LANDED } else { 1.0 - self.aftermath() };
                    spot = spot.toward(beside, easing::cubic_in_out(share));
                }
                if hurt == Some(seat) && blend >= LANDED {
                    flash = (0.8 - 1.6 * self.aftermath()).max(0.0);
                    spot = spot.shifted(1.5 * flash * (40.0 * blend).sin(), 0.0);
                }
            }
            None if self.actor() == Some(seat) => {
                hop = 2.5 * (PI * (blend / LANDED).min(1.0)).sin()
            }
            None => {}
        }
        spot.paint_shadow(painter);
        let character = &CHARACTERS[seat % CHARACTERS.len()];
        character.paint(painter, spot.shifted(0.0, -hop), place.faces_left, self.inks(seat, flash));
    }

    fn actor(&self) -> Option<usize> {
        self.view.now.last_turn().filter(|_| self.shows_turn).map(|turn| turn.seat)
    }

    /// It stays for the whole turn, so that a paused one can be read.
    fn paint_arrow(&self, painter: &Painter) {
        let Some(([attacker, target], _)) = self.battle() else { return };
        let [from, to] = [attacker, target].map(|seat| self.hall.places[seat].figure);
        let pixel = from.pixel;
        let path: Vec<Pos2> = if attacker == target {
            let round =
                |step: u8| egui::Vec2::angled(f32::from(step) * 0.14 - 4.2) * vec2(8.0, 3.0);
            (0..=38).map(|step| from.rect().center_top() + round(step) * pixel).collect()
        } else {
            let [from, to] = [from, to].map(|spot| spot.rect().center());
            // It bows away from the dice.
            let side = (to - from).normalized().rot90();
            let side = if side.dot(from.lerp(to, 0.5) - self.hall.ring.center()) < 0.0 {
                -side
            } else {
                side
            };
            let is_upright = (to.x - from.x).abs() < 1.0;
            let bow =
                if is_upright { -side * 16.0 * pixel } else { side * from.distance(to) * 0.2 };
            let point = |step: u8| {
                let share = f32::from(step) / 60.0;
                from.lerp(to, share) + bow * 4.0 * share * (1.0 - share)
            };
            let is_clear =
                |point: &Pos2| point.distance(from).min(point.distance(to)) > 8.5 * pixel;
            (0..=60).map(point).filter(is_clear).collect()
        };
        let shown = &path[..(path.len() as f32 * (self.view.blend / LANDED).min(1.0)) as usize];
        let &[.., neck, tip] = shown else { return };
        let (width, color) = ((0.7 * pixel).max(2.0), theme::of(self.ui).seat(attacker));
        let ahead = (tip - neck).normalized() * width * 2.0;
        let head = vec![tip + ahead, tip - ahead + ahead.rot90(), tip - ahead - ahead.rot90()];
        painter.line(shown.to_vec(), (width + 3.0, pixels::OUTLINE));
        painter.add(Shape::convex_polygon(head, color, Stroke::new(1.5, pixels::OUTLINE)));
        painter.line(shown.to_vec(), (width, color));
    }

    /// What the turn changed, floating over a character.
    fn paint_changes(&self, painter: &Painter, seat: usize, spot: Spot) {
        let (old, new) = (self.view.before.current().players()[seat], self.bout.players()[seat]);
        // A fatal blow may be for more than the health that was left.
        let health = match self
            .view
            .now
            .last_turn()
            .and_then(|turn| turn.deed)
            .map(|(deed, _)| deed.outcome)
        {
            Some(Outcome::Won(damage) | Outcome::Lost(damage)) if new.health < old.health => {
                -damage
            }
            _ => new.health - old.health,
        };
        let changes = [
            (health, "", if health < 0 { pixels::HARM } else { pixels::GAIN }),
            (new.strength - old.strength, " STR", pixels::GOLD),
            (new.intelligence - old.intelligence, " INT", pixels::GOLD),
            (new.base - old.base, " BASE", pixels::GOLD),
        ];
        let mut at = spot.shifted(0.0, -4.0 - 3.0 * easing::back_out(self.aftermath())).feet;
        for (change, name, color) in changes.into_iter().filter(|(change, ..)| *change != 0) {
            let size = if name.is_empty() { 10.0 + 2.0 * spot.pixel } else { 8.0 + spot.pixel };
            let words = format!("{change:+}{name}").replace('-', "−");
            let words = painter.layout_no_wrap(words, theme::strong(size), color);
            let tag = Rect::from_center_size(at, words.size()).expand2(vec2(5.0, 0.0));
            painter.rect(tag, theme::RADIUS, pixels::OUTLINE, (1.0, color), StrokeKind::Inside);
            painter.galley(at - words.size() / 2.0, words, color);
            at.y += tag.height() * 0.9;
        }
    }

    fn paint_plate(&self, seat: usize, plate: Rect) {
        let (ui, view, bout) = (self.ui, self.view, self.bout);
        let (palette, painter, stats) = (theme::of(ui), ui.painter(), bout.players()[seat]);
        let is_acting = view.awaited.or(self.actor()) == Some(seat);
        let edge = if is_acting { (2.0, palette.seat(seat)) } else { (1.0, palette.border) };
        painter.rect(plate, theme::RADIUS, palette.panel, edge, StrokeKind::Inside);

        let is_narrow = plate.width() < 124.0;
        let inside = plate.shrink2(vec2(if is_narrow { 5.0 } else { 7.0 }, 3.0));
        let (title, rest) = inside.split_top_bottom_at_fraction(0.44);
        let (bar, figures) = rest.split_top_bottom_at_y(rest.top() + 8.0);
        let (status, status_ink) = match bout.fell_in(seat) {
            Some(_) if view.now.has_failed(seat) => ("failed".to_owned(), palette.bad),
            _ if bout.is_over() => (format!("#{}", bout.place(seat)), palette.accent_text),
            Some(_) => ("out".to_owned(), palette.bad),
            None => (stats.health.to_string(), palette.good),
        };
        let font = theme::strong(if is_narrow { theme::SMALL - 1.5 } else { theme::SMALL + 0.5 });
        let status = painter.text(
            title.right_center(),
            Align2::RIGHT_CENTER,
            status,
            font.clone(),
            status_ink,
        );
        let number = painter.text(
            title.left_center(),
            Align2::LEFT_CENTER,
            seat + 1,
            font.clone(),
            palette.seat(seat),
        );
        let start = (number.right_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER);
        let ink = if stats.is_alive() { palette.text } else { palette.weak };
        widgets::cut_text(
            painter,
            start,
            status.left() - start.0.x - 3.0,
            view.label(seat),
            font,
            ink,
        );

        let (bar, share) =
            (bar.shrink2(vec2(0.0, 1.5)), |health: i32| health as f32 / MAX_HEALTH as f32);
        widgets::bar(painter, bar, 1.0, palette.border);
        if self.shows_turn {
            widgets::bar(
                painter,
                bar,
                share(view.before.current().players()[seat].health),
                palette.bad,
            );
        }
        widgets::bar(painter, bar, share(stats.health), palette.good);

        let Stats { health, strength, intelligence, base } = stats;
        let mut shown = vec![("STR", strength, Align2::LEFT_CENTER)];
        if is_narrow {
            // The base's level can be seen from its building.
            shown.push(("INT", intelligence, Align2::RIGHT_CENTER));
        } else {
            shown.extend([
                ("INT", intelligence, Align2::CENTER_CENTER),
                ("BASE", base, Align2::RIGHT_CENTER),
            ]);
        }
        for (name, value, anchor) in shown {
            let (at, font) =
                (anchor.pos_in_rect(&figures), theme::font(if is_narrow { 9.0 } else { 10.5 }));
            painter.text(at, anchor, format!("{name} {value}"), font, palette.weak);
        }
        let told = format!(
            "{}: Health {health}, Strength {strength}, Intelligence {intelligence}, Base {base}",
            view.label(seat)
        );
        widgets::describe(ui, plate, ("card", seat), &told).on_hover_text(told);
    }
}
