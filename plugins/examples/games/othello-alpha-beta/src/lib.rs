//! An Othello agent that looks ahead with minimax and alpha-beta pruning.

use agon_sdk::game::{Player, State};
use agon_sdk::{About, Agent, Context, Param, Setup};

const WIN: f64 = 10_000.0;
/// For each move that a seat has to choose from.
const MOBILITY: f64 = 3.0;
/// The worth of a disc in the top left quarter. A corner is safe, and a disc beside one gives it away.
const WORTH: [[f64; 4]; 4] = [
    [60.0, -12.0, 6.0, 4.0],
    [-12.0, -25.0, -2.0, -1.0],
    [6.0, -2.0, 1.0, 0.0],
    [4.0, -1.0, 0.0, 0.0],
];

struct AlphaBeta {
    depth: u32,
}

impl Agent for AlphaBeta {
    type Role = Player;

    fn about() -> About {
        About::new("alpha-beta")
            .game("othello")
            .description("Looks ahead with alpha-beta pruning, and likes corners and many moves")
            .param(Param::integer("depth", 4, 1..=12, "The most moves that it looks ahead"))
    }

    fn new(setup: &Setup<Player>, _: &mut Context) -> Self {
        Self { depth: setup.param("depth") }
    }

    fn act(&mut self, state: &State, context: &mut Context) -> usize {
        let (mut value, mut best) = (0.0, 0);
        // Each search is deeper than the last, and the best move so far counts if time runs out.
        for depth in 1..=self.depth {
            (value, best) = search(state, depth, f64::NEG_INFINITY, f64::INFINITY);
            state.hold(best);
        }
        context.watch("value", value);
        best
    }
}

/// The state's value to this agent, and the best move of the seat whose turn it is.
fn search(state: &State, depth: u32, mut alpha: f64, mut beta: f64) -> (f64, usize) {
    if state.is_over() {
        return ((2.0 * state.scores()[state.seat()] - 1.0) * WIN, 0);
    }
    let is_mine = state.to_move() == [state.seat()];
    if depth == 0 {
        let mobility = MOBILITY * state.move_count() as f64;
        return (worth_of_discs(state) + if is_mine { mobility } else { -mobility }, 0);
    }
    let mut best = 0;
    for index in 0..state.move_count() {
        let (value, _) = search(&state.after(index), depth - 1, alpha, beta);
        if is_mine && value > alpha {
            (alpha, best) = (value, index);
        } else if !is_mine && value < beta {
            (beta, best) = (value, index);
        }
        if alpha >= beta {
            break;
        }
    }
    (if is_mine { alpha } else { beta }, best)
}

fn worth_of_discs(state: &State) -> f64 {
    let (view, own_sign, mut total) = (state.view(), ['b', 'w'][state.seat()], 0.0);
    for y in 0..8 {
        let row = view["board"][y].as_str().unwrap_or_default();
        for (x, sign) in row.char_indices().filter(|&(_, sign)| sign != '.') {
            let worth = WORTH[y.min(7 - y)][x.min(7 - x)];
            total += if sign == own_sign { worth } else { -worth };
        }
    }
    total
}

agon_sdk::export!(AlphaBeta);
