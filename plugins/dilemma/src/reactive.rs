//! Deterministic strategies that are a function of the history alone.

use agon_sdk::dilemma::Play::{self, Give, Take};

use crate::classic::{Deterministic, History, give_if};

macro_rules! reactive {
    ($type:ident, $name:literal, $rule:literal, $play:expr) => {
        #[derive(Clone, Default)]
        pub struct $type;

        impl Deterministic for $type {
            const NAME: &str = $name;
            const RULE: &str = $rule;

            fn play(&mut self, history: &History) -> Play {
                let play: fn(&History) -> Play = $play;
                play(history)
            }
        }
    };
}

reactive!(Cooperator, "cooperator", "Always gives", |_| Give);

reactive!(Defector, "defector", "Always takes", |_| Take);

reactive!(Alternator, "alternator", "Gives first, then reverses its own last play", |history| {
    history.last.map_or(Give, |round| round.mine.opposite())
});

reactive!(TitForTat, "tit-for-tat", "Gives first, then copies the opponent", History::copy);

reactive!(SuspiciousTitForTat, "suspicious-tit-for-tat", "Takes first, then copies", |history| {
    history.last.map_or(Take, |round| round.theirs)
});

reactive!(TitFor2Tats, "tit-for-2-tats", "Takes only after two takes in a row", |history| {
    give_if(history.recent_takes() != [true, true])
});

reactive!(TwoTitsForTat, "two-tits-for-tat", "Answers each take with two", |history| {
    give_if(history.recent_takes() == [false, false])
});

reactive!(Bully, "bully", "Takes first, then does the opposite of the opponent", |history| {
    history.copy().opposite()
});

reactive!(Grudger, "grudger", "Gives until the opponent takes, then never again", |history| {
    give_if(history.their_takes == 0)
});

reactive!(
    WinStayLoseShift,
    "win-stay-lose-shift",
    "Gives when the last plays matched",
    |history| { give_if(history.last.is_none_or(|round| round.mine == round.theirs)) }
);

reactive!(Prober, "prober", "Takes once, and exploits an opponent that lets it pass", |history| {
    probe(history, &[Take, Give, Give])
});

reactive!(
    HardProber,
    "hard-prober",
    "Takes twice, and exploits one that lets it pass",
    |history| { probe(history, &[Take, Take, Give, Give]) }
);

reactive!(
    SoftGoByMajority,
    "soft-go-by-majority",
    "Follows the majority; gives on a tie",
    |history| { give_if(2 * history.their_takes <= history.rounds) }
);

reactive!(
    HardGoByMajority,
    "hard-go-by-majority",
    "Follows the majority; takes on a tie",
    |history| { give_if(2 * history.their_takes < history.rounds) }
);

reactive!(Handshake, "handshake", "Gives only to those that also open give, take", |history| {
    let greeted = history.their_opening[..2] == [Some(Give), Some(Take)];
    [Give, Take].get(history.rounds as usize).copied().unwrap_or(give_if(greeted))
});

fn probe(history: &History, opening: &[Play]) -> Play {
    match opening.get(history.rounds as usize) {
        Some(&play) => play,
        None if history.their_opening[1..] == [Some(Give); 2] => Take,
        None => history.copy(),
    }
}
