//! Groups, followed by a knockout or by further groups down to a final.

use std::collections::BTreeMap;

use super::knockout::bracket_order;
use super::state::{Played, Schedule, rotated};
use crate::ranking::{Criterion, order};
use crate::scoring::bracket_scores;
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

/// Moves seeds of one place among themselves, until no swap makes group-mates meet later. With two
/// from each group, they are then in opposite halves. The group winners stay where they are.
fn put_off_reunions(seeds: &mut [Qualifier]) {
    let mut slots = vec![0; seeds.len().next_power_of_two()];
    for (slot, seed) in bracket_order(seeds.len()).into_iter().enumerate() {
        slots[seed] = slot;
    }
    // One meeting outweighs all those that could come a round later.
    let weight =
        |one: usize, other: usize| 1_u128 << (110 - 11 * (slots[one] ^ slots[other]).ilog2());
    let mut mates = vec![Vec::new(); seeds.len()];
    for (seed, qualifier) in seeds.iter().enumerate() {
        mates[qualifier.group].push(seed);
    }
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for one in 0..seeds.len() {
            let cost = |mates: &[usize], leaving: usize, at: usize| -> u128 {
                mates.iter().filter(|&&mate| mate != leaving).map(|&mate| weight(at, mate)).sum()
            };
            for other in 0..one {
                let [ours, theirs] = [seeds[one].group, seeds[other].group];
                if seeds[one].place == 0 || seeds[one].place != seeds[other].place {
                    continue;
                }
                let now = cost(&mates[ours], one, one) + cost(&mates[theirs], other, other);
                if cost(&mates[ours], one, other) + cost(&mates[theirs], other, one) < now {
                    for (group, from, to) in [(ours, one, other), (theirs, other, one)] {
                        mates[group].retain(|&seed| seed != from);
                        mates[group].push(to);
                    }
                    seeds.swap(one, other);
                    has_improved = true;
                }
            }
        }
    }
}

impl Schedule<'_> {
    pub(super) fn groups(&mut self, mut field: Vec<Side>) {
        let config = &self.spec.config;
        let finish = config.finish.unwrap_or_default();
        let is_version_1 = self.spec.is_version_1();
        loop {
            let stage = self.draw.stages.len();
            // Those who have come through a stage all play the final, if one table seats them.
            let is_one_table = stage > 0 && field.len() <= config.seats && !is_version_1;
            let count = if is_one_table { 1 } else { field.len().div_ceil(config.largest_group()) };
            let members = deal(&field, count);
            let is_final = count == 1 && finish == Finish::Final;
            // A final of two would leave third place undecided.
            let sends_runners_up = !is_version_1
                && finish == Finish::Final
                && config.advance.is_none()
                && count == 2
                && config.largest_group() >= 4;
            let most_advancing = config.advancing() + usize::from(sends_runners_up);
            let groups = if config.seats > 2 {
                self.play_tables(&members)
            } else {
                self.play_duels(&members)
            };

            let (mut cards, mut going_on) = (Vec::new(), Vec::new());
            for (index, (members, mut group)) in members.iter().zip(groups).enumerate() {
                let advancing = most_advancing.min(members.len() - 1).max(1);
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
            if finish == Finish::Knockout {
                keep_groups_apart(&mut going_on);
                if !is_version_1 {
                    put_off_reunions(&mut going_on);
                }
            }
            field = going_on.into_iter().map(|qualifier| qualifier.side).collect();
            match finish {
                Finish::Knockout => return self.single_elimination(&field),
                Finish::Final if is_final => return,
                Finish::Final => {}
            }
        }
    }

    /// The members best first, with their places from 0. Only a final lets them share one.
    fn places(&self, members: &[Side], group: &Group, is_final: bool) -> Vec<(Side, usize)> {
        use Criterion::{HeadToHead, Points, Score, Seeding};

        let mut known: Vec<usize> = members.iter().filter_map(|side| side.entrant()).collect();
        if self.spec.is_version_1() {
            known.sort_unstable();
        }
        let criteria = [Points, HeadToHead, Score, Seeding];
        let value = |criterion, entrant: usize, tied: &[usize]| match criterion {
            Points if self.is_out(entrant) => -1.0,
            Points => group.points(entrant, |_| true),
            HeadToHead => group.points(entrant, |other| tied.contains(&other)),
            Score => group.scores.get(&entrant).copied().unwrap_or_default(),
            _ => -(self.seed_of[entrant] as f64),
        };
        let values = |criterion, tied: &[usize]| {
            tied.iter().map(|&entrant| value(criterion, entrant, tied)).collect()
        };
        let places = order(&known, &criteria[..4 - usize::from(is_final)], &values);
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
        let (spec, can_start) = (self.spec, self.is_settled());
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
                        let scores = bracket_scores(spec, result.entrant_seats());
                        for ((entrant, seat), score) in result.seats().zip(scores) {
                            *group.scores.entry(entrant).or_default() += score;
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
