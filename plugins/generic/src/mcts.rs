//! Monte Carlo tree search. Each seat of a simultaneous turn chooses by its own statistics, and each
//! try plays its moves afresh, so that chance is sampled and not foreseen.

use std::collections::BTreeMap;

use agon_games::package::ANY_GAME_WITHOUT_SECRETS;
use agon_sdk::game::{Player, State};
use agon_sdk::{About, Agent, Context, Param, Random, Setup};

/// It stops early once it has used this much of its time for a move.
const SHARE_OF_TIME: f64 = 0.7;
/// So that a long game does not use up the match's time, it plans on this many more moves.
const MOVES_TO_SAVE_FOR: f64 = 40.0;

pub struct Mcts {
    tries: u32,
    exploration: f64,
    /// The least and the most that any seat has scored, by which scores are brought to 0 to 1.
    score_range: [f64; 2],
}

/// Each seat that must move, and how many moves it has.
type Choices = Vec<(usize, usize)>;

#[derive(Default)]
struct Node {
    visits: u32,
    /// For each seat that moves, and each of its moves.
    arms: Vec<Vec<Arm>>,
    /// By the moves made, and by who may then do what, which tells most outcomes of chance apart.
    children: BTreeMap<(Vec<usize>, Choices), Node>,
}

#[derive(Clone, Copy, Default)]
struct Arm {
    visits: u32,
    total: f64,
}

impl Agent for Mcts {
    type Role = Player;

    fn about() -> About {
        About::new("mcts")
            .game(ANY_GAME_WITHOUT_SECRETS)
            .description("Plays many games out at random, and follows the moves that did best")
            .param(Param::integer("tries", 200, 1..=100_000, "Games played out for each move"))
            .param(Param::number("exploration", 1.0, 0.0..=10.0, "How much it tries other moves"))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self {
            tries: setup.param("tries"),
            exploration: setup.param("exploration"),
            score_range: [f64::INFINITY, f64::NEG_INFINITY],
        }
    }

    fn act(&mut self, state: &State, context: &mut Context) -> usize {
        if state.move_count() == 1 {
            return 0;
        }
        state.hold(context.random().below(state.move_count()));
        let allowed = state.seconds_left();
        let to_use = (allowed * SHARE_OF_TIME).min(state.match_seconds_left() / MOVES_TO_SAVE_FOR);
        let stop_at = if allowed.is_finite() { allowed - to_use } else { f64::NEG_INFINITY };
        let mut root = Node::default();
        while root.visits < self.tries && (root.visits == 0 || state.seconds_left() > stop_at) {
            self.visit(&mut root, state, context.random());
        }
        let own = state.to_move().iter().position(|&seat| seat == state.seat()).unwrap_or(0);
        let arms = root.arms[own].iter().enumerate();
        let best = arms.max_by(|(_, one), (_, other)| {
            one.visits.cmp(&other.visits).then(one.total.total_cmp(&other.total))
        });
        let (index, arm) = best.expect("a seat that moves has a move");
        context.watch("tries", root.visits);
        context.watch("expected score", format_args!("{:.2}", arm.total / f64::from(arm.visits)));
        index
    }
}

impl Mcts {
    /// Goes down the tree to a new node, plays out from there, and gives the scores.
    fn visit(&mut self, node: &mut Node, state: &State, random: &mut Random) -> Vec<f64> {
        let choices = choices_in(state);
        node.arms.resize_with(choices.len(), Vec::new);
        let mut moves = Vec::new();
        for (arms, &(_, count)) in node.arms.iter_mut().zip(&choices) {
            arms.resize(count, Arm::default());
            moves.push(self.choose(arms, node.visits, random));
        }
        let next = state.after_all(&moves);
        let key = (moves.clone(), choices_in(&next));
        let scores = match node.children.get_mut(&key) {
            _ if next.is_over() => next.scores().to_vec(),
            Some(child) => self.visit(child, &next, random),
            None => {
                node.children.insert(key, Node::default());
                next.play_out()
            }
        };
        node.visits += 1;
        for ((arms, index), (seat, _)) in node.arms.iter_mut().zip(moves).zip(choices) {
            arms[index].visits += 1;
            arms[index].total += scores[seat];
            let [least, most] = self.score_range;
            self.score_range = [least.min(scores[seat]), most.max(scores[seat])];
        }
        scores
    }

    /// One that has not been tried, or else the one with the best upper confidence bound.
    fn choose(&self, arms: &[Arm], visits: u32, random: &mut Random) -> usize {
        let untried: Vec<usize> = (0..arms.len()).filter(|&at| arms[at].visits == 0).collect();
        if let Some(&index) = random.pick(&untried) {
            return index;
        }
        let spread = (self.score_range[1] - self.score_range[0]).max(f64::EPSILON);
        let bound = |arm: &Arm| {
            let tried = f64::from(arm.visits);
            arm.total / tried
                + self.exploration * spread * (libm::log(visits.into()) / tried).sqrt()
        };
        (0..arms.len())
            .max_by(|&one, &other| bound(&arms[one]).total_cmp(&bound(&arms[other])))
            .unwrap_or(0)
    }
}

fn choices_in(state: &State) -> Choices {
    state.to_move().into_iter().map(|seat| (seat, state.move_count_of(seat))).collect()
}
