//! The tanks' scene: the field from above, and the controls of a person who drives.

mod controls;
mod effects;
mod field;
mod labels;
mod livery;
mod scoreboard;
mod start_picker;
mod terrain;
mod traces;
mod vehicle;

use agon_base::text;
use agon_games::tanks::protocol::Point;
use agon_games::tanks::{BlastKind, Tanks};
use agon_games::{Game, Values, wire};
use egui::{Align2, Rect, Ui, vec2};

use super::{Pace, Pick, Plotted, Scene, Stat, View, brush, debug_drawing, verdict};
use crate::sound::{Cue, Passed, Sound};
use crate::{theme, widgets};
use controls::Controls;
use field::Field;
use livery::Livery;
use traces::Traces;
use vehicle::Vehicle;

const HEADER_HEIGHT: f32 = 30.0;
/// The scoreboard takes the width that the field leaves, if that is nearly enough.
const SCOREBOARD_WIDTHS: std::ops::RangeInclusive<f32> = 136.0..=230.0;

pub struct TanksScene {
    controls: Controls,
    traces: Traces,
    pick: Option<Pick>,
    shows_radar: bool,
    shows_drawing: bool,
}

impl Scene for TanksScene {
    type Game = Tanks;

    const PACE: Pace = Pace { turns_per_second: 30.0, real_time: true };
    const OPENING: &[&str] = &["strategist", "chaser", "circler", "walls"];
    const PLOTTED: Plotted = Plotted { figure: "Energy", is_secret: false, round: "Round" };

    fn new(_: &Tanks) -> Self {
        Self {
            controls: Controls::default(),
            traces: Traces::default(),
            pick: None,
            shows_radar: true,
            shows_drawing: true,
        }
    }

    fn absorb(&mut self, game: &Tanks) {
        self.traces.absorb(game.shown());
    }

    fn figure(game: &Tanks, seat: usize) -> Option<f64> {
        let tank = &game.shown().tanks[seat];
        (!tank.sentry).then_some(if tank.alive { tank.energy } else { 0.0 })
    }

    fn round(game: &Tanks) -> u32 {
        game.shown().round
    }

    fn show(&mut self, ui: &mut Ui, view: &View<Tanks>) -> Option<Vec<u8>> {
        let (now, before) = (view.now.shown(), view.before.shown());
        let stage = ui.max_rect().shrink2(vec2(12.0, 4.0));
        let (header, rest) = stage.split_top_bottom_at_y(stage.top() + HEADER_HEIGHT);
        let footer_height = if view.person.is_some() { controls::HEIGHT } else { 8.0 };
        let (ground, footer) = rest.split_top_bottom_at_y(rest.bottom() - footer_height);
        self.header_ui(ui, header, view);

        let mut settings = now.settings;
        // An agent may be a sentry too, and the border is shaded for any.
        settings.sentries = now.tanks.iter().filter(|tank| tank.sentry).count() as u32;
        // The window has the scores beside the scene already.
        let (ground, side) = match view.shell {
            Some(_) => (ground, None),
            None => divide(ground, settings.width as f32 / settings.height as f32),
        };
        let field = Field::new(ui, ground.shrink(terrain::WALL), settings);
        if let Some(side) = side {
            scoreboard::paint(ui, side, view);
        }
        let liveries: Vec<_> =
            (0..now.tanks.len()).map(|seat| Livery::of(view, field.palette, seat)).collect();
        terrain::paint(&field, ui.painter());
        self.traces.paint(&field, now, view.turn);
        let earlier = if before.round == now.round { before } else { now };
        let living = (0..now.tanks.len()).filter(|&seat| now.tanks[seat].alive);
        let vehicles: Vec<_> = living
            .map(|seat| {
                Vehicle::between(
                    seat,
                    liveries[seat],
                    &earlier.tanks[seat],
                    &now.tanks[seat],
                    view.blend,
                )
            })
            .collect();
        effects::paint_wrecks(&field, now, &liveries);
        if self.shows_radar {
            // Wide sweeps change much of the field in every frame, which makes a film's file large.
            let reach = if view.shell.is_some() { 1.0 } else { 0.3 };
            for vehicle in &vehicles {
                vehicle.paint_sweep(&field, reach, vehicle.seat == view.inspected);
            }
        }
        vehicles.iter().for_each(|it| it.paint(&field));
        now.shots.iter().for_each(|shot| {
            effects::paint_shot(&field, shot, liveries[shot.owner].bullet, view.blend)
        });
        now.blasts.iter().for_each(|blast| effects::paint_blast(&field, blast, view.blend));
        effects::paint_damage(&field, now, view.blend);
        labels::paint(&field, &vehicles, |seat| view.label(seat));
        if self.shows_drawing {
            let to_screen = |[x, y]: [f32; 2]| field.place(Point::new(x.into(), y.into()));
            debug_drawing::paint(&field.painter, view, to_screen);
        }

        verdict::paint(ui, field.rect.shrink(10.0), view);

        // A person's click is a shot.
        for vehicle in vehicles.iter().filter(|_| view.person.is_none()) {
            let side = (40.0 * field.scale).max(20.0);
            let figure = Rect::from_center_size(field.place(vehicle.at), vec2(side, side));
            if brush::is_picked(ui, figure, vehicle.seat) {
                self.pick = Some(Pick { seat: vehicle.seat, number: None });
            }
        }
        view.person?;
        self.controls.read(ui, &field, footer);
        let tank = &now.tanks[view.awaited?];
        Some(wire::encode(&self.controls.commands(ui, &field, &tank.status())))
    }

    fn sounds(&self, view: &View<Tanks>, passed: Passed) -> Vec<Cue> {
        let (battle, turns) = (view.now.shown(), passed.turns_begun());
        let pan = |at: Point| at.x as f32 / battle.settings.width as f32;
        let fresh =
            battle.shots.iter().filter(|shot| effects::turns_flown(shot) <= turns && turns > 0);
        let shots = fresh.map(|shot| Cue {
            loudness: 0.45 + 0.15 * shot.power as f32,
            ..Sound::Shot.at(pan(shot.origin))
        });
        let blasts =
            battle.blasts.iter().filter(|blast| blast.age < turns).map(|blast| match blast.kind {
                BlastKind::Spark => Cue { loudness: 0.35, ..Sound::Hit.at(pan(blast.at)) },
                BlastKind::Hit { .. } => Sound::Hit.at(pan(blast.at)),
                BlastKind::Death => Sound::Explosion.at(pan(blast.at)),
            });
        verdict::fanfare(view, passed).into_iter().chain(blasts).chain(shots).collect()
    }

    fn take_pick(&mut self) -> Option<Pick> {
        self.pick.take()
    }

    fn settings_ui(ui: &mut Ui, seats: &[(String, usize)], changes: &mut Values) -> bool {
        start_picker::show(ui, seats, changes)
    }

    fn is_out(&self, view: &View<Tanks>, seat: usize) -> bool {
        !view.now.shown().tanks[seat].alive
    }

    fn stats(&self, _: &Ui, view: &View<Tanks>, seat: usize) -> Vec<Stat> {
        let tank = &view.now.shown().tanks[seat];
        let score = text::thousands(view.now.score(seat).round() as u64);
        let energy =
            if tank.alive { format!("{:.0}", tank.energy.ceil()) } else { "out".to_owned() };
        vec![Stat {
            label: String::new(),
            value: if tank.sentry { energy } else { format!("{energy} · {score} pts") },
            share: (tank.energy / tank.full_energy()) as f32,
            color: None,
        }]
    }
}

/// The room for a field of this shape, and for the scoreboard if there is any. Together they are centred.
fn divide(room: Rect, aspect: f32) -> (Rect, Option<Rect>) {
    const GAP: f32 = 10.0;
    let spare = room.width() - room.height() * aspect - GAP;
    let (least, most) = SCOREBOARD_WIDTHS.into_inner();
    if spare < least * 0.7 {
        return (room, None);
    }
    let room = room.shrink2(vec2((spare - most).max(0.0) / 2.0, 0.0));
    let side = room.with_min_x(room.right() - spare.clamp(least, most));
    (room.with_max_x(side.left() - GAP), Some(side))
}

impl TanksScene {
    fn header_ui(&mut self, ui: &mut Ui, rect: Rect, view: &View<Tanks>) {
        let from_right = egui::Layout::right_to_left(egui::Align::Center);
        let mut row = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(from_right));
        if view.shell.is_some() {
            let small = |label| egui::RichText::new(label).size(theme::SMALL).weak();
            row.checkbox(&mut self.shows_drawing, small("Drawing"))
                .on_hover_text("What the inspected agent draws");
            row.checkbox(&mut self.shows_radar, small("Radar"));
        }

        let battle = view.now.shown();
        let mut words = format!("Round {} of {}", battle.round, battle.settings.rounds);
        match (battle.winner(), view.now.last_winner()) {
            (Some(seat), _) => words += &format!(" · {} wins it", view.side_label(seat)),
            (None, Some(seat)) => words += &format!(" · {} won the last", view.side_label(seat)),
            (None, None) => {}
        }
        let (start, room) =
            ((rect.left_center(), Align2::LEFT_CENTER), row.min_rect().left() - rect.left());
        let font = theme::font(theme::SMALL + 1.0);
        widgets::cut_text(ui.painter(), start, room - 8.0, &words, font, theme::of(ui).weak);
    }
}
