//! A small field on which tanks are dragged to where they start.

use agon_games::tanks::protocol::{Driver, HALF_SIZE, Settings};
use agon_games::tanks::{ChosenStart, ChosenStarts, STARTS_SETTING, Tanks};
use agon_games::{Game, Role, Values};
use agon_referee::resolve_fields;
use egui::{CursorIcon, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

use super::field::{Field, along};
use super::terrain;
use crate::{theme, widgets};

const FIELD_SIZE: Vec2 = vec2(320.0, 240.0);
/// From a tank to the knob that turns it.
const ARM: f32 = 26.0;
const DEGREES_IN_A_STEP: f32 = 5.0;

/// `changes` holds the settings that differ from the defaults. Returns whether the starts are allowed.
pub fn show(ui: &mut Ui, seats: &[(String, usize)], changes: &mut Values) -> bool {
    let fields = Tanks::info().settings;
    let own = changes.iter().filter(|(key, _)| fields.iter().any(|field| field.key == *key));
    // The form has already said what is wrong with another setting.
    let Ok(values) = resolve_fields("setting", &fields, own) else { return true };
    let settings = Driver::settings(&values);
    let before = match ChosenStarts::parse(&values.get::<String>(STARTS_SETTING)) {
        Ok(starts) => starts,
        Err(why) => {
            widgets::problem(ui, &why);
            return false;
        }
    };

    let mut starts = ChosenStarts((0..seats.len()).map(|seat| before.of_seat(seat)).collect());
    let untouched = starts.clone();
    ui.horizontal_top(|ui| {
        let (_, room) = ui.allocate_space(FIELD_SIZE);
        let field = Field::new(ui, room, settings);
        terrain::paint(&field, &field.painter);
        for (seat, start) in starts.0.iter_mut().enumerate() {
            if let Some(start) = start {
                tank_ui(ui, &field, &settings, (seat, seats[seat].1), start);
            }
        }
        ui.vertical(|ui| seats_ui(ui, &settings, seats, &mut starts));
    });
    widgets::weak(
        ui,
        "Tick a seat to place it. Drag its tank to move it, and its knob to turn it.",
    );

    if starts == untouched {
        starts = before;
    } else if starts.0.iter().all(Option::is_none) {
        changes.0.remove(STARTS_SETTING);
    } else {
        changes.set(STARTS_SETTING, &starts);
    }
    starts.check(&settings).inspect_err(|why| widgets::problem(ui, why)).is_ok()
}

fn seats_ui(
    ui: &mut Ui,
    settings: &Settings,
    seats: &[(String, usize)],
    starts: &mut ChosenStarts,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for (seat, ((name, _), start)) in seats.iter().zip(&mut starts.0).enumerate() {
        let mut is_placed = start.is_some();
        let checkbox = ui.checkbox(&mut is_placed, format!("{}  {name}", seat + 1));
        if checkbox.accessible_name(format!("Place seat {}", seat + 1)).changed() {
            *start = is_placed.then(|| on_a_ring(settings, seat, seats.len()));
        }
    }
}

/// Where a seat first appears: apart from the others, and facing the middle.
fn on_a_ring(settings: &Settings, seat: usize, seats: usize) -> ChosenStart {
    let outward = (270.0 + 360.0 * seat as f64 / seats as f64).round();
    let (center, radius) = (settings.center(), 0.4 * settings.width.min(settings.height));
    let (east, north) = outward.to_radians().sin_cos();
    let mut at = center;
    (at.x, at.y) = ((center.x + radius * east).round(), (center.y + radius * north).round());
    ChosenStart { at, heading: Some((outward + 180.0) % 360.0) }
}

fn tank_ui(
    ui: &Ui,
    field: &Field,
    settings: &Settings,
    (seat, side): (usize, usize),
    start: &mut ChosenStart,
) {
    let knob_of = |start: &ChosenStart| {
        field.place(start.at) + ARM * along(start.heading.unwrap_or_default().to_radians())
    };
    let knob = handle(ui, knob_of(start), 16.0, &format!("Heading of seat {}", seat + 1));
    let body = handle(ui, field.place(start.at), 20.0, &format!("Start of seat {}", seat + 1));
    if let Some(pointer) = body.interact_pointer_pos().filter(|_| body.dragged()) {
        let at = settings.clamp(field.point_at(pointer), HALF_SIZE);
        (start.at.x, start.at.y) = (at.x.round(), at.y.round());
    }
    if let Some(pointer) = knob.interact_pointer_pos().filter(|_| knob.dragged()) {
        let toward = pointer - field.place(start.at);
        let steps = (toward.x.atan2(-toward.y).to_degrees() / DEGREES_IN_A_STEP).round();
        start.heading = Some(f64::from((steps * DEGREES_IN_A_STEP + 360.0) % 360.0));
    }

    let (center, palette) = (field.place(start.at), theme::of(ui));
    if start.heading.is_some() {
        ui.painter().line_segment([center, knob_of(start)], (2.0, palette.seat(side)));
        ui.painter().circle_filled(knob_of(start), 4.5, palette.seat(side));
    } else {
        ui.painter().circle_stroke(knob_of(start), 4.0, (1.0, palette.seat(side)));
    }
    widgets::side_badge(ui, center, seat, side);
}

fn handle(ui: &Ui, center: Pos2, size: f32, name: &str) -> Response {
    let rect = Rect::from_center_size(center, Vec2::splat(size));
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
    response.on_hover_cursor(CursorIcon::Grab)
}
