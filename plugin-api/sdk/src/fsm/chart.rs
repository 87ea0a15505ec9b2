//! The declared structure of a machine.

use agon_abi::record::{Diagram, DiagramState, DiagramTransition};

use super::State;
use crate::Color;

/// When a transition is taken.
pub type Condition<S> = for<'a> fn(&<S as State>::Owner<'a>) -> bool;

/// States and transitions. Declare a state before anything that names it.
///
/// An update takes the first transition whose condition holds: the global ones, then those of each
/// active state from the outermost inwards, and within each group in the order declared.
pub struct Chart<S: State> {
    pub(super) nodes: Vec<Node<S>>,
    pub(super) transitions: Vec<Transition<S>>,
}

pub(super) struct Node<S> {
    pub state: S,
    pub color: Color,
    pub parent: Option<usize>,
}

pub(super) struct Transition<S: State> {
    /// `None` is any state.
    pub from: Option<usize>,
    /// `None` is the previous state.
    pub to: Option<usize>,
    pub label: &'static str,
    pub when: Condition<S>,
}

impl<S: State> Chart<S> {
    /// Begins with the initial state.
    pub fn new(initial: S, color: Color) -> Self {
        Self { nodes: vec![Node { state: initial, color, parent: None }], transitions: Vec::new() }
    }

    /// Declares a state, with its colour in the diagram and the scene.
    #[track_caller]
    pub fn state(self, state: S, color: Color) -> Self {
        self.with_node(Node { state, color, parent: None })
    }

    /// Declares a state inside another. Entering the parent enters its first sub-state.
    #[track_caller]
    pub fn sub_state(self, parent: S, state: S, color: Color) -> Self {
        let parent = Some(self.index_of(parent));
        self.with_node(Node { state, color, parent })
    }

    /// Declares a transition from a state, or from any of its sub-states.
    #[track_caller]
    pub fn transition(mut self, from: S, to: S, label: &'static str, when: Condition<S>) -> Self {
        let (from, to) = (Some(self.index_of(from)), Some(self.index_of(to)));
        self.transitions.push(Transition { from, to, label, when });
        self
    }

    /// Declares a transition from any state. The machine stays in `to` while the condition holds.
    #[track_caller]
    pub fn global(mut self, to: S, label: &'static str, when: Condition<S>) -> Self {
        let to = Some(self.index_of(to));
        self.transitions.push(Transition { from: None, to, label, when });
        self
    }

    /// Declares a transition back to the state that the machine was in before it entered `from`.
    #[track_caller]
    pub fn resume(mut self, from: S, label: &'static str, when: Condition<S>) -> Self {
        let from = Some(self.index_of(from));
        self.transitions.push(Transition { from, to: None, label, when });
        self
    }

    /// Every declared state.
    pub fn states(&self) -> impl Iterator<Item = S> {
        self.nodes.iter().map(|node| node.state)
    }

    #[track_caller]
    fn with_node(mut self, node: Node<S>) -> Self {
        let is_new = self.states().all(|state| state != node.state);
        assert!(is_new, "the chart declares the state {:?} twice", node.state);
        self.nodes.push(node);
        self
    }

    #[track_caller]
    pub(super) fn index_of(&self, wanted: S) -> usize {
        let Some(index) = self.states().position(|state| state == wanted) else {
            panic!("the state {wanted:?} is used before the chart declares it")
        };
        index
    }

    /// The states that are active once `target` has been entered, outermost first.
    pub(super) fn path_through(&self, target: usize) -> Vec<usize> {
        let first_child = |&at: &usize| self.nodes.iter().position(|node| node.parent == Some(at));
        let leaf = std::iter::successors(Some(target), first_child).last();
        let mut path: Vec<_> = std::iter::successors(leaf, |&at| self.nodes[at].parent).collect();
        path.reverse();
        path
    }

    pub(super) fn diagram(&self, machine: &str) -> Diagram {
        let states = self.nodes.iter().map(|node| DiagramState {
            name: format!("{:?}", node.state),
            color: node.color.0,
            parent: narrow(node.parent),
        });
        let transitions = self.transitions.iter().map(|transition| DiagramTransition {
            from: narrow(transition.from),
            to: narrow(transition.to),
            label: transition.label.to_owned(),
        });
        Diagram {
            machine: machine.to_owned(),
            states: states.collect(),
            transitions: transitions.collect(),
        }
    }
}

pub(super) fn narrow(index: Option<usize>) -> Option<u32> {
    index.map(|index| index as u32)
}
