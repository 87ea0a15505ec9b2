//! The tomb from above: floor, walls and darkness, and everything that stands in it.

use agon_games::pyramid::protocol::{Cell, Point};
use agon_games::pyramid::{GUARDIANS, HERO, Mummy, Pyramid, Raid};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::figures;
use crate::scenes::View;
use crate::theme::{self, tomb as colors};
use crate::widgets;

const LARGEST_CELL: f32 = 56.0;
/// Figures are drawn for a cell of at least this size, so that they stay legible on a small stage.
const LEAST_FIGURE: f32 = 13.0;
/// How much of the light is left on a cell that the hero cannot see now.
const DIMMED: f32 = 0.4;

/// What is drawn over the tomb on request. It is kept from match to match.
#[derive(Clone, Copy, Default)]
pub struct Overlays {
    pub ranges: bool,
    pub sight_lines: bool,
}

pub struct Tomb<'a> {
    pub painter: Painter,
    pub rect: Rect,
    cell: f32,
    before: &'a Raid,
    raid: &'a Raid,
    blend: f64,
    person: Option<usize>,
    hero_color: Color32,
}

impl<'a> Tomb<'a> {
    pub fn new(ui: &Ui, room: Rect, view: &View<'a, Pyramid>) -> Self {
        let raid = view.now.shown();
        let cells = vec2(raid.map.width() as f32, raid.map.height() as f32);
        let cell = (room.size() / cells).min_elem().clamp(0.5, LARGEST_CELL);
        let rect = Rect::from_center_size(room.center(), cells * cell);
        Self {
            painter: ui.painter_at(rect),
            rect,
            cell,
            before: if view.turn == 0 { raid } else { view.before.current() },
            raid,
            blend: view.blend.into(),
            person: view.person,
            hero_color: theme::of(ui).seat(HERO),
        }
    }

    pub fn at(&self, point: Point) -> Pos2 {
        self.rect.min + vec2(point.x as f32, point.y as f32) * self.cell
    }

    pub fn paint(&self, ui: &Ui, overlays: Overlays) {
        self.paint_ground();
        self.paint_pickups();

        let (raid, size) = (self.raid, self.cell.max(LEAST_FIGURE));
        let hero = self.between(self.before.hero, raid.hero);
        let all = (1..).zip(&raid.mummies).zip(&self.before.mummies);
        let shown = all.filter_map(|((number, now), before)| {
            let is_hidden = self.person == Some(HERO) && !raid.hero_sees(now.position);
            (!is_hidden).then(|| (number, now, self.between(before.position, now.position)))
        });
        let mummies: Vec<(usize, &Mummy, Pos2)> = shown.collect();
        for &(_, mummy, at) in &mummies {
            self.paint_senses(mummy, at, hero, overlays);
        }
        let is_sensed = raid.mummies.iter().any(|mummy| raid.senses_of(mummy).hero.is_some());
        if self.person != Some(GUARDIANS) || is_sensed {
            let aura = match () {
                _ if raid.is_hurt => Some(colors::HURT),
                _ if raid.progress.ankh_ticks > 0 => Some(colors::ANKH),
                _ => None,
            };
            figures::hero(&self.painter, hero, size, self.hero_color, aura);
        }
        let mut taken = vec![Rect::from_center_size(hero, Vec2::splat(size * 0.8))];
        for &(_, mummy, at) in &mummies {
            figures::mummy(&self.painter, at, size, color_of(mummy));
            taken.push(Rect::from_center_size(at, Vec2::splat(size * 0.8)));
        }
        for (number, mummy, at) in mummies.into_iter().filter(|it| !it.1.state.is_empty()) {
            // In a crowd there may be room only for the number, or for nothing but the tooltip.
            let names = [format!("{number} {}", mummy.state), number.to_string()];
            let label = names.iter().find_map(|name| self.paint_name(name, mummy, at, &taken));
            taken.extend(label);
            let (figure, words) = (
                Rect::from_center_size(at, Vec2::splat(size)),
                format!("Mummy {number}: {}", mummy.state),
            );
            widgets::describe(ui, figure, number, &words).on_hover_text(words);
        }
    }

    fn between(&self, before: Point, now: Point) -> Pos2 {
        self.at(before + (now - before) * self.blend)
    }

    /// How brightly a cell shows. A person who plays the hero sees nothing of what it never has.
    fn light_on(&self, cell: Cell) -> f32 {
        match self.raid.lit.is_hidden(cell) {
            false => 1.0,
            true if self.person == Some(HERO) && self.raid.explored.is_hidden(cell) => 0.0,
            true => DIMMED,
        }
    }

    fn paint_ground(&self) {
        let (map, mut mesh) = (&self.raid.map, Mesh::default());
        let snapped = |x: i32, y: i32| self.at(Point::new(x.into(), y.into())).round();
        for cell in map.cells() {
            let square =
                Rect::from_min_max(snapped(cell.x, cell.y), snapped(cell.x + 1, cell.y + 1));
            let light = self.light_on(cell);
            let mut fill = |rect, color| {
                mesh.add_colored_rect(rect, colors::NIGHT.lerp_to_gamma(color, light))
            };
            if !map.is_wall(cell) {
                fill(square, colors::FLOOR[(cell.x + cell.y) as usize % 2]);
                continue;
            }
            // The stones vary in shade, the same way on every frame.
            let shade = (cell.x * 7 + cell.y * 13 + cell.x * cell.y) as usize % colors::STONE.len();
            fill(square, colors::MORTAR);
            let joint = if self.cell >= 6.0 { 1.0 } else { 0.0 };
            let foot =
                if map.is_wall(cell.offset(0, 1)) { joint } else { (self.cell * 0.2).round() };
            fill(
                Rect::from_min_max(square.min, square.max - vec2(joint, foot)),
                colors::STONE[shade],
            );
        }
        self.painter.add(mesh);
    }

    fn paint_pickups(&self) {
        let (raid, size) = (self.raid, self.cell.max(LEAST_FIGURE));
        let place = |cell: &Cell| (self.light_on(*cell) > 0.0).then(|| self.at(cell.center()));
        let is_guardian = self.person == Some(GUARDIANS);
        if let Some(at) = place(&raid.exit).filter(|_| raid.treasure.is_none() || is_guardian) {
            figures::exit(&self.painter, at, size);
        }
        if is_guardian {
            return;
        }
        for at in raid.ankhs.iter().filter_map(place) {
            figures::ankh(&self.painter, at, size);
        }
        if let Some(at) = raid.treasure.as_ref().and_then(place) {
            figures::treasure(&self.painter, at, size);
        }
    }

    fn paint_senses(&self, mummy: &Mummy, at: Pos2, hero: Pos2, overlays: Overlays) {
        let (senses, color) = (self.raid.senses_of(mummy), color_of(mummy));
        if overlays.ranges {
            let radius = self.raid.settings.sense as f32 * self.cell;
            self.painter.circle_stroke(at, radius, (1.0, color.gamma_multiply(0.45)));
        }
        let stroke = Stroke::new(1.5, color.gamma_multiply(0.8));
        if overlays.sight_lines && senses.sees {
            self.painter.line_segment([at, hero], stroke);
        } else if overlays.sight_lines && senses.hero.is_some() {
            self.painter.extend(Shape::dashed_line(&[at, hero], stroke, 4.0, 5.0));
        }
    }

    /// Puts words right beside a mummy, if there is a spot that covers nothing in `taken`.
    fn paint_name(&self, words: &str, mummy: &Mummy, at: Pos2, taken: &[Rect]) -> Option<Rect> {
        let font = theme::strong(if self.cell < LEAST_FIGURE { 9.5 } else { theme::SMALL - 1.0 });
        let words = self.painter.layout_no_wrap(words.to_owned(), font, color_of(mummy));
        let size = words.size() + vec2(6.0, 1.0);
        let reach = (size + Vec2::splat(self.cell.max(LEAST_FIGURE))) / 2.0 + vec2(1.0, 1.0);
        let sides = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let inside = self.rect.shrink2(size / 2.0);
        let spots = sides.map(|(x, y): (i8, i8)| {
            let center = at + vec2(x.into(), y.into()) * reach;
            Rect::from_center_size(center.max(inside.min).min(inside.max), size)
        });
        let label =
            spots.into_iter().find(|it| taken.iter().all(|other| !other.intersects(*it)))?;
        self.painter.rect_filled(label, 3, colors::NIGHT.gamma_multiply(0.75));
        self.painter.galley(label.min + vec2(3.0, 0.5), words, colors::NIGHT);
        Some(label)
    }
}

/// Opaque and never too dark, so that no seat can make its mummies invisible.
fn color_of(mummy: &Mummy) -> Color32 {
    let [red, green, blue, _] = mummy.color;
    let lift = 150_u8.saturating_sub(red.max(green).max(blue));
    theme::agents_color([red + lift, green + lift, blue + lift, u8::MAX])
}
