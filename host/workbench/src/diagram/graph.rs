//! An agent's state diagram, checked and made fit to draw.

use agon_abi::record::{self, Diagram};
use agon_base::text;

const MOST_STATES: usize = 64;
const MOST_TRANSITIONS: usize = 256;
const MOST_DEPTH: usize = 6;

/// The diagram's states at their own indices, and then any pseudo-states.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub name: String,
    pub nodes: Vec<Node>,
    /// The diagram's transitions, at their own indices.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    /// `None` for the pseudo-states "any state" and "previous".
    pub color: Option<[u8; 4]>,
    pub parent: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

impl Graph {
    /// Like [`of`](Self::of), for the bytes that an agent sent.
    pub fn read(record: &[u8]) -> Result<Self, String> {
        Self::of(&record::decode(record).ok_or("Its diagram is unreadable.")?)
    }

    /// The error says why the diagram cannot be drawn.
    pub fn of(diagram: &Diagram) -> Result<Self, String> {
        let states = diagram.states.len();
        if !(1..=MOST_STATES).contains(&states) || diagram.transitions.len() > MOST_TRANSITIONS {
            return Err(format!(
                "A diagram has 1 to {MOST_STATES} states and at most {MOST_TRANSITIONS} transitions."
            ));
        }
        let name = text::one_line(&diagram.machine, 64);
        let mut graph = Self { name, nodes: Vec::new(), edges: Vec::new() };
        for (index, state) in diagram.states.iter().enumerate() {
            let (name, parent) =
                (text::one_line(&state.name, 64), state.parent.map(|it| it as usize));
            if parent.is_some_and(|it| it >= index || graph.lineage(it).count() >= MOST_DEPTH) {
                return Err(format!("`{name}` comes before its parent, or is nested too deeply."));
            }
            graph.nodes.push(Node { name, color: Some(state.color), parent });
        }
        for transition in &diagram.transitions {
            let label = text::one_line(&transition.label, 64);
            if [transition.from, transition.to].iter().flatten().any(|&it| it as usize >= states) {
                return Err(format!(
                    "The transition `{label}` names a state that is not declared."
                ));
            }
            let from =
                transition.from.map_or_else(|| graph.pseudo_state("any state"), |it| it as usize);
            let to = transition.to.map_or_else(|| graph.pseudo_state("previous"), |it| it as usize);
            graph.edges.push(Edge { from, to, label });
        }
        Ok(graph)
    }

    fn pseudo_state(&mut self, name: &str) -> usize {
        let node = Node { name: name.to_owned(), color: None, parent: None };
        self.nodes.iter().position(|it| *it == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// A node, and then each that contains it.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.nodes[at].parent)
    }

    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        self.lineage(inner).any(|at| at == outer)
    }

    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(move |&at| self.nodes[at].parent == parent)
    }

    pub fn is_group(&self, node: usize) -> bool {
        self.children(Some(node)).next().is_some()
    }

    /// Whether the machine, or the node's parent, begins here.
    pub fn is_initial(&self, node: usize) -> bool {
        self.children(self.nodes[node].parent).next() == Some(node)
    }
}
