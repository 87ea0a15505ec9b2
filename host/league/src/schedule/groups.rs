//! Groups, followed by a knockout or by further groups down to a final.

use std::collections::BTreeMap;

use super::state::{Played, Schedule, rotated};
use crate::ranking::{Criterion, order};
use crate::{Card, Finish, Row, Side};

/// A group as it is played.
#[derive(Default)]
struct Group {
    card: Card,
    /// The points that each member took from each other one.
    taken: BTreeMap<[usize; 2], f64>,
    scores: BTreeMap<usize, f64>,
    unfinished: bool,
}

impl Group {
    fn points(&self, entrant: usize, from: impl Fn(usize) -> bool) -> f64 {
        let own = self.taken.range([entrant, 0]..=[entrant, usize::MAX]);
        own.filter(|([_, other], _)| from(*other)).fold(0.0, |sum, (_, points)| sum + points)
    }
}

/// Deals the seeds back and forth, so that the groups are alike in size and strength.
fn deal(field: &[Side], count: usize) -> Vec<Vec<Side>> {
    let mut groups = vec![Vec::new(); count];
    for (index, &side) in field.iter().enumerate() {
        let (lap, step) = (index / count, index % count);
        groups[if lap % 2 == 0 { step } else { count - 1 - step }].push(side);
    }
    groups
}

struct Qualifier {
    side: Side,
    group: usize,
    place: usize,
}

/// Reorders a knockout's seeds so that no first tie is within one group. One of the two changes
/// with the nearest seed that will do: of the same place if possible, and otherwise one that has
/// no bye to lose.
fn keep_groups_apart(seeds: &mut [Qualifier]) {
    let (count, slots) = (seeds.len(), seeds.len().next_power_of_two());
    let opposite = |seed: usize| slots - 1 - seed;
    for low in (slots / 2..count).rev() {
        let (high, group) = (opposite(low), seeds[low].group);
        if seeds[high].group != group {
            continue;
        }
        let swaps = [low, high].into_iter().flat_map(|own| (0..count).map(move |it| (own, it)));
        let changes_place = |own: usize, other: usize| seeds[own].place != seeds[other].place;
        let helps = |&(own, other): &(usize, usize)| {
            let its_opponent = seeds.get(opposite(other));
            seeds[other].group != group
                && its_opponent.map_or(!changes_place(own, other), |it| it.group != group)
        };
        let cost =
            |&(own, other): &(usize, usize)| (changes_place(own, other), own.abs_diff(other));
        if let Some((own, other)) = swaps.filter(helps).min_by_key(cost) {
            seeds.swap(own, other);
        }
    }
}

impl Schedule<'_> {
    pub(super) fn groups(&mut self, mut field: Vec<Side>) {
        let config = &self.spec.config;
        loop {
            let members = deal(&field, field.len().div_ceil(config.largest_group()));
            let stage = self.draw.stages.len();
            let is_final = members.len() == 1 && config.finish == Finish::Final;
            let groups = if config.seats > 2 {
                self.play_tables(&members)
            } else {
                self.play_duels(&members)
            };

            let (mut cards, mut going_on) = (Vec::new(), Vec::new());
            for (index, (members, mut group)) in members.iter().zip(groups).enumerate() {
                let advancing = config.advancing().min(members.len() - 1).max(1);
                let places = self.places(members, &group, is_final);
                for (position, (side, place)) in places.into_iter().enumerate() {
                    let goes_on = if is_final { place == 0 } else { position < advancing };
                    if goes_on {
                        let side = if group.unfinished { Side::Unknown } else { side };
                        going_on.push(Qualifier { side, group: index, place });
                    }
                    if !group.unfinished && (is_final || !goes_on) {
                        self.leave(side, stage, place);
                    }
                    let points = side.entrant().map_or(0.0, |it| group.points(it, |_| true));
                    let goes_on = goes_on && !group.unfinished;
                    group.card.rows.push(Row { side, points, goes_on, fault: None, from: None });
                }
                if !is_final {
                    group.card.note = format!("Group {}", index + 1);
                }
                cards.push(group.card);
            }
            let title = match stage {
                _ if is_final => "Final".to_owned(),
                0 => "Groups".to_owned(),
                _ => format!("Groups, stage {}", stage + 1),
            };
            self.add_stage(title, false, cards);

            going_on.sort_by_key(|qualifier| qualifier.place);
            if config.finish == Finish::Knockout {
                keep_groups_apart(&mut going_on);
            }
            field = going_on.into_iter().map(|qualifier| qualifier.side).collect();
            match config.finish {
                Finish::Knockout => return self.single_elimination(&field),
                Finish::Final if is_final => return,
                Finish::Final => {}
            }
        }
    }

    /// The members best first, with their places from 0. Only a final lets them share one.
    fn places(&self, members: &[Side], group: &Group, is_final: bool) -> Vec<(Side, usize)> {
        use Criterion::{HeadToHead, Points, Score, Seeding};

        let known: Vec<usize> = members.iter().filter_map(|side| side.entrant()).collect();
        let criteria = [Points, HeadToHead, Score, Seeding];
        let value = |criterion, entrant: usize, tied: &[usize]| match criterion {
            Points if self.is_out(entrant) => -1.0,
            Points => group.points(entrant, |_| true),
            HeadToHead => group.points(entrant, |other| tied.contains(&other)),
            Score => group.scores.get(&entrant).copied().unwrap_or_default(),
            _ => -(self.seed_of(entrant) as f64),
        };
        let places = order(&known, &criteria[..4 - usize::from(is_final)], &value);
        let places = places.into_iter().map(|it| (Side::Entrant(it.entrant), it.rank - 1));
        places.chain((known.len()..members.len()).map(|place| (Side::Unknown, place))).collect()
    }

    /// Within each group, a tie between every two members.
    fn play_duels(&mut self, members: &[Vec<Side>]) -> Vec<Group> {
        let (mut pairs, mut owners) = (Vec::new(), Vec::new());
        for (owner, members) in members.iter().enumerate() {
            for (at, &first) in members.iter().enumerate() {
                pairs.extend(members[at + 1..].iter().map(|&second| [first, second]));
            }
            owners.resize(pairs.len(), owner);
        }
        let mut groups: Vec<Group> = members.iter().map(|_| Group::default()).collect();
        for (tie, owner) in self.play_ties(&pairs, false).into_iter().zip(owners) {
            let (group, card) = (&mut groups[owner], tie.card([None; 2]));
            group.unfinished |= !tie.is_decided();
            group.card.live |= card.live;
            group.card.matches.extend(card.matches);
            let [Side::Entrant(first), Side::Entrant(second)] = tie.sides else { continue };
            for (side, pair) in [[first, second], [second, first]].into_iter().enumerate() {
                group.taken.insert(pair, tie.points(side));
                *group.scores.entry(pair[0]).or_default() += tie.totals[side];
            }
        }
        groups
    }

    /// Each group at a table of its own. A match gives a point for each member outranked.
    fn play_tables(&mut self, members: &[Vec<Side>]) -> Vec<Group> {
        let (legs, (run, seed)) = (self.spec.config.legs() as usize, self.next_round());
        let can_start = self.is_settled();
        let mut play = |members: &Vec<Side>| {
            let mut group = Group::default();
            let table: Vec<usize> = members.iter().filter_map(|side| side.entrant()).collect();
            if members.len() < 2 {
                return group;
            }
            if !can_start {
                self.draw.later += legs;
                return Group { unfinished: true, ..group };
            }
            for leg in 0..legs {
                let seed = seed + (leg / table.len()) as u64;
                match self.play(rotated(&table, leg), seed, run) {
                    Played::Void => {}
                    Played::Pending => (group.unfinished, group.card.live) = (true, true),
                    Played::Done(result) => {
                        group.card.matches.push(result.fixture.number);
                        for (entrant, seat) in result.seats() {
                            *group.scores.entry(entrant).or_default() += seat.score;
                            for (other, theirs) in result.seats().filter(|it| it.0 != entrant) {
                                *group.taken.entry([entrant, other]).or_default() +=
                                    crate::cross::points(seat, theirs);
                            }
                        }
                    }
                }
            }
            group
        };
        members.iter().map(&mut play).collect()
    }
}
