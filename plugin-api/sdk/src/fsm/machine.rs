//! A running machine.

use agon_abi::record::{self, CurrentState, kind};

use super::chart::narrow;
use super::{Chart, State};
use crate::{Color, Context};

/// One running state machine.
pub struct Machine<S: State> {
    name: String,
    chart: Chart<S>,
    /// The active states, outermost first. It is never empty.
    active: Vec<usize>,
    /// For each state, the innermost state that was left when it was last entered.
    entered_from: Vec<Option<usize>>,
    previous: Option<usize>,
    via: Option<usize>,
    age: u32,
    started: bool,
}

impl<S: State> Machine<S> {
    /// A machine that enters its initial state on the first update. The inspector lists it by name.
    pub fn new(name: impl Into<String>) -> Self {
        let chart = S::chart();
        Self {
            name: name.into(),
            active: chart.path_through(0),
            entered_from: vec![None; chart.nodes.len()],
            chart,
            previous: None,
            via: None,
            age: 0,
            started: false,
        }
    }

    /// Takes at most one transition, executes the active states, and reports to the inspector.
    pub fn update(&mut self, owner: &mut S::Owner<'_>, context: &mut Context) {
        self.start(owner, context);
        if let Some((via, target)) = self.open_transition(owner) {
            self.go(target, Some(via), owner, context);
        }
        for &index in &self.active {
            self.chart.nodes[index].state.execute(owner, context);
        }
        self.age = self.age.saturating_add(1);
        context.show(kind::STATE, || {
            record::encode(&CurrentState {
                machine: self.name.clone(),
                state: self.leaf() as u32,
                name: format!("{:?}", self.current()),
                color: self.color().0,
                previous: narrow(self.previous),
                via: narrow(self.via),
                age: self.age,
            })
        });
    }

    /// Changes state now, whatever the chart says: for example when a new round begins.
    #[track_caller]
    pub fn change_to(&mut self, state: S, owner: &mut S::Owner<'_>, context: &mut Context) {
        self.start(owner, context);
        self.go(self.chart.index_of(state), None, owner, context);
    }

    /// Changes to the previous state now, if there is one.
    pub fn revert(&mut self, owner: &mut S::Owner<'_>, context: &mut Context) {
        if let Some(previous) = self.previous {
            self.go(previous, None, owner, context);
        }
    }

    /// The innermost active state.
    pub fn current(&self) -> S {
        self.chart.nodes[self.leaf()].state
    }

    /// The innermost state before the last change.
    pub fn previous(&self) -> Option<S> {
        self.previous.map(|index| self.chart.nodes[index].state)
    }

    /// Whether this is the current state or one that contains it.
    pub fn is_in(&self, state: S) -> bool {
        self.active.iter().any(|&index| self.chart.nodes[index].state == state)
    }

    /// The current state's colour.
    pub fn color(&self) -> Color {
        self.chart.nodes[self.leaf()].color
    }

    /// How many updates have ended since the last change.
    pub fn age(&self) -> u32 {
        self.age
    }

    fn leaf(&self) -> usize {
        self.active[self.active.len() - 1]
    }

    fn start(&mut self, owner: &mut S::Owner<'_>, context: &mut Context) {
        if std::mem::replace(&mut self.started, true) {
            return;
        }
        context.show(kind::DIAGRAM, || record::encode(&self.chart.diagram(&self.name)));
        for &index in &self.active {
            self.chart.nodes[index].state.enter(owner, context);
        }
    }

    /// The transition to take, and its target.
    fn open_transition(&self, owner: &S::Owner<'_>) -> Option<(usize, usize)> {
        let sources = std::iter::once(None).chain(self.active.iter().copied().map(Some));
        let mut candidates = sources.flat_map(|source| {
            self.chart.transitions.iter().enumerate().filter(move |(_, it)| it.from == source)
        });
        let (via, transition) = candidates.find(|(_, it)| (it.when)(owner))?;
        match (transition.from, transition.to) {
            (None, Some(to)) if self.active.contains(&to) => None,
            (_, Some(to)) => Some((via, to)),
            (from, None) => Some((via, from.and_then(|at| self.entered_from[at]).unwrap_or(0))),
        }
    }

    fn go(
        &mut self,
        target: usize,
        via: Option<usize>,
        owner: &mut S::Owner<'_>,
        context: &mut Context,
    ) {
        let (left, path) = (self.leaf(), self.chart.path_through(target));
        // Shared parents stay active, but a target that is already active is entered afresh.
        let pairs = self.active.iter().zip(&path);
        let kept = pairs.take_while(|&(old, new)| old == new && *new != target).count();
        for &index in self.active[kept..].iter().rev() {
            self.chart.nodes[index].state.exit(owner, context);
        }
        for &index in &path[kept..] {
            if !self.active.contains(&index) {
                self.entered_from[index] = Some(left);
            }
            self.chart.nodes[index].state.enter(owner, context);
        }
        (self.active, self.previous, self.via, self.age) = (path, Some(left), via, 0);
    }
}
