//! The tanks' scene: the field from above, and the controls of a person who drives.

mod controls;
mod effects;
mod field;
mod labels;
mod livery;
mod start_picker;
mod vehicle;

use agon_base::text;
use agon_games::tanks::Tanks;
use agon_games::tanks::protocol::Point;
use agon_games::{Game, Values, wire};
use egui::{Align2, Rect, Ui, vec2};

use super::{Pace, Plotted, Scene, Stat, View, debug_drawing};
use crate::{theme, widgets};
use controls::Controls;
use field::Field;
use livery::Livery;
use vehicle::Vehicle;

const HEADER_HEIGHT: f32 = 30.0;

pub struct TanksScene {
    controls: Controls,
    shows_radar: bool,
    shows_drawing: bool,
}

impl Scene for TanksScene {
    type Game = Tanks;

    const PACE: Pace = Pace { turns_per_second: 30.0, real_time: true };
    const OPENING: &[&str] = &["strategist", "chaser", "circler", "walls"];
    const PLOTTED: Plotted = Plotted { figure: "Energy", is_secret: false, round: "Round" };

    fn new(_: &Tanks) -> Self {
        Self { controls: Controls::default(), shows_radar: true, shows_drawing: true }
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
        let field = Field::new(ui, ground, settings);
        let liveries: Vec<_> =
            (0..now.tanks.len()).map(|seat| Livery::of(view, field.palette, seat)).collect();
        field.paint_ground();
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
            vehicles.iter().for_each(|it| it.paint_sweep(&field, it.seat == view.inspected));
        }
        vehicles.iter().for_each(|it| it.paint(&field));
        now.shots.iter().for_each(|shot| {
            effects::paint_shot(&field, shot, liveries[shot.owner].bullet, view.blend)
        });
        now.blasts.iter().for_each(|blast| effects::paint_blast(&field, blast, view.blend));
        labels::paint(&field, &vehicles, |seat| view.label(seat));
        if self.shows_drawing {
            let to_screen = |[x, y]: [f32; 2]| field.place(Point::new(x.into(), y.into()));
            debug_drawing::paint(&field.painter, view, to_screen);
        }

        view.person?;
        self.controls.read(ui, &field, footer);
        let tank = &now.tanks[view.awaited?];
        Some(wire::encode(&self.controls.commands(ui, &field, &tank.status())))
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

impl TanksScene {
    fn header_ui(&mut self, ui: &mut Ui, rect: Rect, view: &View<Tanks>) {
        let from_right = egui::Layout::right_to_left(egui::Align::Center);
        let mut row = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(from_right));
        let small = |label| egui::RichText::new(label).size(theme::SMALL).weak();
        row.checkbox(&mut self.shows_drawing, small("Drawing"))
            .on_hover_text("What the inspected agent draws");
        row.checkbox(&mut self.shows_radar, small("Radar"));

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
