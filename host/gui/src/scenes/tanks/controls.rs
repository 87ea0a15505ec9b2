//! A person's tank, driven by the keys that are held. The mouse may aim and fire too.

use agon_games::tanks::protocol::{Commands, GUN_RATE, MAX_BODY_RATE, Status, relative};
use egui::{Align2, Key, Rect, Sense, Ui, vec2};

use super::field::Field;
use crate::{theme, widgets};

/// The room that the list of keys needs.
pub const HEIGHT: f32 = 40.0;
/// A gun key turns slowly at first, for fine aim, and speeds up by this much in each turn.
const GUN_ACCELERATION: f64 = 0.7;

pub struct Controls {
    power: f64,
    /// A press of the trigger since the last turn, which may already have been released.
    has_tapped: bool,
    aims_with_mouse: bool,
    gun_speed: f64,
}

impl Default for Controls {
    fn default() -> Self {
        Self { power: 2.0, has_tapped: false, aims_with_mouse: false, gun_speed: 0.0 }
    }
}

/// Whether any of the keys is held, unless the person is typing somewhere.
fn is_held(ui: &Ui, keys: &[Key]) -> bool {
    !ui.ctx().egui_wants_keyboard_input()
        && ui.input(|input| keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key)))
}

fn axis(ui: &Ui, less: &[Key], more: &[Key]) -> f64 {
    f64::from(i8::from(is_held(ui, more)) - i8::from(is_held(ui, less)))
}

impl Controls {
    /// Takes in this frame's input, and lists the keys in `footer`.
    pub fn read(&mut self, ui: &Ui, field: &Field, footer: Rect) {
        for (key, power) in [(Key::Num1, 1.0), (Key::Num2, 2.0), (Key::Num3, 3.0)] {
            if is_held(ui, &[key]) {
                self.power = power;
            }
        }
        let ground = ui.interact(field.rect, ui.scope_id().with("ground"), Sense::CLICK);
        self.aims_with_mouse |=
            ground.hovered() && ui.input(|it| it.pointer.delta() != egui::Vec2::ZERO);
        self.aims_with_mouse &= !is_held(ui, &[Key::Q, Key::E]);
        let is_clicking = ground.is_pointer_button_down_on() || ground.clicked();
        self.has_tapped |= is_clicking || is_held(ui, &[Key::Space]);

        let lines = [
            "Drive: arrows or W A S D · Aim: Q and E, or the mouse".to_owned(),
            format!("Fire: Space or click · Power: 1, 2 or 3 (now {})", self.power),
        ];
        for (line, offset) in lines.iter().zip([-7.0, 9.0]) {
            let place = (footer.center() + vec2(0.0, offset), Align2::CENTER_CENTER);
            let font = theme::font(theme::SMALL);
            widgets::cut_text(ui.painter(), place, footer.width(), line, font, field.palette.weak);
        }
    }

    pub fn commands(&mut self, ui: &Ui, field: &Field, me: &Status) -> Commands {
        let drive = axis(ui, &[Key::ArrowDown, Key::S], &[Key::ArrowUp, Key::W]);
        let turn = axis(ui, &[Key::ArrowLeft, Key::A], &[Key::ArrowRight, Key::D]);
        let swing = axis(ui, &[Key::Q], &[Key::E]);
        self.gun_speed = ((self.gun_speed + GUN_ACCELERATION) * swing.abs()).min(GUN_RATE / 2.0);
        let pointer = ui.input(|it| it.pointer.latest_pos()).filter(|_| self.aims_with_mouse);
        let to_stage = ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default();
        let target = pointer.map(|at| field.point_at(to_stage * at));
        let aimed = target.map(|at| relative(me.at.heading_to(at) - me.gun_heading));
        Commands {
            ahead: Some(100.0 * drive),
            turn_right: Some(MAX_BODY_RATE * turn),
            turn_gun_right: Some(aimed.unwrap_or(self.gun_speed * swing)),
            adjust_gun_for_body: Some(aimed.is_some()),
            fire: std::mem::take(&mut self.has_tapped).then_some(self.power),
            scan: true,
            ..Commands::default()
        }
    }
}
