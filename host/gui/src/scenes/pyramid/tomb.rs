//! The tomb from above: floor, walls and darkness, and everything that stands in it.

use agon_games::pyramid::protocol::{Cell, Point};
use agon_games::pyramid::{GUARDIANS, HERO, Mummy, Pyramid, Raid};
use egui::{
    Color32, CursorIcon, Mesh, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::figures::{self, Kind};
use super::sounds::STEP_TICKS;
use crate::scenes::pixel_art::Spot;
use crate::scenes::{Pick, View, brush};
use crate::theme::{self, tomb as colors};

const LARGEST_CELL: f32 = 56.0;
const CLOSE_UP_CELL: f32 = 40.0;
/// Smaller stones have no carvings.
const LEAST_CARVED: f32 = 14.0;
/// How much of the light is left on a cell that the hero cannot see now.
const DIMMED: f32 = 0.4;

/// The signs on some stones, each as three cuts: left, top, width and height, in ninths of a stone.
const CARVINGS: [[[u8; 4]; 3]; 4] = [
    [[4, 1, 1, 5], [2, 3, 5, 1], [3, 1, 3, 1]],
    [[2, 2, 5, 1], [4, 3, 1, 1], [2, 5, 3, 1]],
    [[2, 1, 1, 5], [4, 2, 1, 4], [6, 1, 1, 5]],
    [[2, 5, 5, 1], [3, 3, 3, 1], [4, 1, 1, 1]],
];

/// What is drawn over the tomb on request. It is kept from match to match.
#[derive(Clone, Copy, Default)]
pub struct Overlays {
    pub close_up: bool,
    pub ranges: bool,
    pub sight_lines: bool,
}

pub struct Tomb<'a> {
    pub painter: Painter,
    /// The part of the tomb that is on show.
    pub frame: Rect,
    /// The whole of it.
    rect: Rect,
    overlays: Overlays,
    cell: f32,
    before: &'a Raid,
    raid: &'a Raid,
    blend: f64,
    person: Option<usize>,
    hero_color: Color32,
}

impl<'a> Tomb<'a> {
    pub fn new(ui: &Ui, room: Rect, view: &View<'a, Pyramid>, overlays: Overlays) -> Self {
        let raid = view.now.shown();
        let before = if view.turn == 0 { raid } else { view.before.current() };
        let cells = vec2(raid.map.width() as f32, raid.map.height() as f32);
        let cell = (room.size() / cells).min_elem().clamp(0.5, LARGEST_CELL);
        // Following the hero would tell a person who plays the mummies where it is.
        let follows = overlays.close_up && view.person != Some(GUARDIANS);
        let cell = if follows { cell.max(CLOSE_UP_CELL) } else { cell };
        let hero = before.hero + (raid.hero - before.hero) * f64::from(view.blend);
        let slack = ((cells * cell - room.size()) / 2.0).max(Vec2::ZERO);
        let shift =
            ((cells / 2.0 - vec2(hero.x as f32, hero.y as f32)) * cell).clamp(-slack, slack);
        let rect = Rect::from_center_size(room.center() + shift.round(), cells * cell);
        let frame = rect.intersect(room);
        Self {
            // A figure by the top wall is taller than that.
            painter: ui.painter_at(if follows { frame } else { room.expand(4.0) }),
            frame,
            rect,
            overlays,
            cell,
            before,
            raid,
            blend: view.blend.into(),
            person: view.person,
            hero_color: theme::of(ui).seat(HERO),
        }
    }

    pub fn at(&self, point: Point) -> Pos2 {
        self.rect.min + vec2(point.x as f32, point.y as f32) * self.cell
    }

    /// `marked` is the number of a mummy to ring. Returns a figure that was clicked.
    pub fn paint(&self, ui: &Ui, marked: Option<usize>) -> Option<Pick> {
        let raid = self.raid;
        let hero = self.between(self.before.hero, raid.hero);
        let is_sensed = raid.mummies.iter().any(|mummy| raid.senses_of(mummy).hero.is_some());
        let shows_hero = self.person != Some(GUARDIANS) || is_sensed;
        self.paint_ground();
        if shows_hero {
            let reach = Vec2::splat((5.0 * self.cell).max(50.0));
            brush::glow(&self.painter.with_clip_rect(self.frame), hero, reach, colors::TORCHLIGHT);
        }
        self.paint_pickups();

        let all = (1..).zip(&raid.mummies).zip(&self.before.mummies);
        let shown = all.filter_map(|((number, now), before)| {
            let is_hidden = self.person == Some(HERO) && !raid.hero_sees(now.position);
            let at = self.between(before.position, now.position);
            (!is_hidden).then_some((number, now, at, before.position != now.position))
        });
        let mut mummies: Vec<(usize, &Mummy, Pos2, bool)> = shown.collect();
        mummies.sort_by(|a, b| a.2.y.total_cmp(&b.2.y));
        let (mut taken, mut pick) = (Vec::new(), None);
        for &(_, mummy, at, _) in &mummies {
            self.paint_senses(mummy, at, hero);
        }
        for &(number, mummy, at, is_moving) in &mummies {
            let spot = figures::spot(at, self.cell);
            if marked == Some(number) {
                let ring = (2.0, theme::of(ui).accent);
                self.painter.circle_stroke(spot.rect().center(), 10.5 * spot.pixel, ring);
            }
            let is_mirrored = is_moving && self.is_on_left_foot(number);
            figures::paint_walker(&self.painter, Kind::Mummy, spot, color_of(mummy), is_mirrored);
            taken.push(spot.rect().shrink(2.0 * spot.pixel));
            if self.is_clicked(ui, spot, number, format!("Mummy {number}: {}", mummy.state)) {
                pick = Some(Pick { seat: GUARDIANS, number: Some(number) });
            }
        }
        if shows_hero {
            let spot = figures::spot(hero, self.cell);
            self.paint_hero(spot);
            taken.push(spot.rect().shrink(2.0 * spot.pixel));
            if self.is_clicked(ui, spot, 0, "The hero".to_owned()) {
                pick = Some(Pick { seat: HERO, number: None });
            }
        }
        for (number, mummy, at, _) in mummies {
            if !mummy.state.is_empty() && self.frame.contains(at) {
                // In a crowd there may be room only for the number, or for nothing but the tooltip.
                let names = [format!("{number} {}", mummy.state), number.to_string()];
                let figure = figures::spot(at, self.cell).rect();
                let label =
                    names.iter().find_map(|name| self.paint_name(name, mummy, figure, &taken));
                taken.extend(label);
            }
        }
        pick
    }

    fn paint_hero(&self, spot: Spot) {
        let raid = self.raid;
        let aura = match () {
            _ if raid.is_hurt => Some(colors::HURT),
            _ if raid.progress.ankh_ticks > 0 => Some(colors::ANKH),
            _ => None,
        };
        if let Some(aura) = aura {
            let center = spot.rect().center();
            self.painter.circle(center, 11.0 * spot.pixel, aura.gamma_multiply(0.3), (1.5, aura));
        }
        let is_in_stride = raid.hero != self.before.hero && self.is_on_left_foot(0);
        let spot = spot.shifted(0.0, if is_in_stride { -1.0 } else { 0.0 });
        let faces_left = raid.hero.x < self.before.hero.x - 0.01;
        figures::paint_walker(&self.painter, Kind::Explorer, spot, self.hero_color, faces_left);
    }

    /// Each walker is out of step with the next.
    fn is_on_left_foot(&self, number: usize) -> bool {
        ((self.raid.progress.tick + 3 * number as u32) / STEP_TICKS).is_multiple_of(2)
    }

    /// It takes no focus, so that the keys go on working after a click.
    fn is_clicked(&self, ui: &Ui, spot: Spot, number: usize, words: String) -> bool {
        let figure = spot.rect().intersect(self.painter.clip_rect());
        if !figure.is_positive() {
            return false;
        }
        let response = ui.interact(figure, ui.scope_id().with(("figure", number)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &words));
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        response.on_hover_text(format!("{words}. Click to inspect it.")).clicked()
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
            if !self.frame.intersects(square) {
                continue;
            }
            let (light, chance) = (self.light_on(cell), brush::scatter(cell.x, cell.y));
            let mut fill = |rect, color| {
                mesh.add_colored_rect(rect, colors::NIGHT.lerp_to_gamma(color, light))
            };
            if !map.is_wall(cell) {
                fill(square, colors::FLOOR[(cell.x + cell.y) as usize % 2]);
                if map.is_wall(cell.offset(0, -1)) {
                    let shadow = square.with_max_y(square.top() + (self.cell * 0.25).round());
                    fill(shadow, colors::FLOOR[1].lerp_to_gamma(colors::NIGHT, 0.45));
                }
                continue;
            }
            let shade = (chance * 97.0) as usize % colors::STONE.len();
            fill(square, colors::MORTAR);
            let joint = if self.cell >= 6.0 { 1.0 } else { 0.0 };
            let foot =
                if map.is_wall(cell.offset(0, 1)) { joint } else { (self.cell * 0.2).round() };
            fill(
                Rect::from_min_max(square.min, square.max - vec2(joint, foot)),
                colors::STONE[shade],
            );
            let carving =
                CARVINGS.get((chance * 16.0) as usize).filter(|_| self.cell >= LEAST_CARVED);
            for &[x, y, width, height] in carving.into_iter().flatten() {
                let ninths = |x: u8, y: u8| vec2(x.into(), y.into()) * self.cell / 9.0;
                let cut = Rect::from_min_size(square.min + ninths(x, y), ninths(width, height));
                fill(cut, colors::MORTAR.lerp_to_gamma(colors::STONE[shade], 0.3));
            }
        }
        self.painter.add(mesh);
    }

    fn paint_pickups(&self) {
        let raid = self.raid;
        let place = |cell: &Cell| {
            (self.light_on(*cell) > 0.0).then(|| figures::spot(self.at(cell.center()), self.cell))
        };
        let is_guardian = self.person == Some(GUARDIANS);
        if let Some(at) = place(&raid.exit).filter(|_| raid.treasure.is_none() || is_guardian) {
            figures::paint_pickup(&self.painter, Kind::Exit, at);
        }
        if is_guardian {
            return;
        }
        for at in raid.ankhs.iter().filter_map(place) {
            figures::paint_pickup(&self.painter, Kind::Ankh, at);
        }
        if let Some(at) = raid.treasure.as_ref().and_then(place) {
            figures::paint_pickup(&self.painter, Kind::Treasure, at);
        }
    }

    fn paint_senses(&self, mummy: &Mummy, at: Pos2, hero: Pos2) {
        let (senses, color, overlays) =
            (self.raid.senses_of(mummy), color_of(mummy), self.overlays);
        if overlays.ranges {
            let radius = self.raid.settings.sense as f32 * self.cell;
            self.painter.with_clip_rect(self.frame).circle_stroke(
                at,
                radius,
                (1.0, color.gamma_multiply(0.45)),
            );
        }
        let stroke = Stroke::new(1.5, color.gamma_multiply(0.8));
        if overlays.sight_lines && senses.sees {
            self.painter.line_segment([at, hero], stroke);
        } else if overlays.sight_lines && senses.hero.is_some() {
            self.painter.extend(Shape::dashed_line(&[at, hero], stroke, 4.0, 5.0));
        }
    }

    /// Puts words right beside a mummy, if there is a spot that covers nothing in `taken`.
    fn paint_name(&self, words: &str, mummy: &Mummy, figure: Rect, taken: &[Rect]) -> Option<Rect> {
        let font = theme::strong(if self.cell < LEAST_CARVED { 10.0 } else { theme::SMALL });
        let words = self.painter.layout_no_wrap(words.to_owned(), font, color_of(mummy));
        let size = words.size() + vec2(6.0, 1.0);
        let reach = (size + figure.size()) / 2.0;
        let sides = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let inside = self.frame.shrink2(size / 2.0);
        let spots = sides.map(|(x, y): (i8, i8)| {
            let center = figure.center() + vec2(x.into(), y.into()) * reach;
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
