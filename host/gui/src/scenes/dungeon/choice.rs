//! A person's buttons, each with its exact chance of going well.

use agon_games::dungeon::protocol::{Action, Id, Outcome, State};
use agon_games::dungeon::{Bout, Dungeon};
use egui::{Align2, Button, Key, Rect, RichText, Ui, UiBuilder, vec2};

use crate::scenes::View;
use crate::theme;

const GAP: f32 = 6.0;
pub const HEIGHT: f32 = 2.0 * (theme::CONTROL_HEIGHT + GAP);
const ROOM_FOR_NAME: f32 = 125.0;
const WIDEST_BUTTON: f32 = 190.0;
const SEAT_KEYS: [Key; 8] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];

struct Offer {
    action: Action,
    name: String,
    /// For a narrow button.
    short_name: String,
    key: Key,
    help: &'static str,
}

pub fn ui(
    ui: &mut Ui,
    rect: Rect,
    seat: usize,
    view: &View<Dungeon>,
    bout: &Bout,
) -> Option<Action> {
    let state = bout.seen_by(view.awaited.unwrap_or(seat));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
    if view.awaited.is_none() {
        ui.disable();
    }
    let own = |action, name: &str, key, help| Offer {
        action,
        name: name.to_owned(),
        short_name: name.to_owned(),
        key,
        help,
    };
    let own = [
        own(Action::Rest, "Rest", Key::R, "On a check, gain 1 + base / 2 health"),
        own(Action::Train, "Train", Key::T, "On a check, gain 1 strength"),
        own(Action::Build, "Build", Key::B, "On a check, gain 1 base level"),
        Offer {
            short_name: "Self".to_owned(),
            ..own(
                Action::Attack(state.me),
                "Attack self",
                Key::S,
                "Lose health, gain 1 intelligence",
            )
        },
    ];
    let attack = |id: Id| Offer {
        action: Action::Attack(id),
        name: format!("Attack {}", id + 1),
        short_name: format!("{}", id + 1),
        key: SEAT_KEYS[usize::from(id)],
        help: "Win to gain 1 strength; lose to gain 1 intelligence",
    };
    let attacks: Vec<Offer> = state.rivals().map(|(id, _)| attack(id)).collect();
    let (top, mut bottom) = rect.split_top_bottom_at_fraction(0.5);
    if (bottom.width() + GAP) / (attacks.len() as f32) < ROOM_FOR_NAME {
        // The buttons have only the seats' numbers, so the row says what they do.
        let (at, ink) =
            (bottom.left_top() + vec2(0.0, theme::CONTROL_HEIGHT / 2.0), theme::of(&ui).weak);
        let caption =
            ui.painter().text(at, Align2::LEFT_CENTER, "Attack", theme::font(theme::SMALL), ink);
        bottom.min.x = caption.right() + GAP;
    }
    let chosen =
        [(top, &own[..]), (bottom, &attacks)].map(|(row, it)| row_ui(&mut ui, row, it, &state));
    chosen.into_iter().flatten().next()
}

fn row_ui(ui: &mut Ui, row: Rect, offers: &[Offer], state: &State) -> Option<Action> {
    let step = ((row.width() + GAP) / offers.len() as f32).min(WIDEST_BUTTON);
    let left = (row.width() + GAP - step * offers.len() as f32) / 2.0;
    let keys_are_free = ui.is_enabled() && !ui.ctx().egui_wants_keyboard_input();
    ui.spacing_mut().button_padding.x = 2.0;
    let mut chosen = None;
    for (index, offer) in offers.iter().enumerate() {
        let goes_well = |outcome: Outcome| match outcome {
            Outcome::Lost(_) => offer.action == Action::Attack(state.me),
            _ => matches!(outcome, Outcome::Passed | Outcome::Won(_)),
        };
        let outcomes = state.outcomes(offer.action).into_iter().filter(|it| goes_well(it.0));
        let chance = 100.0 * outcomes.fold(0.0, |sum, (_, chance)| sum + chance);
        let name = if step < ROOM_FOR_NAME { &offer.short_name } else { &offer.name };
        let dot = if step < 70.0 { ":" } else { " ·" };
        let text = RichText::new(format!("{name}{dot} {chance:.0}%")).size(theme::SMALL + 0.5);
        let button = Button::new(text).truncate().stroke((1.0, theme::of(ui).accent));
        let corner = row.left_top() + vec2(left + step * index as f32, 0.0);
        let place = Rect::from_min_size(corner, vec2(step - GAP, theme::CONTROL_HEIGHT));
        let help = format!("{} (key {}). {}", offer.name, offer.key.name(), offer.help);
        let response = ui.put(place, button).on_hover_text(help);
        let is_pressed = keys_are_free && ui.input(|input| input.key_pressed(offer.key));
        if response.clicked() || is_pressed {
            chosen = Some(offer.action);
        }
    }
    chosen
}
