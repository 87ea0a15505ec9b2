//! Entries that are the same agent, byte for byte and with the same parameters.

use std::collections::BTreeMap;

use crate::TournamentSpec;

#[derive(Clone, Debug, Default)]
pub(crate) struct Identical {
    /// Each has two or more ranked entrants.
    pub sets: Vec<Vec<usize>>,
    set_of: Vec<Option<usize>>,
}

impl Identical {
    /// Version 1 takes no notice of them.
    pub fn find(spec: &TournamentSpec) -> Self {
        let mut by_agent = BTreeMap::<_, Vec<usize>>::new();
        for entrant in spec.in_fixed_order() {
            if let Some(identity) = spec.entrants[entrant].identity()
                && spec.is_ranked(entrant)
                && !spec.is_version_1()
            {
                by_agent.entry((identity, spec.role_of(entrant))).or_default().push(entrant);
            }
        }
        let sets: Vec<_> = by_agent.into_values().filter(|set| set.len() > 1).collect();
        let mut set_of = vec![None; spec.entrants.len()];
        for (index, set) in sets.iter().enumerate() {
            for &entrant in set {
                set_of[entrant] = Some(index);
            }
        }
        Self { sets, set_of }
    }

    /// Those that were handed in more than once, rather than one file that was listed again.
    pub fn copies(&self, spec: &TournamentSpec) -> Vec<&[usize]> {
        let file = |entrant: usize| &spec.entrants[entrant].file;
        let spans_files = |set: &&[usize]| set.iter().any(|&other| file(other) != file(set[0]));
        self.sets.iter().map(Vec::as_slice).filter(spans_files).collect()
    }

    pub fn are_same(&self, one: usize, other: usize) -> bool {
        self.set_of[one].is_some_and(|set| self.set_of[other] == Some(set))
    }

    /// Gives those of `entrants` that are the same the mean of their values.
    pub fn pool(&self, entrants: &[usize], values: &mut [f64]) {
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        for (at, &entrant) in entrants.iter().enumerate() {
            if let Some(set) = self.set_of[entrant] {
                members.entry(set).or_default().push(at);
            }
        }
        for places in members.into_values() {
            // Sorted, so that the order of the field cannot change the last bits of the sum.
            let mut own: Vec<f64> = places.iter().map(|&at| values[at]).collect();
            own.sort_by(f64::total_cmp);
            let excess: f64 = own.iter().map(|value| value - own[0]).sum();
            for at in places {
                values[at] = own[0] + excess / own.len() as f64;
            }
        }
    }
}
