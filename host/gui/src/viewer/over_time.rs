//! The rows above the timeline's track, which share its axis: plots, and a band of states.

use agon_base::text;
use agon_workbench::trace::{Extent, MachineHistory, Series, Stay};
use egui::{
    Align2, Color32, Painter, Popup, PopupCloseBehavior, Pos2, Rect, Response, Role, ScrollArea,
    Sense, Ui, WidgetInfo, pos2, vec2,
};

use super::history::History;
use super::replay_reader::ReplayReader;
use super::timeline::{Axis, Playhead};
use crate::inspector::Inspector;
use crate::render::chart::{BUTTON_SIZE, save_button_ui};
use crate::scenes::View;
use crate::{theme, widgets};

const TITLE_HEIGHT: f32 = 17.0;
const PLOT_HEIGHTS: std::ops::RangeInclusive<f32> = 30.0..=64.0;
/// The plots share about this much of the window's height.
const SHARE_OF_WINDOW: f32 = 0.16;
/// A lower window shows no plot until one is asked for.
const ROOMY_WINDOW: f32 = 720.0;
const MOST_WATCH_PLOTS: usize = 3;
const BAND_HEIGHT: f32 = 14.0;
/// A line is broken where it has no value for longer than this, in pixels and in turns.
const WIDEST_GAP: f32 = 4.0;
const LONGEST_GAP: u32 = 32;
const TINY: f32 = theme::SMALL - 1.5;

/// Which plots the user has chosen.
#[derive(Clone, Default)]
pub struct Plots {
    /// The game's own. `None` leaves it to the window's height.
    figure: Option<bool>,
    /// The names of watch values, oldest choice first.
    watches: Vec<String>,
}

impl Plots {
    fn shows_figure(&self, ui: &Ui) -> bool {
        self.figure.unwrap_or(ui.ctx().content_rect().height() >= ROOMY_WINDOW)
    }
}

pub struct OverTime<'a> {
    pub view: &'a View<'a>,
    pub reader: &'a ReplayReader,
    pub history: &'a History,
    pub inspector: &'a Inspector,
    pub turn_name: &'a str,
}

struct Chart<'a> {
    title: &'a str,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    seat: usize,
    series: &'a Series,
    /// At the turn on show.
    value: Option<String>,
}

impl OverTime<'_> {
    pub fn show(&self, ui: &mut Ui, plots: &Plots, playhead: &mut Playhead) {
        let figure = plots.shows_figure(ui).then(|| self.figure_chart());
        let watches = plots.watches.iter().filter_map(|name| self.watch_chart(name));
        let mut charts: Vec<Chart> = figure.into_iter().chain(watches).collect();
        charts.retain(|chart| !chart.lines.is_empty());
        let share = ui.ctx().content_rect().height() * SHARE_OF_WINDOW / charts.len().max(1) as f32;
        let height = share.clamp(*PLOT_HEIGHTS.start(), *PLOT_HEIGHTS.end()).round();
        for chart in &charts {
            self.chart_ui(ui, chart, height, playhead);
        }
        if let Some(machine) = self.inspector.machine(self.view) {
            self.band_ui(ui, machine, playhead);
        }
        if !charts.is_empty() {
            save_button_ui(ui, ui.min_rect().expand2(vec2(0.0, 2.0)), "timeline's plots");
        }
    }

    /// The list of plots to choose from, which `button` opens.
    pub fn menu_ui(&self, button: &Response, plots: &mut Plots) {
        Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(230.0);
            let mut is_shown = plots.shows_figure(ui);
            if ui.checkbox(&mut is_shown, self.history.plotted().figure).changed() {
                plots.figure = Some(is_shown);
            }
            let numbers = self.inspector.trace(self.view).map_or(&[][..], |trace| &trace.numbers);
            if numbers.is_empty() {
                widgets::weak(ui, "A number that the inspected agent watches can be plotted too.");
            }
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for number in numbers {
                    let mut is_shown = plots.watches.contains(&number.name);
                    if ui.checkbox(&mut is_shown, &number.name).changed() {
                        plots.watches.retain(|name| *name != number.name);
                        plots.watches.extend(is_shown.then(|| number.name.clone()));
                        plots.watches.drain(..plots.watches.len().saturating_sub(MOST_WATCH_PLOTS));
                    }
                }
            });
        });
    }

    fn figure_chart(&self) -> Chart<'_> {
        let plotted = self.history.plotted();
        let lines = self.history.figures.iter().enumerate().filter_map(|(seat, series)| {
            let is_open = !plotted.is_secret || self.view.may_see(seat);
            let value = self.history.figure_in(self.view.now, seat).map(short);
            (is_open && series.extent().is_some()).then_some(Line { seat, series, value })
        });
        Chart { title: plotted.figure, lines: lines.collect() }
    }

    fn watch_chart(&self, name: &str) -> Option<Chart<'_>> {
        let numbers = &self.inspector.trace(self.view)?.numbers;
        let number = numbers.iter().find(|number| number.name == name)?;
        let watches = self.inspector.watches(self.view);
        let now = watches.filter(|watch| text::one_line(&watch.name, 64) == name).last();
        let value = now.map(|watch| text::one_line(&watch.value, 24));
        let line = Line { seat: self.inspector.focus.seat, series: &number.series, value };
        Some(Chart { title: &number.name, lines: vec![line] })
    }

    /// A row that seeks when it is pressed. It takes no focus, so that the keys go on working.
    fn row_ui(&self, ui: &mut Ui, height: f32, playhead: &mut Playhead) -> (Response, Axis) {
        let size = vec2(ui.available_width(), height);
        let row = ui.allocate_response(size, Sense::CLICK | Sense::DRAG);
        let axis = Axis::across(row.rect, self.reader);
        playhead.follow_pointer(&row, axis, self.reader);
        (row, axis)
    }

    fn chart_ui(&self, ui: &mut Ui, chart: &Chart, height: f32, playhead: &mut Playhead) {
        let (row, axis) = self.row_ui(ui, TITLE_HEIGHT + height, playhead);
        let extents = chart.lines.iter().filter_map(|line| line.series.extent());
        let Some(extent) = extents.reduce(Extent::union) else { return };
        let range = format!("{} to {}", short(extent.least.into()), short(extent.most.into()));
        row.widget_info(|| {
            let values = chart.lines.iter().map(|line| {
                format!(", seat {} {}", line.seat + 1, line.value.as_deref().unwrap_or("none"))
            });
            let words = format!("Plot of {}, {range}{}", chart.title, values.collect::<String>());
            WidgetInfo::labeled(Role::Image, true, words)
        });

        let (palette, painter) = (theme::of(ui), ui.painter());
        let whole = Rect::from_x_y_ranges(axis.span, row.rect.y_range());
        let (title, area) = whole.split_top_bottom_at_y(whole.top() + TITLE_HEIGHT);
        paint_title(ui, self.view, title.with_max_x(title.right() - BUTTON_SIZE), chart, &range);
        painter.rect_filled(area, 3, palette.background);
        for round in self.history.rounds_apart(axis.turns_per_pixel()) {
            painter.vline(
                axis.x_of(round.turns_before.into()),
                area.y_range(),
                (1.0, palette.border),
            );
        }
        let y_of = |value: f32| {
            let (least, most) = (f64::from(extent.least), f64::from(extent.most));
            let share =
                if most > least { (f64::from(value) - least) / (most - least) } else { 0.5 };
            area.bottom() - 3.0 - share as f32 * (area.height() - 6.0)
        };
        if extent.least < 0.0 && extent.most > 0.0 {
            painter.hline(area.x_range(), y_of(0.0), (1.0, palette.border));
        }
        let is_inspected = |line: &&Line| line.seat == self.view.inspected;
        for line in chart.lines.iter().filter(|line| !is_inspected(line)) {
            let color = palette.seat(self.view.side(line.seat)).gamma_multiply(0.7);
            paint_line(painter, line.series, axis, y_of, (1.0, color));
        }
        for line in chart.lines.iter().filter(is_inspected) {
            paint_line(
                painter,
                line.series,
                axis,
                y_of,
                (1.5, palette.seat(self.view.side(line.seat))),
            );
        }
        painter.vline(axis.x_of(playhead.position), area.y_range(), (1.5, palette.accent));
        if let Some(pointer) = row.hover_pos() {
            let turn = text::thousands(axis.position_at(pointer.x).round() as u64);
            row.on_hover_text_at_pointer(format!("Go to {} {turn}", self.turn_name));
        }
    }

    fn band_ui(&self, ui: &mut Ui, machine: &MachineHistory, playhead: &mut Playhead) {
        ui.add_space(2.0);
        let (row, axis) = self.row_ui(ui, BAND_HEIGHT, playhead);
        let describe = |stay: Option<Stay>| match stay {
            Some(Stay { name, first_turn, last_turn, .. }) => {
                let [first, last] =
                    [first_turn, last_turn].map(|turn| text::thousands(turn.into()));
                format!("{name} from {} {first} to {last}", self.turn_name)
            }
            None => "not running".to_owned(),
        };
        row.widget_info(|| {
            let words = describe(machine.stay_at(self.view.turn));
            WidgetInfo::labeled(Role::Image, true, format!("States of {}, {words}", machine.name))
        });

        let (palette, painter) = (theme::of(ui), ui.painter());
        let band = Rect::from_x_y_ranges(axis.span, row.rect.y_range());
        painter.rect_filled(band, 0, palette.background);
        let stay_under = |x: f32| machine.stay_at(axis.position_at(x).ceil() as u32);
        let columns: Vec<Option<Stay>> =
            (0..band.width() as usize).map(|x| stay_under(band.left() + x as f32 + 0.5)).collect();
        let mut left = band.left();
        for run in
            columns.chunk_by(|one, next| one.map(|stay| stay.name) == next.map(|stay| stay.name))
        {
            let place = band.with_min_x(left).with_max_x(left + run.len() as f32);
            if let Some(stay) = run[0] {
                paint_stay(ui, place, stay);
            }
            left = place.right();
        }
        painter.vline(
            axis.x_of(playhead.position),
            band.y_range().expand(2.0),
            (1.5, palette.text),
        );
        if let Some(pointer) = row.hover_pos() {
            row.on_hover_text_at_pointer(format!(
                "{}: {}",
                machine.name,
                describe(stay_under(pointer.x))
            ));
        }
    }
}

/// The title and the range at the left, and each seat's value at the right.
fn paint_title(ui: &Ui, view: &View, place: Rect, chart: &Chart, range: &str) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    let (start, room) = ((place.left_center(), Align2::LEFT_CENTER), place.width() * 0.4);
    let title =
        widgets::cut_text(painter, start, room, chart.title, theme::strong(TINY), palette.text);
    let after = title.right_center() + vec2(8.0, 0.0);
    let taken = painter.text(after, Align2::LEFT_CENTER, range, theme::font(TINY), palette.weak);

    let mut end = place.right_center();
    for line in chart.lines.iter().rev() {
        let words = format!("{}: {}", line.seat + 1, line.value.as_deref().unwrap_or("–"));
        let words =
            painter.layout_no_wrap(words, theme::strong(TINY), palette.seat(view.side(line.seat)));
        let place = Align2::RIGHT_CENTER.anchor_size(end, words.size());
        if place.left() < taken.right() + 8.0 {
            break;
        }
        painter.galley(place.min, words, palette.text);
        end.x = place.left() - 12.0;
    }
}

/// Where a pixel holds many turns, the line spans their least and greatest values.
fn paint_line(
    painter: &Painter,
    series: &Series,
    axis: Axis,
    y_of: impl Fn(f32) -> f32,
    stroke: (f32, Color32),
) {
    let paint = |points: Vec<Pos2>| match points[..] {
        [] => {}
        [only] => drop(painter.circle_filled(only, stroke.0, stroke.1)),
        _ => drop(painter.line(points, stroke)),
    };
    let turns = series.turns_per_point(axis.turns_per_pixel().ceil() as u32);
    let (mut points, mut last_turn) = (Vec::<Pos2>::new(), 0);
    for (turn, Extent { least, most }) in series.points(turns) {
        let x = axis.x_of(turn.into()).min(axis.span.max);
        let is_far = points.last().is_some_and(|last| x - last.x > WIDEST_GAP);
        if is_far && turn - last_turn > LONGEST_GAP.max(turns) {
            paint(std::mem::take(&mut points));
        }
        let (top, bottom) = (y_of(most), y_of(least));
        if bottom - top > 1.0 {
            painter.vline(x, top..=bottom, stroke);
        }
        points.push(pos2(x, (top + bottom) / 2.0));
        last_turn = turn;
    }
    paint(points);
}

fn paint_stay(ui: &Ui, place: Rect, stay: Stay) {
    let (palette, painter) = (theme::of(ui), ui.painter());
    painter.rect_filled(place, 0, theme::state_color(stay.color));
    if place.width() > 30.0 {
        let name =
            painter.layout_no_wrap(stay.name.to_owned(), theme::font(TINY), palette.on_color);
        if name.size().x < place.width() - 4.0 {
            painter.galley(place.center() - name.size() / 2.0, name, palette.on_color);
        }
    }
}

/// About three figures, and no needless zeros.
fn short(number: f64) -> String {
    match number.abs() {
        1e9.. => format!("{number:.1e}"),
        100.0.. => format!("{number:.0}"),
        10.0.. => ((number * 10.0).round() / 10.0).to_string(),
        _ => ((number * 1000.0).round() / 1000.0 + 0.0).to_string(),
    }
}
