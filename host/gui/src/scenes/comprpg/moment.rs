//! An instant within a turn: which action is playing, and the sides before and after it.

use agon_games::comprpg::protocol::{Character, Deed, Order, Side, play_turn};
use agon_games::comprpg::{CompRpg, Step};

use crate::scenes::View;

/// How far into an action its blow lands.
pub const IMPACT: f32 = 0.4;

/// Sides are by seat here, not by player.
pub struct Moment<'a> {
    pub from: [Side; 2],
    pub to: [Side; 2],
    /// How far the action has played, from 0 to 1.
    pub progress: f32,
    /// The seat whose list this is.
    pub mover: usize,
    /// The actions that have begun. The last is the one that is playing.
    pub deeds: &'a [Deed],
    /// By seat: those whom the viewer may know. `None` is all of them.
    known: [Option<Vec<Character>>; 2],
}

impl<'a> Moment<'a> {
    pub fn of(view: &View<'a, CompRpg>) -> Self {
        let (game, battle) = (view.now, view.now.battle());
        let by_seat = |sides: &[Side; 2]| [0, 1].map(|seat| sides[game.player_of(seat)].clone());
        let to = by_seat(&battle.sides);
        let mut moment = Self {
            from: to.clone(),
            to,
            progress: view.blend,
            mover: game.player_of(1 - battle.mover()),
            deeds: &[],
            known: [0, 1].map(|seat| (!view.may_see(seat)).then(|| revealed(game, seat))),
        };
        match (game.last_step(), battle.history.last()) {
            (Some(Step::Setup), _) => moment.from.iter_mut().for_each(|side| side.active.clear()),
            (Some(Step::List { before, .. }), Some(deeds)) if !deeds.is_empty() => {
                let played = view.blend * deeds.len() as f32;
                let begun = (played.ceil() as usize).clamp(1, deeds.len());
                moment.from = moment.after(by_seat(before), &deeds[..begun - 1]);
                if begun < deeds.len() {
                    moment.to = moment.after(by_seat(before), &deeds[..begun]);
                }
                (moment.deeds, moment.progress) = (&deeds[..begun], played - (begun - 1) as f32);
            }
            _ => {}
        }
        moment
    }

    /// The sides to draw numbers from.
    pub fn sides(&self) -> &[Side; 2] {
        if self.progress < IMPACT { &self.from } else { &self.to }
    }

    /// How far the results of the action have unfolded, from 0 at the impact to 1.
    pub fn aftermath(&self) -> f32 {
        ((self.progress - IMPACT) / (1.0 - IMPACT)).clamp(0.0, 1.0)
    }

    pub fn is_known(&self, seat: usize, who: Character) -> bool {
        self.known[seat].as_ref().is_none_or(|known| known.contains(&who))
    }

    fn after(&self, mut sides: [Side; 2], deeds: &[Deed]) -> [Side; 2] {
        if !deeds.is_empty() {
            let [left, right] = &mut sides;
            let (mine, theirs) = if self.mover == 0 { (left, right) } else { (right, left) };
            let orders: Vec<_> = deeds.iter().map(|deed| deed.order.clone()).collect();
            play_turn(mine, theirs, &orders, || deeds.iter().any(|deed| deed.backfired));
        }
        sides
    }
}

/// Those of a seat's team who have been on the field.
fn revealed(game: &CompRpg, seat: usize) -> Vec<Character> {
    let (battle, player) = (game.battle(), game.player_of(seat));
    let side = &battle.sides[player];
    let deeds = battle.history.iter().skip(player).step_by(2).flatten();
    let swaps = deeds.filter(|deed| matches!(deed.order, Order::Swap { .. }));
    let fallen = side.team.iter().filter(|it| it.is_defeated()).map(|it| it.character);
    swaps.map(|deed| deed.order.actor()).chain(fallen).chain(side.active.iter().copied()).collect()
}
