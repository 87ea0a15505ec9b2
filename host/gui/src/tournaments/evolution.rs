//! How a population of the entrants would change, plotted from the tournament's payoffs.

use std::sync::Arc;

use agon_base::{Error, Result};
use agon_games::Seed;
use agon_league::ResultsTable;
use agon_league::evolve::{MOST_GENERATIONS, MOST_POPULATION, Payoffs, Process};
use egui::{Align2, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use crate::shell::{Shell, Stop, Task};
use crate::{render, theme, widgets};

const PROCESSES: [&str; 2] = ["Replicator dynamics", "Moran process"];
const USUAL_GENERATIONS: u32 = 200;
const LEGEND_WIDTH: f32 = 220.0;
const LEGEND_ROW: f32 = 22.0;
/// The kinds that were ever most numerous get a colour and a name.
const MOST_NAMED: usize = 12;
const MOST_POINTS: usize = 400;

#[derive(Clone, Default, PartialEq)]
struct Asked {
    process: usize,
    generations: String,
    population: String,
    /// Counts the draws of the Moran process.
    draw: u64,
    struck: Vec<usize>,
    amendments: usize,
}

struct Plot {
    payoffs: Arc<Payoffs>,
    shares: Vec<Vec<f64>>,
    /// The kinds by their highest share, and that share.
    peaks: Vec<(usize, f64)>,
}

#[derive(Default)]
pub struct Evolution {
    asked: Asked,
    working: Option<(Asked, Task<Result<Plot>>, Stop)>,
    plot: Option<Result<Plot>>,
}

impl Evolution {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, id: i64, table: &Arc<ResultsTable>) {
        self.controls_ui(ui);
        let amendments = table.spec.amendments.len();
        if self.asked.struck != table.struck || self.asked.amendments != amendments {
            (self.asked.struck, self.asked.amendments) = (table.struck.clone(), amendments);
            self.plot = None;
        }
        match &self.working {
            Some((asked, task, _)) if *asked == self.asked => {
                self.plot = task.take().or(self.plot.take())
            }
            _ => {
                let known = self.plot.iter().flatten().next().map(|plot| plot.payoffs.clone());
                let (asked, table, stop) = (self.asked.clone(), table.clone(), Stop::default());
                let flag = stop.flag();
                let task = shell.compute(move |shell| {
                    let measure =
                        || agon_tournament::payoffs(&shell.engine, id, &table, &flag).map(Arc::new);
                    Plot::new(known.map_or_else(measure, Ok)?, &asked, table.spec.seed)
                });
                self.working = Some((self.asked.clone(), task, stop));
            }
        }
        match &self.plot {
            Some(Ok(plot)) => plot.show(ui),
            Some(Err(error)) => widgets::problem(ui, &error.to_string()),
            None => widgets::empty_state(ui, "Evolving", "Each entrant first meets itself."),
        }
    }

    fn controls_ui(&mut self, ui: &mut Ui) {
        let asked = &mut self.asked;
        ui.horizontal(|ui| {
            let picked =
                widgets::choice(ui, "Process", 190.0, PROCESSES[asked.process], &PROCESSES);
            asked.process = picked.unwrap_or(asked.process);
            ui.label("Generations");
            let usual = USUAL_GENERATIONS.to_string();
            widgets::text_field(ui, "Generations", &mut asked.generations, &usual, 64.0);
            if asked.process == 1 {
                ui.label("Population");
                widgets::text_field(ui, "Population", &mut asked.population, "10 each", 74.0);
                asked.draw += u64::from(ui.button("Run again").clicked());
            }
        });
    }
}

impl Plot {
    fn new(payoffs: Arc<Payoffs>, asked: &Asked, seed: Seed) -> Result<Self> {
        let read = |name: &str, typed: &str, usual: u32, most: u32| {
            let number =
                if typed.trim().is_empty() { Some(usual) } else { typed.trim().parse().ok() };
            let why = || Error::Invalid(format!("{name} must be a whole number from 1 to {most}"));
            number.filter(|number| (1..=most).contains(number)).ok_or_else(why)
        };
        let process = match asked.process {
            0 => Process::Replicator,
            _ => Process::Moran {
                population: read(
                    "Population",
                    &asked.population,
                    payoffs.usual_population(),
                    MOST_POPULATION,
                )?,
                seed: seed.child(asked.draw),
            },
        };
        let generations =
            read("Generations", &asked.generations, USUAL_GENERATIONS, MOST_GENERATIONS)?;
        let shares = payoffs.evolve(process, generations)?;
        let peak = |kind: usize| (kind, shares.iter().map(|it| it[kind]).fold(0.0, f64::max));
        let mut peaks: Vec<_> = (0..payoffs.names.len()).map(peak).collect();
        peaks.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Self { payoffs, shares, peaks })
    }

    fn show(&self, ui: &mut Ui) {
        let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let (palette, painter, small) = (theme::of(ui), ui.painter(), theme::font(theme::SMALL));
        painter.rect_filled(whole, theme::CARD_RADIUS, palette.panel);
        let area = Rect::from_min_max(
            whole.min + vec2(56.0, 20.0),
            whole.max - vec2(LEGEND_WIDTH + 40.0, 34.0),
        );
        let last = self.shares.len() - 1;
        // Each quarter of the scale is then a whole percentage.
        let top = ((self.peaks[0].1 * 25.0).ceil() / 25.0).min(1.0);
        let at = |generation: usize, share: f64| {
            area.lerp_inside([generation as f32 / last.max(1) as f32, 1.0 - (share / top) as f32])
        };
        for step in 0..=4 {
            let (share, generation) = (top * step as f64 / 4.0, last * step / 4);
            let (left, bottom) =
                (at(0, share) - vec2(8.0, 0.0), at(generation, 0.0) + vec2(0.0, 8.0));
            painter.hline(area.x_range(), left.y, (1.0, palette.border));
            painter.text(
                left,
                Align2::RIGHT_CENTER,
                format!("{:.0}%", 100.0 * share),
                small.clone(),
                palette.weak,
            );
            painter.text(bottom, Align2::CENTER_TOP, generation, small.clone(), palette.weak);
        }

        // The legend gives the shares under the pointer, or else the last ones.
        let pointer = response.hover_pos().filter(|&pointer| area.contains(pointer));
        let shown = pointer.map_or(last, |it| {
            ((it.x - area.left()) / area.width() * last as f32).round() as usize
        });
        painter.vline(at(shown, 0.0).x, area.y_range(), (1.0, palette.weak));
        let legend = |row: usize| {
            let corner = pos2(area.right() + 24.0, area.top() + row as f32 * LEGEND_ROW - 8.0);
            Rect::from_min_size(corner, vec2(LEGEND_WIDTH, LEGEND_ROW))
        };
        widgets::row_text(
            ui,
            legend(0),
            (&format!("Generation {shown}"), palette.weak),
            ("", palette.weak),
        );
        for (place, &(kind, _)) in self.peaks.iter().enumerate().rev() {
            let generations = (0..last).step_by(last / MOST_POINTS + 1).chain([last]);
            let points = generations.map(|it| at(it, self.shares[it][kind])).collect();
            let row = legend(place + 1);
            if place >= MOST_NAMED {
                painter.add(Shape::line(points, (1.0, palette.weak.gamma_multiply(0.4))));
                continue;
            }
            let is_pointed = response.hover_pos().is_some_and(|pointer| row.contains(pointer));
            painter.add(Shape::line(
                points,
                (if is_pointed { 4.0 } else { 1.8 }, palette.seat(place)),
            ));
            painter.circle_filled(row.left_center() + vec2(4.0, 0.0), 4.0, palette.seat(place));
            let share = format!("{:.1}%", 100.0 * self.shares[shown][kind]);
            let name = (self.payoffs.names[kind].as_str(), palette.text);
            widgets::row_text(ui, row.with_min_x(row.left() + 16.0), name, (&share, palette.weak));
        }
        render::chart::save_button_ui(ui, whole.shrink(6.0), "population plot");
        response.widget_info(|| {
            let end = &self.shares[last];
            let leader = (0..end.len()).max_by(|&a, &b| end[a].total_cmp(&end[b])).unwrap_or(0);
            let words = format!(
                "Population plot: {} leads after {last} generations",
                self.payoffs.names[leader]
            );
            WidgetInfo::labeled(Role::Image, true, words)
        });
    }
}
