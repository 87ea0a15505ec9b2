//! A seat over the whole match: its time in each state, how often each rule fired, and the range
//! of each number that it watched.

use agon_base::text;
use agon_workbench::trace::{MachineHistory, RuleCount, SeatTrace};
use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::machines;
use crate::scenes::View;
use crate::{render, theme, widgets};

const LINE_HEIGHT: f32 = 17.0;
const BAR_HEIGHT: f32 = 4.0;
const INDENT: f32 = 12.0;

/// A name, a figure, and a bar under them.
struct Tally<'a> {
    name: &'a str,
    figure: String,
    share: f64,
    color: Color32,
    depth: usize,
    /// Shown when the pointer rests on it.
    detail: String,
    is_unused: bool,
}

pub fn show(ui: &mut Ui, view: &View, turn_name: &str, trace: &SeatTrace, machine: &mut String) {
    let counts = trace.rules.counts();
    if trace.machines.is_empty() && counts.is_empty() && trace.numbers.is_empty() {
        widgets::section(ui, "Whole match");
        widgets::weak(ui, "It has shown no state machine, rules or numbers.");
    }
    let top = ui.cursor().top() + 6.0;
    if !trace.machines.is_empty() {
        widgets::section(ui, "Time in each state");
    }
    if let Some(machine) = machines::choice_ui(ui, trace, machine) {
        states_ui(ui, view, turn_name, machine);
    }
    if !counts.is_empty() {
        widgets::section(ui, "How often each rule fired");
        rules_ui(ui, counts);
    }
    if !trace.machines.is_empty() || !counts.is_empty() {
        render::chart::save_button_ui(ui, ui.min_rect().with_min_y(top), "totals");
    }
    if !trace.numbers.is_empty() {
        widgets::section(ui, "Watched numbers");
    }
    for number in &trace.numbers {
        let Some(extent) = number.series.extent() else { continue };
        let [least, mean, most] =
            [extent.least.into(), number.mean(), extent.most.into()].map(text::score);
        widgets::weak(
            ui,
            format!("{} ran from {least} to {most}, with a mean of {mean}", number.name),
        );
    }
}

fn states_ui(ui: &mut Ui, view: &View, turn_name: &str, machine: &MachineHistory) {
    for state in machine.time_in_states(view.replay) {
        let is_unused = state.turns == 0 && state.entries.unwrap_or(0) == 0;
        let time = format!("{} · {}", text::count(state.turns, turn_name), percent(state.share));
        let detail = match state.entries {
            Some(entries) => format!("Entered {}", text::count(entries, "time")),
            None => "With its sub-states".to_owned(),
        };
        let tally = Tally {
            name: &state.name,
            figure: if is_unused { "never reached".to_owned() } else { time },
            share: state.share,
            color: theme::state_color(state.color),
            depth: state.depth,
            detail,
            is_unused,
        };
        tally_ui(ui, &tally);
    }
}

fn rules_ui(ui: &mut Ui, counts: &[RuleCount]) {
    for rule in counts {
        let share = rule.fired as f64 / rule.passes.max(1) as f64;
        let obstacle = rule.usual_obstacle().map(|obstacle| format!("Mostly {obstacle}"));
        let times = format!("{} · {}", text::count(rule.fired, "time"), percent(share));
        let tally = Tally {
            name: &format!("{} {}", rule.name, rule.action),
            figure: if rule.fired == 0 { "never fired".to_owned() } else { times },
            share,
            color: theme::of(ui).accent,
            depth: 0,
            detail: match rule.usual_obstacle() {
                Some(obstacle) => format!("When it did not fire: mostly {obstacle}"),
                None => "It fired in every pass".to_owned(),
            },
            is_unused: rule.fired == 0,
        };
        tally_ui(ui, &tally);
        if let Some(obstacle) = obstacle.filter(|_| rule.fired == 0) {
            ui.add_space(-4.0);
            widgets::weak(ui, obstacle);
        }
    }
}

fn tally_ui(ui: &mut Ui, tally: &Tally) {
    let size = vec2(ui.available_width(), LINE_HEIGHT + BAR_HEIGHT + 1.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let whole = format!("{}: {}", tally.name, tally.figure);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &whole));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (palette, painter, font) = (theme::of(ui), ui.painter(), theme::font(theme::SMALL));
    let rect = rect.with_min_x(rect.left() + tally.depth as f32 * INDENT);
    let line = rect.with_max_y(rect.top() + LINE_HEIGHT);
    let color = if tally.is_unused { palette.bad } else { palette.weak };
    let figure =
        painter.text(line.right_center(), Align2::RIGHT_CENTER, &tally.figure, font.clone(), color);
    let (start, room) = ((line.left_center(), Align2::LEFT_CENTER), figure.left() - line.left());
    widgets::cut_text(painter, start, room - 8.0, tally.name, font, palette.text);

    let bar = Rect::from_x_y_ranges(rect.x_range(), rect.bottom() - BAR_HEIGHT..=rect.bottom());
    widgets::bar(painter, bar, 1.0, palette.border);
    widgets::bar(painter, bar, tally.share as f32, tally.color);
    response.on_hover_text(format!("{whole}\n{}", tally.detail));
}

fn percent(share: f64) -> String {
    if (f64::MIN_POSITIVE..0.01).contains(&share) {
        "<1%".to_owned()
    } else {
        format!("{:.0}%", share * 100.0)
    }
}
