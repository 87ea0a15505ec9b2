//! A seat's state machines: the diagram of the chosen one, with its current state lit.

mod export;
mod graph;
mod layout;
mod paint;

use agon_abi::record::{self, CurrentState, Diagram, kind};
use agon_base::text;
use agon_referee::{Note, Replay};
use egui::{RichText, Ui, vec2};

use crate::dialog::save_as;
use crate::model::notes::{NoteIndex, records};
use crate::scenes::View;
use crate::{theme, widgets};
use graph::Graph;
use layout::Layout;

const MOST_MACHINES: usize = 256;
const MOST_NAME_BYTES: usize = 256;

#[derive(Default)]
pub struct Machines {
    /// In order of first appearance.
    machines: Vec<Machine>,
    chosen: usize,
    drawn: Option<Drawn>,
}

/// Which notes hold one machine's records.
struct Machine {
    name: String,
    diagrams: NoteIndex,
    states: NoteIndex,
}

/// The diagram on show, which is laid out once.
struct Drawn {
    record: Vec<u8>,
    /// The width of the inspector that it was laid out for.
    width: f32,
    picture: Result<(Graph, Layout), String>,
}

/// Both kinds of record begin with the machine's name.
fn machine_of(data: &[u8]) -> Option<&str> {
    record::decode(data).map(|name: &str| &name[..name.floor_char_boundary(MOST_NAME_BYTES)])
}

impl Machine {
    fn record_in<'a>(&self, note: &'a Note, wanted: u32) -> Option<&'a [u8]> {
        let own = records(note)
            .filter(|&(kind, data)| kind == wanted && machine_of(data) == Some(&self.name));
        own.last().map(|(_, data)| data)
    }

    fn state_at(&self, replay: &Replay, turn: u32) -> Option<CurrentState> {
        record::decode(self.record_in(self.states.latest(replay, turn)?, kind::STATE)?)
    }
}

impl Machines {
    /// Takes in one record of the note at this index.
    pub fn index(&mut self, note: usize, kind: u32, data: &[u8]) {
        if !matches!(kind, kind::DIAGRAM | kind::STATE) {
            return;
        }
        let Some(name) = machine_of(data) else { return };
        let mut found = self.machines.iter().position(|it| it.name == name);
        if found.is_none() && self.machines.len() < MOST_MACHINES {
            found = Some(self.machines.len());
            let (diagrams, states) = Default::default();
            self.machines.push(Machine { name: name.to_owned(), diagrams, states });
        }
        if let Some(machine) = found.map(|at| &mut self.machines[at]) {
            if kind == kind::STATE { &mut machine.states } else { &mut machine.diagrams }
                .push(note);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, label: &str) {
        if self.machines.is_empty() {
            return;
        }
        widgets::section(ui, &format!("{label}: state"));
        if self.machines.len() > 1 {
            self.choice_ui(ui);
        }
        let machine = &self.machines[self.chosen];
        let state = machine.state_at(view.replay, view.turn);
        let Some(note) = machine.diagrams.latest(view.replay, view.turn) else {
            let name = state.map(|it| text::one_line(&it.name, 64));
            widgets::weak(ui, name.unwrap_or_else(|| "It has not started yet.".to_owned()));
            return;
        };
        let record = machine.record_in(note, kind::DIAGRAM).unwrap_or_default();
        let width = theme::inspector_width(ui);
        self.drawn.take_if(|drawn| drawn.record != record || drawn.width != width);
        let drawn = self.drawn.get_or_insert_with(|| {
            let graph =
                record::decode::<Diagram>(record).ok_or("Its diagram is unreadable.".to_owned());
            let picture = graph.and_then(|it| Graph::of(&it)).map(|graph| {
                let layout = paint::lay_out(ui, &graph);
                (graph, layout)
            });
            Drawn { record: record.to_owned(), width, picture }
        });
        match &drawn.picture {
            Ok((graph, layout)) => {
                paint::diagram_ui(ui, graph, layout, state.as_ref());
                footer_ui(ui, view, graph, state.as_ref());
            }
            Err(why) => widgets::warning(ui, why),
        }
    }

    fn choice_ui(&mut self, ui: &mut Ui) {
        let names: Vec<_> = self.machines.iter().map(|it| text::one_line(&it.name, 64)).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let picked =
            widgets::choice(ui, "Machine", ui.available_width(), names[self.chosen], &names);
        self.chosen = picked.unwrap_or(self.chosen);
    }
}

/// How the machine came to its state, and the buttons that export the diagram.
fn footer_ui(ui: &mut Ui, view: &View, graph: &Graph, state: Option<&CurrentState>) {
    let story = state.map_or_else(String::new, |state| {
        let previous = state.previous.and_then(|at| graph.nodes.get(at as usize));
        match (previous, state.via.and_then(|at| graph.edges.get(at as usize))) {
            (Some(previous), Some(edge)) => format!("From {}: {}", previous.name, edge.label),
            (Some(previous), None) => format!("From {}", previous.name),
            (None, _) => "The initial state".to_owned(),
        }
    });
    ui.add(egui::Label::new(RichText::new(story).size(theme::SMALL).weak()).truncate());
    let row = vec2(ui.available_width(), 16.0);
    ui.allocate_ui_with_layout(row, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        for (format, write) in [("SVG", export::svg as fn(&Graph) -> String), ("DOT", export::dot)]
        {
            let label = RichText::new(format!("Export {format}")).size(theme::SMALL);
            if ui.link(label).clicked() {
                let file_name = format!("{}.{}", graph.name, format.to_lowercase());
                let graph = graph.clone();
                save_as(view.shell, "Export the diagram", &file_name, move || {
                    Ok(write(&graph).into())
                });
            }
        }
    });
}

#[cfg(test)]
mod tests;
