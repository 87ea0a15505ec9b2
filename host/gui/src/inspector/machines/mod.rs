//! A seat's state machines: the diagram of the chosen one, with its current state lit.

mod paint;

use agon_abi::record::CurrentState;
use agon_base::{Result, text};
use agon_workbench::diagram::{DiagramFormat, Graph, Layout};
use agon_workbench::trace::{MachineHistory, SeatTrace};
use egui::{RichText, Ui, vec2};

use crate::dialog::save_as;
use crate::scenes::View;
use crate::shell::{Shell, Task};
use crate::{theme, widgets};
use paint::Picture;

/// A diagram with more states and transitions than this is laid out off the frame loop.
const MOST_PARTS_AT_ONCE: usize = 30;
const FOOTER_HEIGHT: f32 = 44.0;
const LEAST_HEIGHT: f32 = 200.0;

#[derive(Default)]
pub struct DiagramView {
    drawn: Option<Drawn>,
    is_enlarged: bool,
}

/// The diagram on show, which is laid out once.
struct Drawn {
    record: Vec<u8>,
    /// `None` until `working` ends.
    picture: Option<Result<(Graph, Layout), String>>,
    working: Task<Result<(Graph, Layout)>>,
}

/// The machine with this name, or else the first.
pub fn chosen<'a>(trace: &'a SeatTrace, name: &str) -> Option<&'a MachineHistory> {
    trace.machines.iter().find(|machine| machine.name == name).or(trace.machines.first())
}

/// Which of its seat's figures a machine steers, from 1. Machines whose names end in numbers, as
/// "mummy 2" does, go by those, counted from 0 if one of them is 0. Otherwise they go in order.
pub fn figure_of(trace: &SeatTrace, machine: &MachineHistory) -> Option<usize> {
    let number = |machine: &MachineHistory| {
        let stem = machine.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        machine.name[stem.len()..].parse::<u16>().ok().map(usize::from)
    };
    match trace.machines.iter().filter_map(number).min() {
        Some(least) => Some(number(machine)? + usize::from(least == 0)),
        None => Some(trace.machines.iter().position(|other| other.name == machine.name)? + 1),
    }
}

/// Lets the user choose among several machines, and returns the chosen one.
pub fn choice_ui<'a>(
    ui: &mut Ui,
    trace: &'a SeatTrace,
    name: &mut String,
) -> Option<&'a MachineHistory> {
    let current = chosen(trace, name)?;
    if trace.machines.len() > 1 {
        let names: Vec<&str> = trace.machines.iter().map(|machine| &*machine.name).collect();
        let width = ui.available_width();
        if let Some(picked) = widgets::choice(ui, "Machine", width, &current.name, &names) {
            names[picked].clone_into(name);
        }
    }
    chosen(trace, name)
}

impl Drawn {
    fn start(shell: &Shell, record: &[u8]) -> Self {
        let lay_out = |graph: Graph| Layout::of(&graph).map(|layout| (graph, layout));
        let mut drawn = Self { record: record.to_owned(), picture: None, working: Task::default() };
        match Graph::read(record) {
            Ok(graph) if graph.nodes.len() + graph.edges.len() > MOST_PARTS_AT_ONCE => {
                drawn.working = shell.compute(move |_| lay_out(graph));
            }
            Ok(graph) => drawn.picture = Some(lay_out(graph).map_err(|why| why.to_string())),
            Err(why) => drawn.picture = Some(Err(why)),
        }
        drawn
    }
}

impl DiagramView {
    /// The diagram takes the room down to `bottom`, if it needs it.
    pub fn show(&mut self, ui: &mut Ui, view: &View, machine: &MachineHistory, bottom: f32) {
        let state = machine.state_at(view.replay, view.turn);
        let Some(record) = machine.diagram_at(view.replay, view.turn) else {
            let name = state.map(|state| text::one_line(&state.name, 64));
            widgets::weak(ui, name.unwrap_or_else(|| "It has not started yet.".to_owned()));
            return;
        };
        let Some(shell) = view.shell else { return };
        self.keep_up(shell, record);
        let (graph, layout) = match self.drawn.as_ref().and_then(|drawn| drawn.picture.as_ref()) {
            Some(Ok((graph, layout))) => (graph, layout),
            Some(Err(why)) => return widgets::warning(ui, why),
            None => return drop(widgets::weak(ui, "Laying out the diagram…")),
        };
        let picture = Picture { graph, layout, state: state.as_ref() };
        let height = (bottom - ui.cursor().top() - FOOTER_HEIGHT).max(LEAST_HEIGHT);
        picture.show(ui, vec2(ui.available_width(), height), 1.0);
        story_ui(ui, graph, state.as_ref());
        self.is_enlarged |= links_ui(ui, shell, graph);
        if self.is_enlarged {
            self.is_enlarged = enlarged_ui(ui, &picture);
        }
    }

    /// Only one diagram is laid out at a time, however fast an agent sends them.
    fn keep_up(&mut self, shell: &Shell, record: &[u8]) {
        if let Some(drawn) = &mut self.drawn
            && let Some(picture) = drawn.working.take()
        {
            drawn.picture = Some(picture.map_err(|why| why.to_string()));
        }
        self.drawn.take_if(|drawn| drawn.picture.is_some() && drawn.record != record);
        self.drawn.get_or_insert_with(|| Drawn::start(shell, record));
    }
}

/// Returns false once it is closed.
fn enlarged_ui(ui: &Ui, picture: &Picture) -> bool {
    let room = (ui.ctx().content_rect().size() - vec2(120.0, 170.0)).max(vec2(100.0, 100.0));
    let width = (1.5 * picture.layout.size.width as f32).max(300.0).min(room.x);
    widgets::modal(ui, &picture.graph.name, width, |ui| {
        picture.show(ui, vec2(width, room.y), 1.5);
        if ui.button("Close").clicked() {
            ui.close();
        }
    })
}

/// How the machine came to its state.
fn story_ui(ui: &mut Ui, graph: &Graph, state: Option<&CurrentState>) {
    let story = state.map_or_else(String::new, |state| {
        let previous = state.previous.and_then(|at| graph.nodes.get(at as usize));
        match (previous, state.via.and_then(|at| graph.edges.get(at as usize))) {
            (Some(previous), Some(edge)) => format!("From {}: {}", previous.name, edge.label),
            (Some(previous), None) => format!("From {}", previous.name),
            (None, _) => "The initial state".to_owned(),
        }
    });
    ui.add(egui::Label::new(RichText::new(story).size(theme::SMALL).weak()).truncate());
}

/// Returns whether the user wants the diagram enlarged.
fn links_ui(ui: &mut Ui, shell: &Shell, graph: &Graph) -> bool {
    let (row, layout) =
        (vec2(ui.available_width(), 16.0), egui::Layout::left_to_right(egui::Align::Center));
    let links = ui.allocate_ui_with_layout(row, layout, |ui| {
        let small = |words: &str| RichText::new(words).size(theme::SMALL);
        let enlarge = ui.link(small("Enlarge"));
        ui.add_space(8.0);
        ui.label(small("Export").weak());
        for format in DiagramFormat::ALL {
            let name = format.extension().to_uppercase();
            if ui.link(small(&name)).accessible_name(format!("Export {name}")).clicked() {
                let (file_name, graph) =
                    (format!("{}.{}", graph.name, format.extension()), graph.clone());
                let contents = move || format.encode(&graph).map_err(std::io::Error::other);
                save_as(shell, "Export the diagram", &file_name, contents);
            }
        }
        enlarge.clicked()
    });
    links.inner
}
